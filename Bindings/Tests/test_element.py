"""The element's properties, sources and loading, in Chromium and Firefox."""

from collections.abc import Callable
from itertools import permutations
from pathlib import Path
from typing import Any

import pytest

from site_server import WEB, Site

Run = Callable[..., Any]
DIAGRAM = "Steps:\n\n```mermaid\ngraph TD\nA --> B\n```\n\nDone."
REQUESTED = (
    "performance.getEntriesByType('resource').map((e) => e.name.split('/').pop()).filter((n) => n.endsWith('.wasm'))"
)


def test_properties_count_in_any_order(run: Run) -> None:
    orders = list(
        permutations([("text", "[x](https://other.example/a)"), ("ended", True), ("linkHosts", ["a.example"])])
    )
    shown = run(
        """
        await add({}).ready;
        const shown = [];
        for (const order of argument) {
            const answer = add({});
            for (const [name, value] of order) answer[name] = value;
            await pause();
            shown.push(answer.innerHTML);
        }
        return shown;""",
        orders,
    )
    assert set(shown) == {"<p>x (https://other.example/a)</p>\n"}


def test_a_later_attribute_applies_and_the_answer_ends_once(run: Run) -> None:
    assert run("""
        const answer = add({});
        let endCount = 0;
        answer.addEventListener('answer-end', () => endCount += 1);
        answer.text = '<think>Hm.</think>[x](https://other.example)';
        await answer.end();
        answer.setAttribute('link-hosts', 'a.example');
        answer.setAttribute('reasoning', 'show');
        await pause();
        return [answer.querySelectorAll('a').length, answer.querySelector('details').open, endCount];
    """) == [0, False, 1]


def test_regenerating_opens_the_answer_and_ends_nothing(run: Run) -> None:
    assert run("""
        const answer = add({reveal: 'off'});
        await Object.assign(answer, {text: 'Old', ended: true}).end();
        const seen = [];
        answer.addEventListener('answer-end', ({detail}) => seen.push(detail.status));
        for (const next of [{text: ''}, {text: '', ended: false}, {text: '**Ne', ended: false}, {ended: true}]) {
            Object.assign(answer, next);
            await pause();
            seen.push([answer.textContent.trim(), answer.getAttribute('aria-busy')]);
        }
        return seen;
    """) == [["", "false"], ["", "true"], ["Ne", "true"], "ok", ["**Ne", "false"]]


def test_a_bad_value_is_told_and_keeps_its_default(run: Run) -> None:
    assert run("""
        const answer = add({reveal: 'fast'});
        await Object.assign(answer, {highlight: false, copy: false, text: '```c\\nint a;\\n```'}).end();
        return [answer.querySelector('pre').innerHTML, errors.splice(0)];
    """) == [
        '<code class="language-c">int a;\n</code>',
        ["stream-markdown: 'reveal' takes auto, words, off or a number of graphemes a second, not 'fast'"],
    ]


def test_reasoning_folds_when_the_answer_starts(run: Run) -> None:
    assert run("""
        const answer = add({reveal: 'off', reasoning: 'show'});
        await answer.ready;
        const states = [];
        for (const delta of ['<think>One.\\n\\nTwo.', '</think>Tea', ' is hot.']) {
            answer.write(delta);
            states.push(answer.querySelector('details').open);
            answer.querySelector('details').open = true;
        }
        return states;
    """) == [True, False, True]


def test_read_takes_an_iterable_and_gives_what_it_held(run: Run) -> None:
    outcome = run("""
        async function* chunks() {
            yield {choices: [{delta: {content: 'Tea **now**'}}]};
            yield {choices: [{delta: {tool_calls: [{index: 0, id: 'a', function: {name: 'boil', arguments: '{}'}}]}}]};
            yield {choices: [{delta: {}, finish_reason: 'tool_calls'}]};
            yield {choices: [], usage: {prompt_tokens: 3, completion_tokens: 5}};
        }
        const answer = add({});
        return {...await answer.read(chunks()), text: answer.text};""")
    assert [outcome[key] for key in ["status", "markdown", "text"]] == ["ok", "Tea **now**", "Tea **now**"]
    assert outcome["usage"] == {"inputTokens": 3, "outputTokens": 5, "cost": None}
    assert [(call["name"], call["isPending"]) for call in outcome["toolCalls"]] == [("boil", True)]


def test_strings_are_markdown_and_need_no_provider(run: Run) -> None:
    assert run(f"""
        async function* deltas() {{ yield '{{"error": '; yield null; yield '"no date"}}'; }}
        const {{status, markdown}} = await add({{}}).read(deltas());
        return [status, markdown, {REQUESTED}];
    """) == ["ok", '{"error": "no date"}', ["markdown.wasm"]]


def test_a_source_that_throws_is_cut_off(run: Run) -> None:
    assert run("""
        async function* deltas() { yield 'Steep it **fo'; throw new Error('offline'); }
        const answer = add({});
        let outcome;
        answer.addEventListener('answer-end', ({detail}) => outcome = detail);
        const thrown = await answer.read(deltas()).catch((error) => error.message);
        return [thrown, outcome.status, outcome.message, answer.textContent];
    """) == ["offline", "cut-off", "the response broke off: offline", "Steep it fo\n"]


