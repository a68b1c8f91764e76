"""A page's own renderers, in Chromium and Firefox."""

from collections.abc import Callable
from typing import Any

from corpus import ROOT

Run = Callable[..., Any]

# Each frames the usual element, and notes what it was last told.
FRAMING = """
    const told = [];
    const frame = (name) => (first) => {
        const node = document.createElement(name === 'link' || name === 'citation' ? 'span' : 'div');
        const content = node.appendChild(node.cloneNode());
        node.className = name;
        const entry = {};
        const update = ({rows, ...info}) => Object.assign(entry, info, rows && {rows: rows()});
        told.push(update(first));
        return {node, content, update, destroy: () => entry.isDestroyed = true};
    };
    const answer = add({reveal: 'off'});
    await answer.ready;
    const framing = (...names) => answer.renderers = Object.fromEntries(names.map((name) => [name, frame(name)]));
"""


def test_code_streams_within_its_renderer_and_says_when_it_is_closed(run: Run) -> None:
    seen, html, last = run(
        FRAMING
        + """
        framing('code');
        const seen = [];
        for (const delta of ['- a\\n  ```py title="a.py"\\n  x', ' = 1\\n', '  ```\\n', '- b']) {
            answer.write(delta);
            seen.push([told.length, told[0].text, told[0].open]);
        }
        return [seen, answer.querySelector('li > .code > div > pre > code').innerHTML, told[0]];"""
    )
    assert seen == [[1, "x\n", True], [1, "x = 1\n", True], [1, "x = 1\n", False], [1, "x = 1\n", False]]
    assert html == 'x = <span class="tok-number">1</span>\n'
    assert (last["language"], last["meta"]) == ("py", 'title="a.py"')


def test_a_language_has_its_own_under_any_of_its_names(run: Run) -> None:
    assert run(
        FRAMING
        + """
        framing('code', 'code:python', 'code:mermaid');
        answer.text = '```py\\na\\n```\\n```mermaid\\ngraph TD\\nA --> B\\n```\\n```\\nb\\n```';
        await answer.end();
        return Array.from(answer.children, (child) => child.className);"""
    ) == ["code:python", "code:mermaid", "code"]


def test_long_code_is_told_whole(run: Run) -> None:
    code = "".join(f"if a < {number}:\n" for number in range(500))
    script = "framing('code'); for (const line of argument.split(/^/m)) answer.write(line); return told"
    assert [entry["text"] for entry in run(FRAMING + script, "```python\n" + code)] == [code]


def test_text_goes_on_after_a_link_and_only_safe_addresses_are_told(run: Run) -> None:
    html, told = run(
        FRAMING
        + """
        framing('link', 'citation');
        for (const character of 'See [a *b*](/a "T") [x](javascript:a()) [c](cite:3) n[^4] end')
            answer.write(character);
        await answer.end();
        return [answer.innerHTML, told.filter((entry) => !entry.isDestroyed)];"""
    )
    assert html.startswith('<p>See <span class="link"><span>a <em>b</em></span></span> x (javascript:a()) ')
    assert html.endswith("</sup> end</p>\n")
    assert told[0] == {"href": "/a", "title": "T", "text": "a b", "open": False}
    assert [(entry["label"], entry["text"]) for entry in told[1:]] == [("3", "c"), ("4", "4")]


def test_a_citation_gets_the_address_of_a_source_that_comes_later(run: Run) -> None:
    assert run(
        FRAMING
        + """
        const events = [
            {choices: [{delta: {content: 'Tea[2][9] and `a[1]`.'}}]},
            {choices: [{delta: {}, finish_reason: 'stop'}], citations: ['https://a.example', 'https://b.example']},
        ];
        await answer.read(new Response(sse(events)));
        const links = Array.from(answer.querySelectorAll('a.citation'), (link) => link.getAttribute('href'));
        framing('citation');
        return [links, told.map(({label, href}) => [label, href])];"""
    ) == [["https://b.example", None], [["2", "https://b.example"], ["9", None]]]


