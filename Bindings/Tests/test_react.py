"""The React entry and the example, compiled as TSX and bundled by esbuild, in Node, Chromium and Firefox."""

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from browsers import Tab
from corpus import ROOT
from site_server import POLICY, WEB, Site, site

Run = Callable[..., Any]
HERE = Path(__file__).parent
PAGE = """<!DOCTYPE html><meta charset="utf-8"><link rel="stylesheet" href="stream-markdown.css">
<script type="module" src="watch.js"></script><script type="module" src="client.js"></script><main>{}</main>"""
MOUNT = """
    const main = document.querySelector('main');
    const root = createRoot(main);
    const show = async (element) => { root.render(h(React.StrictMode, null, element)); await pause(); await pause(); };
"""


@pytest.fixture(scope="module")
def bundles(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("react")
    require = "--banner:js=const require = process.getBuiltinModule('module').createRequire(import.meta.url);"
    for name, flags in {"client": [], "server": ["--platform=node", "--out-extension:.js=.mjs", require]}.items():
        subprocess.run(["Scripts/bundle-react.sh", HERE / f"React/{name}.tsx", folder, *flags], cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="module")
def rendered(bundles: Path) -> dict[str, str]:
    run = subprocess.run(["node", bundles / "server.mjs"], capture_output=True, text=True, check=True)
    assert run.stderr == ""
    return dict(json.loads(run.stdout))


@pytest.fixture
def server(bundles: Path) -> Iterator[Site]:
    with site(HERE, bundles, policy=POLICY + "; require-trusted-types-for 'script'") as server:
        yield server


@pytest.fixture
def visit(tab: Tab, server: Site, tmp_path: Path) -> Iterator[Callable[[str], Run]]:
    """Opens a page that holds this HTML."""

    def visit(html: str) -> Run:
        server.files["/react.html"] = tmp_path / "react.html"
        server.files["/react.html"].write_text(PAGE.format(html))
        tab.goto(f"{server.address}/react.html")
        return lambda body, argument=None: tab.evaluate(f"async (argument) => {{ {body} }}", argument)

    yield visit
    assert tab.evaluate("() => errors") == []


def test_node_renders_with_the_package_as_it_is() -> None:
    program = f"""
        import {{ renderToHTML }} from "{WEB}/stream-markdown.js";
        console.log(await renderToHTML("**a** [b](https://b.example)", {{ linkHosts: ["a.example"] }}));
        console.log(await renderToHTML("**a", {{ streaming: true }}));
        for (const bad of [{{ dialect: "wiki" }}, {{ linkHost: [] }}])
            await renderToHTML("", bad).catch((e) => console.log(e.message));"""
    assert subprocess.check_output(["node", "--input-type=module", "-e", program], text=True).split("\n") == [
        *["<p><strong>a</strong> b (https://b.example)</p>", "", "<p><strong>a</strong></p>", ""],
        "stream-markdown: 'dialect' takes chat, gfm or commonmark, not 'wiki'",
        "stream-markdown: there is no option 'linkHost'",
        "",
    ]


def test_a_server_renders_the_html_and_the_components(rendered: dict[str, str]) -> None:
    assert "<svg" in rendered["html"]
    assert rendered["html"] in rendered["usual"]
    assert '<b title="/book"><span class="slot">the <em>book</em></span></b>' in rendered["custom"]
    assert "<header>py</header>" in rendered["custom"]
    assert '<code class="language-chart">no JSON' in rendered["failing"]


@pytest.mark.parametrize("name", ["usual", "custom"])
def test_hydrating_never_changes_what_shows(
    visit: Callable[[str], Run], rendered: dict[str, str], server: Site, name: str
) -> None:
    diagrams = server.hold("/diagrams.wasm")
    run = visit(rendered[name])
    run(
        """
        const main = document.querySelector('main');
        window.elements = Array.from(main.querySelectorAll('*'));
        window.looks = new Set();
        const look = () => looks.add(main.textContent.replace(/\\s/g, '') + main.offsetHeight);
        const watch = () => { look(); requestAnimationFrame(watch); };
        watch();
        window.hasEnded = false;
        main.addEventListener('answer-end', () => { window.hasEnded = true; });
        window.root = hydrateRoot(main, h(App, {isCustom: argument}));
        await main.firstChild.ready;
        for (let frame = 0; frame < 5; frame += 1) await new Promise(requestAnimationFrame);""",
        name == "custom",
    )
    diagrams.set()
    looks, lost = run("""
        await until(() => hasEnded);
        await new Promise(requestAnimationFrame);
        return [[...looks], elements.filter((element) => !element.isConnected).length];""")
    assert len(looks) == 1
    assert lost == 0 or name == "custom"
    run(
        """
        root.render(h(App, {isCustom: argument, text: 'Another'}));
        await until(() => document.querySelector('main').textContent === 'Another\\n');""",
        name == "custom",
    )


def test_a_servers_bare_element_comes_alive(visit: Callable[[str], Run], rendered: dict[str, str]) -> None:
    run = visit(rendered["bare"])
    shown = run("await until(() => document.querySelector('[aria-busy=false] strong')); return document.body.innerText")
    assert shown == "Hi there"


def test_components_stream_and_keep_their_state(visit: Callable[[str], Run]) -> None:
    assert visit("")(
        MOUNT
        + """
        const seen = [];
        let first;
        for (const text of ['```py\\nx', '```py\\nx = 1\\n```\\n```chart\\n{"ti',
            '```py\\nx = 1\\n```\\n```chart\\n{"title": "Tea"}\\n```\\n']) {
            await show(h(Markdown, {text, streaming: true, reveal: 'off', components: {...components}}));
            await until(() => main.querySelector('.frame pre'));
            first ??= main.querySelector('.frame');
            seen.push([first.isConnected, first.dataset.open, first.textContent,
                main.querySelector('output')?.textContent ?? null]);
        }
        await show(h(Markdown, {text: 'None', components}));
        return [...seen, main.firstChild.innerHTML];"""
    ) == [
        [True, "true", "pyx\n", None],
        [True, "false", "pyx = 1\n", "drawing"],
        [True, "false", "pyx = 1\n", "Tea"],
        "<p>None</p>\n",
    ]


def test_neither_a_bad_prop_nor_a_bad_component_takes_the_app_down(visit: Callable[[str], Run]) -> None:
    text, errors = visit("")(
        MOUNT
        + """
        const props = {text: '[x](https://b.example)\\n```chart\\nno JSON\\n```',
            highlight: true, reveal: 'fast', linkHosts: ['a.example']};
        await show(h('div', null, 'App ', h(Markdown, {...props, components})));
        await until(() => main.querySelector('pre'));
        return [main.textContent, errors.splice(0).join()];"""
    )
    assert text == "App x (https://b.example)\nno JSON\n\n"
    assert "'reveal' takes" in errors


def test_a_component_that_has_failed_on_half_a_block_gets_the_whole(visit: Callable[[str], Run]) -> None:
    visit("")(
        MOUNT
        + """
        const components = {code: ({text}) => h('output', null, JSON.parse(text).a)};
        await show(h(Markdown, {text: '```\\n{"a"', streaming: true, components}));
        await until(() => main.querySelector('pre'));
        await show(h(Markdown, {text: '```\\n{"a": 1}\\n```', components}));
        await until(() => main.textContent === '1\\n');
        errors.length = 0;"""
    )


def test_the_hooks_options_apply_and_a_new_source_clears_the_old_answer(visit: Callable[[str], Run]) -> None:
    assert visit("")(
        MOUNT
        + """
        const ref = React.createRef();
        const options = {textAt: '/t', linkHosts: ['a.example']};
        const Reply = ({source}) => h(Markdown, {ref, answer: {...useAnswer(source, options)}});
        await show(h(Reply, {source: new Response(sse([{t: '[x](https:'}, {t: '//e.example)'}]))}));
        await until(() => ref.current.getAttribute('aria-busy') === 'false');
        const first = ref.current.innerHTML;
        await show(h(Reply, {source: pipe().response}));
        return [first, ref.current.innerHTML];"""
    ) == ["<p>x (https://e.example)</p>\n", ""]


def test_use_answer_reads_once_follows_and_stops(visit: Callable[[str], Run]) -> None:
    assert visit("")(
        MOUNT
        + """
        const {response, send} = pipe();
        let answer;
        const ends = [];
        const onEnd = ({status}) => ends.push(status);
        function Reply() {
            answer = useAnswer(response);
            return h(Markdown, {answer, reasoning: 'show', onEnd});
        }
        await show(h(Reply));
        await send(sse([{choices: [{delta: {reasoning_content: 'Hm.'}}]},
            {choices: [{delta: {content: 'Tea **no'}}]}]));
        await until(() => answer.markdown === 'Tea **no' && main.querySelector('strong')?.textContent === 'no');
        const before = [answer.status, answer.reasoning, main.querySelector('details').open];
        answer.stop();
        await until(() => !answer.streaming && ends.length > 0);
        return [before, answer.status, ends, await send('more').catch(() => 'closed')];"""
    ) == [["streaming", "Hm.", False], "cancelled", ["cancelled"], "closed"]


def test_the_example_holds_a_conversation(tab: Tab) -> None:
    tab.goto(os.environ["SCENARIOS"] + "/index.html")
    assert tab.evaluate("""async () => {
        const until = async (isSo) => { while (!isSo()) await new Promise((resolve) => setTimeout(resolve, 10)); };
        const all = (selector) => Array.from(document.querySelectorAll(selector));
        const button = (label) => all('button').find((button) => button.textContent === label);
        await until(() => button('Send'));
        for (const [index, prompt] of ['Tea?', 'error'].entries()) {
            all('input').at(-1).focus();
            document.execCommand('insertText', false, prompt);
            await until(() => !button('Send').disabled);
            button('Send').click();
            await until(() => all('stream-markdown[aria-busy=false]').length > index && button('Try again'));
        }
        const posted = await (await fetch('/requests')).text();
        return [all('a')[0].target, button('Copy table').disabled,
            all('[role=alert]')[0].textContent, posted.includes('Two teas')];
    }""") == ["_blank", False, "the server reported an error: the model fell over", True]
