"""The web component, in Chromium, under a strict Content Security Policy."""

import gzip
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page

from browsers import Tab
from corpus import CORPUS, MARKDOWN, ROOT, WHOLE, command, name_of
from site_server import POLICY, WEB, site

STATUSES = ["ok", "server-error", "bad-input", "cut-off"]


@pytest.fixture(scope="module")
def address() -> Iterator[str]:
    with site(Path(__file__).parent, policy=POLICY + "; require-trusted-types-for 'script'") as server:
        yield server.address


def open_page(browser: Browser, address: str) -> Iterator[Page]:
    """Fails on any error in the page, which a breach of the policy is too."""
    page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
    errors: list[str] = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: errors.append(message.text) if "favicon" not in str(message.location) else None)
    page.goto(f"{address}/page.html")
    yield page
    errors += page.evaluate("window.errors ?? []")
    page.close()
    assert errors == []


page = pytest.fixture(open_page, name="page")
shared_page = pytest.fixture(open_page, name="shared_page", scope="module")


@pytest.fixture(scope="module")
def parsed(browser: Browser) -> Callable[[str], str]:
    """HTML as the browser's own parser reads it, in a page with no policy."""
    blank = browser.new_page()
    parse = "html => Object.assign(document.createElement('template'), {innerHTML: html}).innerHTML"
    return lambda html: str(blank.evaluate(parse, html))


def html_of(source: bytes, *flags: str) -> str:
    return command(source, "--to=html", "--diagrams=draw", *flags).output


@pytest.mark.parametrize("path", CORPUS, ids=name_of)
def test_a_response_shows_as_the_commands_html(shared_page: Page, parsed: Callable[[str], str], path: Path) -> None:
    source = path.read_bytes()
    markdown = command(source, "--to=markdown")
    expected = {"status": STATUSES[markdown.status], "markdown": markdown.output, "html": parsed(html_of(source))}
    for size in [1, 7, 64, WHOLE]:
        assert shared_page.evaluate("a => read(...a)", [list(source), size]) == expected, size


@pytest.mark.parametrize("path", MARKDOWN, ids=name_of)
def test_markdown_shows_as_the_commands_html(shared_page: Page, parsed: Callable[[str], str], path: Path) -> None:
    source = path.read_bytes()
    expected = parsed(html_of(source, "--from=markdown"))
    for size in [1, 7, 64, WHOLE]:
        assert shared_page.evaluate("a => write(...a)", [source.decode(), size]) == expected, size


@pytest.mark.parametrize("unit", ["a&b<", "😀", "語", "a word ", "x", "a = 1\n"])
def test_long_text_is_cut_between_characters(shared_page: Page, parsed: Callable[[str], str], unit: str) -> None:
    text = "```c\n" + unit * 1500 + "\n```\n\n" + unit * 1500
    for size in [5, WHOLE]:
        assert shared_page.evaluate("a => write(...a)", [text, size]) == parsed(html_of(text.encode()))


# The engine's stack is small, and its integers have 32 bits.
EXTREMES = {
    "quotes": ">" * 5000 + " deep",
    "lists": "".join("  " * depth + "- a\n" for depth in range(150)),
    "emphasis": "*a **b " * 3000 + "c" + " b** a*" * 3000,
    "fractions": "$$" + "\\frac{1}{" * 600 + "2" + "}" * 600 + "$$",
    "numbers": "999999999. a\n\n[^99999999999] &#99999999999; $\\hspace{99999999999em}$",
    "groups": "```mermaid\ngraph TD\n" + "".join(f"N{n} --> N{n * 7 % 120}\n" for n in range(120)) + "```",
    "usage": 'data: {"choices":[{"index":0,"delta":{"content":"a"},"finish_reason":"stop"}],'
    '"usage":{"prompt_tokens":99999999999}}\n\n',
    "nesting": 'data: {"choices":[{"delta":{"content":"a"}}]}\n\ndata: ' + "[" * 5000 + "\n\n",
}