def test_the_next_answers_citation_does_not_keep_the_old_source(run: Run) -> None:
    assert run("""
        const answer = add({});
        const said = {choices: [{delta: {content: 'Tea[1]'}, finish_reason: 'stop'}]};
        const links = [];
        for (const citations of [['https://a.example'], ['https://b.example'], []]) {
            await answer.read(new Response(sse([{...said, citations}])));
            links.push(answer.querySelector('a.citation').getAttribute('href'));
        }
        return links;
    """) == ["https://a.example", "https://b.example", None]


def test_a_table_tells_its_rows(run: Run) -> None:
    (table,) = run(FRAMING + "framing('table'); answer.write('| a | b |\\n|-|-|\\n| *1* | 2 <'); return told")
    assert (table["rows"][0], table["rows"][1][0], table["open"]) == (["a", "b"], "1", True)


def test_a_call_is_one_element_that_follows_its_state(run: Run) -> None:
    calls = run(
        FRAMING
        + """
        framing('toolCall');
        const {response, send, writer} = pipe();
        const reading = answer.read(response);
        await send(sse(['a', 'b'].map((id) =>
            ({type: 'tool-input-available', toolCallId: id, toolName: 'find', input: {q: '<'}}))));
        await until(() => told.length === 2);
        await send(sse([
            {type: 'tool-output-available', toolCallId: 'a', output: 'found'},
            {type: 'tool-output-error', toolCallId: 'b', errorText: 'timeout'},
            {type: 'finish'},
        ]));
        await writer.close();
        await reading;
        return told;"""
    )
    assert [[call[key] for key in ["id", "name", "arguments", "state", "result", "open"]] for call in calls] == [
        ["a", "find", '{"q":"<"}', "done", "found", False],
        ["b", "find", '{"q":"<"}', "failed", "timeout", False],
    ]


def test_a_framed_card_still_reports_its_action(run: Run) -> None:
    assert run(
        FRAMING
        + """
        framing('card');
        await answer.read(new Response(argument));
        let action;
        answer.addEventListener('card-action', ({detail}) => action = detail.action);
        answer.querySelector('.card [data-action=book]').click();
        return [told[0].id, told[0].open, action];""",
        (ROOT / "Corpus/chat/form.sse").read_text(),
    ) == ["k", False, "book"]


def test_a_node_with_no_content_and_no_update_never_shows_less(run: Run) -> None:
    assert run(
        FRAMING
        + """
        answer.renderers = {code: ({text}) =>
            ({node: Object.assign(document.createElement('output'), {textContent: text})})};
        for (const delta of ['```\\na', 'b\\nc\\n```\\n', 'After']) answer.write(delta);
        return answer.innerHTML;"""
    ) == ("<output>ab\nc\n</output>\n<p>After</p>\n")


def test_a_correction_and_a_change_of_renderers_remove_the_old_nodes(run: Run) -> None:
    assert run(
        FRAMING
        + """
        framing('code', 'link');
        await Object.assign(answer, {text: '```\\na\\n```\\n[b](/b)', ended: true}).end();
        await Object.assign(answer, {text: 'No code.\\n\\n[c](/c)'}).end();
        answer.renderers = {};
        await pause();
        return [answer.innerHTML, told.map((entry) => entry.isDestroyed)];"""
    ) == ['<p>No code.</p>\n<p><a href="/c">c</a></p>\n', [True, True]]


def test_a_renderer_that_throws_loses_no_text(run: Run) -> None:
    assert run(
        FRAMING
        + """
        answer.renderers = {code: (info) => ({...frame('code')(info), update: ({text}) => JSON.parse(text)})};
        for (const delta of ['```\\n{', '"a"', ': 1}\\n```\\nAfter']) answer.write(delta);
        return [answer.textContent, errors.splice(0).length];"""
    ) == ['{"a": 1}\n\nAfter\n', 1]
