"""`Answer`, fed by the providers' real SDKs, and shown in rich, Textual and a notebook."""

import io
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import anthropic
import openai
import pytest
import streammarkdown
from jupyter_client.manager import run_kernel
from rich.console import Console
from rich.panel import Panel
from streammarkdown import Answer, Status, ToolCall, Usage
from textual.app import App, ComposeResult
from textual.widgets import Static

from corpus import CORPUS, command, name_of, pieces
from loops import wait_for

ADDRESS = os.environ["SCENARIOS"]
SAID = "Let me **check** the shelf, which holds all the kinds of tea that we sell."
SENTENCE = "Steep it **four minutes** with `care`, as [the book](https://tea.example/book) says."


def request(prompt: str) -> dict[str, Any]:
    return {"model": "thoughtful", "max_tokens": 64, "messages": [{"role": "user", "content": prompt}]}


def from_openai(prompt: str) -> Iterator[Any]:
    with openai.OpenAI(base_url=f"{ADDRESS}/v1", api_key="none") as client:
        yield from client.chat.completions.create(**request(prompt), stream=True)


def from_openais_helper(prompt: str) -> Iterator[Any]:
    client = openai.OpenAI(base_url=f"{ADDRESS}/v1", api_key="none")
    with client, client.chat.completions.stream(**request(prompt)) as events:
        yield from events


def from_anthropic(prompt: str) -> Iterator[Any]:
    with anthropic.Anthropic(base_url=ADDRESS, api_key="none") as client:
        yield from client.messages.create(**request(prompt), stream=True)


def from_anthropics_helper(prompt: str) -> Iterator[Any]:
    client = anthropic.Anthropic(base_url=ADDRESS, api_key="none")
    with client, client.messages.stream(**request(prompt)) as events:
        yield from events


def fed(deltas: Any, **options: Any) -> Answer:
    answer = Answer(**options)
    for delta in deltas:
        answer.feed(delta)
    answer.finish()
    return answer


def shown_by_rich(renderable: object, width: int) -> list[str]:
    file = io.StringIO()
    Console(file=file, width=width).print(renderable)
    return file.getvalue().splitlines()


Client = Callable[[str], Iterator[Any]]
CLIENTS = [from_openai, from_openais_helper, from_anthropic, from_anthropics_helper]


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("convert", [lambda chunk: chunk, lambda chunk: chunk.model_dump()], ids=["object", "dict"])
def test_an_sdks_chunks_keep_all_that_they_say(client: Client, convert: Callable[[Any], Any]) -> None:
    answer = fed(map(convert, client("Tea?")))
    assert (answer.markdown, answer.reasoning) == (SAID, "They want tea.")
    assert answer.tool_calls == [ToolCall("call_1", "find_stock", '{"tea":"sencha"}', None, False, True)]
    assert (answer.finish_reason, answer.usage) == ("tool_calls", Usage(7, 21, None))
    assert (answer.status, answer.message) == (Status.OK, "")


@pytest.mark.parametrize("client", CLIENTS)
def test_a_token_limit_reaches_the_reader(client: Client) -> None:
    answer = fed(client("cut"))
    assert answer.finish_reason == "length"
    assert shown_by_rich(answer, 80)[-1] == "(the answer was cut short by the token limit)"
    assert "token limit" in answer._repr_html_()


def test_chunks_that_stop_early_or_are_unknown_are_no_success() -> None:
    assert fed(list(from_anthropic("Tea?"))[:9]).status == Status.CUT_OFF
    assert fed([{"odd": "Some words that nobody reads."}]).status == Status.BAD_INPUT
    with pytest.raises(TypeError, match="not as both"):
        fed(["Tea", *from_openai("Tea?")])


@pytest.mark.parametrize("path", CORPUS, ids=name_of)
def test_the_last_snapshot_is_the_commands_output(path: Path) -> None:
    source = path.read_bytes()
    answer = Answer()
    for piece in pieces(source, 11):
        answer.feed(piece)
        answer.snapshot("html")
        answer.snapshot("ansi", width=50)
    answer.finish()
    assert answer.snapshot("html") == command(source, "--to=html").output
    assert answer.snapshot("ansi", width=50) == fed([source]).snapshot("ansi", width=50)
    assert (answer.markdown, answer.status) == (command(source, "--to=markdown").output, command(source).status)
    # Only a snapshot lets a link definition reach back.
    if b"]:" not in source:
        assert answer.snapshot("ansi", width=50) == command(source, "--to=ansi", "--width=50").output


def test_no_snapshot_shows_a_marker_or_holds_a_word_back() -> None:
    answer = Answer()
    for character in SENTENCE:
        answer.feed(character)
        assert not set("*`[]") & set(answer.snapshot("plain"))
    assert answer.snapshot("plain") == "Steep it four minutes with care, as the book (https://tea.example/book) says.\n"


def test_a_panel_loses_no_code_and_keeps_the_styles() -> None:
    answer = fed([SENTENCE, "\n\n```\n\tsteep(" + "x" * 40 + ", last)\n```\n"])
    rows = shown_by_rich(Panel(answer), 30)
    assert {len(row) for row in rows} == {30}
    assert "".join(rows).count("x") == 41
    assert "last)" in "".join(rows)
    segments = Console(width=80).render(answer)
    assert [segment.text for segment in segments if segment.style and segment.style.bold] == ["four minutes"]


def test_rich_fits_it_and_keeps_its_width() -> None:
    assert shown_by_rich(Panel.fit(fed(["**Tea**"])), 30)[1] == "│ Tea │"
    assert shown_by_rich(fed(["Green tea"], max_width=6), 30) == ["Green", "tea"]


def test_a_calls_arguments_keep_their_script() -> None:
    message = {"type": "message", "content": [{"type": "tool_use", "id": "a", "name": "f", "input": {"q": "茶"}}]}
    assert "茶" in fed([message]).snapshot("plain")


def test_textual_shows_it_as_it_grows() -> None:
    answer = Answer()

    class Chat(App[None]):
        def compose(self) -> ComposeResult:
            yield Static(answer)

    async def rows_after(*deltas: str) -> list[str]:
        app = Chat()
        async with app.run_test(size=(20, 10)) as pilot:
            view = app.query_one(Static)
            for delta in deltas:
                answer.feed(delta)
                view.update(answer)
                await pilot.pause()
            return [view.render_line(row).text.rstrip() for row in range(view.size.height)]

    assert wait_for(rows_after("Steep it **fo", "ur** whole minutes\n- po")) == [
        "Steep it four whole",
        "minutes",
        "",
        "• po",
    ]


def test_a_notebook_shows_it_with_its_styles() -> None:
    shown: list[dict[str, str]] = []
    cell = """
import streammarkdown
streammarkdown.live(["Some **bo", "ld** <b onclick=a()>"])
streammarkdown.render("```python\\nimport os\\n```")
"""
    kernel: Any
    with run_kernel() as kernel:
        kernel.execute_interactive(cell, output_hook=lambda message: shown.append(message["content"].get("data", {})))
    *updates, result = [data["text/html"] for data in shown if data]
    assert "<p>Some <strong>bo</strong></p>" in updates[1]
    assert "<strong>bold</strong>" in updates[-1]
    assert "<b " not in updates[-1]
    assert '<span class="tok-keyword">import</span>' in result
    assert ".streammarkdown .tok-keyword" in streammarkdown.style_sheet() in result


def test_it_imports_none_of_them() -> None:
    names = "{'rich', 'openai', 'anthropic', 'IPython', 'pydantic'}"
    program = f"import sys, streammarkdown; streammarkdown.live('a'); assert not {names} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