@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_input_gives_the_commands_html(page: Page, name: str) -> None:
    source = EXTREMES[name].encode()
    html = page.evaluate("a => read(...a)", [list(source), WHOLE])["html"]
    # The browser's own parser gives up on deep nesting.
    assert re.findall(r"<\w+", html) == re.findall(r"<\w+", html_of(source))


# The engine takes these from the browser: categories, properties, and what is the same in another normal form.
UNICODE = [
    *(
        f"a**{mark}b{mark}**c *{mark}*{mark} ${mark}$ \\alpha{mark} **x **{mark}"
        for mark in "Éßǅʰ語ा٣Ⅷ½‿—「」«»¡∑€˘©😀\u00a0"
    ),
    "```mermaid\ngraph TD\né --> e\u0301\nṩ --> s\u0323\u0307\nÅ --> A\u030a\n"
    "한 --> \u1112\u1161\u11ab\nक्षि --> ❤️\n```",
    "[ẞ] [Σς] [ǰ] [𐐀]\n\n[ss]: /a\n[\u03c3\u03c3]: /b\n[J̌]: /c\n[𐐨]: /d",
]


def test_unicode_reads_as_in_the_command(tab: Tab, address: str, parsed: Callable[[str], str]) -> None:
    tab.goto(f"{address}/page.html")
    for text in UNICODE:
        assert tab.evaluate("a => write(...a)", [text, WHOLE]) == parsed(html_of(text.encode())), text


@pytest.mark.parametrize(
    ("start", "more"),
    [
        ("", "A word and **more** of it. "),
        ("", "Only plain words here. "),
        ("", "- a word\n"),
        ("| a | b |\n|---|---|\n", "| word | `x` |\n"),
        ("```python\n", "word = 1  # one\n"),
    ],
)
def test_a_growing_block_keeps_its_nodes(shared_page: Page, start: str, more: str) -> None:
    result = shared_page.evaluate("a => grow(...a)", [start, more])
    assert result["selected"] == "word"
    assert result["lost"] == 0
    assert 0 < result["mostChanges"] < 15


def test_focus_scroll_and_a_closed_aside_survive(page: Page) -> None:
    page.evaluate("window.answer = add({reveal: 'off', reasoning: 'show'}), answer.ready")
    page.evaluate("answer.write('<think>Let me see: [a](https://a.example)\\n\\n```\\n' + 'wide '.repeat(200) + '\\n')")
    page.evaluate("answer.querySelector('code').scrollLeft = 50; answer.querySelector('a').focus()")
    page.evaluate("answer.write('more\\n```\\n')")
    assert page.evaluate("[answer.querySelector('code').scrollLeft, document.activeElement.localName]") == [50, "a"]
    page.click("summary")
    page.evaluate("answer.write('More.')")
    assert page.get_attribute("details", "open") is None


def test_text_takes_the_whole_answer_and_corrections(page: Page) -> None:
    page.evaluate("window.answer = add({reveal: 'off'}), answer.ready")
    page.evaluate("answer.text = '# Tea\\n\\nSteep **fi'")
    page.evaluate("window.heading = answer.querySelector('h1')")
    page.evaluate("answer.text += 've** minutes'")
    assert page.inner_html("p") == "Steep <strong>five</strong> minutes"
    page.evaluate("answer.text = '# Tea\\n\\nSteep four'; answer.ended = true")
    assert page.inner_html("p") == "Steep four"
    assert page.evaluate("[heading.isConnected, answer.ariaBusy]") == [True, "false"]
    page.evaluate("answer.text = ''")
    assert page.inner_html("stream-markdown") == ""


def test_properties_that_were_set_before_the_upgrade_count(page: Page) -> None:
    page.evaluate("""() => {
        const early = document.implementation.createHTMLDocument().createElement('stream-markdown');
        document.body.append(Object.assign(early, {text: 'Tea *now*', ended: true}));
    }""")
    page.wait_for_selector("[aria-busy=false] em")