def test_text_after_the_end_marker_is_no_success(run: Run) -> None:
    assert (
        run("""
        const {response, send, writer} = pipe();
        const answer = add({});
        const reading = answer.read(response);
        const said = sse([{choices: [{delta: {content: 'Tea'}, finish_reason: 'stop'}]}]);
        await send(said + 'data: [DONE]\\n\\n');
        await until(() => answer.getAttribute('aria-busy') === 'false');
        await send(said);
        await writer.close();
        return (await reading).status;""")
        == "bad-input"
    )


def test_each_part_is_loaded_on_first_need(run: Run) -> None:
    assert run(
        f"""
        await Object.assign(add({{}}), {{text: '$x^2$ ![a](a.png)\\n\\n```c\\nint a;\\n```'}}).end();
        const seen = [{REQUESTED}];
        const answer = add({{}});
        await Object.assign(answer, {{text: argument}}).end();
        seen.push({REQUESTED}, answer.querySelectorAll('svg').length);
        await answer.read(new Response(argument));
        return [...seen, {REQUESTED}, answer.querySelectorAll('svg').length];""",
        DIAGRAM,
    ) == [
        ["markdown.wasm"],
        ["markdown.wasm", "diagrams.wasm"],
        1,
        ["markdown.wasm", "diagrams.wasm", "providers.wasm"],
        1,
    ]


def test_plain_text_shows_until_the_engine_has_come(run: Run, server: Site) -> None:
    engine = server.hold("/markdown.wasm")
    assert run("add({}).write('Some **bold** <b>'); return document.body.textContent") == "Some **bold** <b>"
    engine.set()
    first = run("await until(() => document.querySelector('p')); return document.body.textContent")
    assert first.startswith("Some bold")


def test_an_answer_goes_on_while_diagrams_load(run: Run, server: Site) -> None:
    diagrams = server.hold("/diagrams.wasm")
    run("add({}).write(argument); await until(() => document.querySelector('pre + p'))", DIAGRAM)
    run("window.first = document.querySelector('p')")
    diagrams.set()
    assert run("await until(() => document.querySelector('svg')); return first.isConnected")


@pytest.mark.parametrize("stand_in", [None, WEB / "index.html"], ids=["missing", "a page"])
def test_plain_text_stays_if_it_never_comes(run: Run, server: Site, stand_in: Path | None) -> None:
    server.files["/markdown.wasm"] = stand_in or Path("missing")
    text, read, (error,) = run("""
        const answer = add({});
        const outcome = await Object.assign(answer, {text: 'Some **bold**'}).end();
        const text = [outcome.status, outcome.markdown, answer.textContent, answer.getAttribute('aria-busy')];
        const {status} = await answer.read(new Response(new TextEncoder().encode('More')));
        return [text, [status, answer.textContent], errors.splice(0)];""")
    assert text == ["no-engine", "Some **bold**", "Some **bold**", "false"]
    assert read == ["no-engine", "More"]
    assert "markdown.wasm could not be loaded" in error


def test_a_diagram_stays_as_source_if_its_part_never_comes(run: Run, server: Site) -> None:
    del server.files["/diagrams.wasm"]
    outcome, code = run(
        """
        const outcome = await Object.assign(add({}), {text: argument}).end();
        errors.length = 0;
        return [outcome, document.querySelector('code').textContent];""",
        DIAGRAM,
    )
    assert (outcome["status"], code) == ("ok", "graph TD\nA --> B\n")
    assert "diagrams.wasm" in outcome["message"]


@pytest.mark.parametrize("url", ["/lib", "lib/", "/lib/markdown.wasm", {"markdown": "/m", "diagrams": "/d"}])
def test_configure_names_the_files(run: Run, server: Site, url: object) -> None:
    for part in ["markdown", "diagrams"]:
        server.files[f"/lib/{part}.wasm"] = server.files[f"/{part[0]}"] = server.files.pop(f"/{part}.wasm")
    assert "<svg" in run("configure({engineURL: argument[0]}); return renderToHTML(argument[1])", [url, DIAGRAM])


def test_an_engine_that_fails_leaves_plain_text(run: Run) -> None:
    assert run("""
        const answer = add({reveal: 'off'});
        await answer.ready;
        answer.write('Some **bold** ');
        // The engine asks the browser about a character that it has not met.
        window.String.fromCodePoint = () => { throw new Error('no memory'); };
        answer.write('*«text»*');
        return [(await answer.end()).status, answer.textContent, errors.splice(0).length];
    """) == ["no-engine", "Some **bold** *«text»*", 1]


def test_attributes_count_as_react_18_writes_them(run: Run) -> None:
    assert (
        run("""
        const answer = add({text: '[x](https://e.example)', ended: 'true', linkHosts: 'a.example,b.example'});
        await answer.end();
        return answer.innerHTML;
    """)
        == "<p>x (https://e.example)</p>\n"
    )


def test_a_later_option_applies_to_a_response_that_has_ended(run: Run) -> None:
    assert (
        run("""
        const answer = add({});
        await answer.read(new Response('[x](https://e.example)'));
        answer.linkHosts = [];
        await pause();
        return answer.innerHTML;
    """)
        == "<p>x (https://e.example)</p>\n"
    )


def test_an_error_with_no_body_keeps_its_status(run: Run) -> None:
    outcome = run("return add({}).read(new Response(null, {status: 500}))")
    assert outcome["status"] == "server-error"
    assert "500" in outcome["message"]