@pytest.mark.parametrize("reduces_motion", [False, True])
def test_a_burst_is_paced_and_fades_in(page: Page, reduces_motion: bool) -> None:
    page.emulate_media(reduced_motion="reduce" if reduces_motion else "no-preference")
    seen = page.evaluate("""async () => {
        const answer = add({reveal: '200'});
        await answer.ready;
        answer.write('A word. '.repeat(20));
        const lengths = new Set();
        let hasFaded = false;
        while (answer.textContent.length < 150) {
            await new Promise(requestAnimationFrame);
            lengths.add(answer.textContent.length);
            hasFaded ||= [...CSS.highlights.values()].some((highlight) => highlight.size > 0);
        }
        const whileOpen = answer.ariaBusy;
        await answer.end();
        return {steps: lengths.size, hasFaded, busy: [whileOpen, answer.ariaBusy]};
    }""")
    assert seen["steps"] > 2
    assert seen["hasFaded"] != reduces_motion
    assert seen["busy"] == ["true", "false"]


def test_the_button_copies_the_code(page: Page) -> None:
    page.evaluate("Object.assign(add({}), {text: '```c\\nif (a < b)\\n\\treturn;\\n```'}).end()")
    page.get_by_role("button", name="Copy code").click()
    page.wait_for_selector(".copied")
    assert page.evaluate("navigator.clipboard.readText()") == "if (a < b)\n\treturn;\n"


def test_long_code_is_in_boxes_and_selects_as_written(page: Page) -> None:
    code = "".join(f"x = {number}\n" + "\n" * (number % 3) for number in range(1000))
    page.evaluate("text => Object.assign(add({}), {text}).end()", f"```python\n{code}```")
    assert page.locator(".lines").count() > 10
    page.evaluate("getSelection().selectAllChildren(document.querySelector('code'))")
    assert page.evaluate("String(getSelection())").rstrip() == code.rstrip()


def test_drawings_are_in_their_own_namespaces(page: Page) -> None:
    text = "$x^2$\n\n```mermaid\ngraph TD\nA --> B\n```"
    page.evaluate("text => Object.assign(add({}), {text}).end()", text)
    assert page.evaluate("document.querySelector('msup') instanceof MathMLElement")
    assert page.evaluate("document.querySelector('figure path').getTotalLength()") > 0


def test_a_card_reports_its_action_and_inputs(page: Page) -> None:
    page.evaluate("text => add({}).read(new Response(text))", (ROOT / "Corpus/chat/form.sse").read_text())
    page.evaluate("addEventListener('card-action', (event) => window.action = event.detail)")
    page.get_by_label("Name").fill("Ada")
    page.get_by_role("button", name="Book").click()
    action = page.evaluate("action")
    assert [action["card"], action["action"], action["inputs"]["n"], action["inputs"]["m"]] == [
        "k",
        "book",
        "Ada",
        True,
    ]


def test_a_link_can_be_held_back(page: Page) -> None:
    page.evaluate("Object.assign(add({}), {text: '[away](elsewhere.html)'}).end()")
    page.evaluate("addEventListener('link-click', (event) => { event.preventDefault(); window.link = event.detail })")
    page.click("a")
    assert page.evaluate("link.href") == "elsewhere.html"
    assert page.url.endswith("/page.html")


def test_cancelling_stops_the_body_and_keeps_the_text(page: Page) -> None:
    result = page.evaluate("""async () => {
        const answer = add({reveal: 'off'});
        let isStopped = false;
        const start = (controller) => controller.enqueue(new TextEncoder().encode('Steep it for **four'));
        const reading = answer.read(new ReadableStream({start, cancel: () => isStopped = true}));
        while (!answer.textContent) await new Promise(requestAnimationFrame);
        answer.cancel();
        return [(await reading).status, isStopped, answer.innerHTML];
    }""")
    assert result == ["cancelled", True, "<p>Steep it for <strong>four</strong></p>\n"]


def test_an_error_page_is_no_answer(page: Page) -> None:
    outcome = page.evaluate("add({}).read(new Response('<h1>Bad gateway</h1>', {status: 502}))")
    assert outcome["status"] == "server-error"
    assert "502" in outcome["message"]
    assert page.inner_html("stream-markdown") == ""


def test_a_footnote_leads_to_its_note_in_the_same_answer(page: Page) -> None:
    page.evaluate("""async () => {
        const answers = [add({}), add({})];
        document.body.prepend(answers[0]);
        for (const answer of answers) await Object.assign(answer, {text: 'Tea[^1]\\n\\n[^1]: Green.'}).end();
    }""")
    page.locator(".footnote-ref a").last.click()
    assert page.evaluate("document.activeElement === document.querySelectorAll('.footnote-label')[1]")
    assert page.url.endswith("/page.html")


def test_figures_are_legible_on_a_phone(page: Page) -> None:
    page.set_viewport_size({"width": 360, "height": 700})
    steps = " --> ".join(f"N{number}[Step number {number}]" for number in range(6))
    table = "|a|b|c|d|e|\n|-|-|-|-|-|\n|Sencha|Shizuoka|Steamed|Spring|It tastes of grass and of the sea|\n"
    page.evaluate("text => Object.assign(add({}), {text}).end()", f"```mermaid\nflowchart LR\n{steps}\n```\n\n{table}")
    scale = "svg => svg.getBoundingClientRect().width / svg.getAttribute('width')"
    assert page.eval_on_selector("svg", scale) > 0.79
    assert page.eval_on_selector("td", "cell => cell.offsetHeight / parseFloat(getComputedStyle(cell).fontSize)") < 4
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_messages_out_of_view_rest_and_keep_their_height(page: Page) -> None:
    heights = page.evaluate("""async () => {
        const answers = Array.from({length: 30}, () => add({}));
        document.body.append(...answers);
        await Promise.all(answers.map((answer) => Object.assign(answer, {text: '# Tea\\n\\n'.repeat(5)}).end()));
        const before = document.body.offsetHeight;
        await until(() => answers.at(-1).matches(':state(resting)'));
        await new Promise(requestAnimationFrame);
        return answers[0].matches(':state(resting)') ? [] : [before, document.body.offsetHeight];
    }""")
    assert heights[0] == heights[1]


def test_the_caret_follows_the_last_text_while_it_is_open(page: Page) -> None:
    carets = (
        "[answer, ...answer.querySelectorAll('*')].filter((e) => getComputedStyle(e, '::after').content !== 'none')"
    )
    texts = f"{carets}.map((element) => element.textContent)"
    page.evaluate("window.answer = add({reveal: 'off'}), answer.ready")
    for delta, expected in [("", [""]), ("One\n\n- a\n  - b", ["b"]), ("\n\n> Two", ["Two"])]:
        page.evaluate("delta => answer.write(delta)", delta)
        assert page.evaluate(texts) == expected
    page.evaluate("answer.end()")
    assert page.evaluate(texts) == []


def test_the_demo_plays_in_light_and_dark(page: Page, address: str) -> None:
    page.goto(f"{address}/index.html")
    page.wait_for_selector("output:has-text('ok')")
    shade = "getComputedStyle(document.querySelector('pre')).backgroundColor"
    light = page.evaluate(shade)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(shade) != light


def test_the_package_has_the_commands_version() -> None:
    version = json.loads((WEB / "package.json").read_text())["version"]
    assert command(b"", "--version").output == f"mdstream {version}\n"


def test_the_downloads_keep_their_limits() -> None:
    def size(*names: str) -> int:
        return sum(len(gzip.compress((WEB / name).read_bytes())) for name in names)

    for_markdown = size("stream-markdown.js", "stream-markdown.css", "react.js", "markdown.wasm")
    assert for_markdown <= 550_000
    assert for_markdown + size("providers.wasm", "diagrams.wasm") <= 900_000
