"""Live painting, on a terminal and from the real `openai` client."""

import io
import os
import sys
import termios
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import openai
import pyte
import pytest
import streammarkdown
from openai.types.chat import ChatCompletionMessageParam
from rich.console import Console

from corpus import ROOT, command, pieces
from loops import wait_for

ADDRESS = os.environ["SCENARIOS"] + "/v1"
MESSAGES: list[ChatCompletionMessageParam] = [{"role": "user", "content": "Tea?"}]
CUT: list[ChatCompletionMessageParam] = [{"role": "user", "content": "cut"}]
COLUMNS = 60
ROWS = 100


def screen_after(output: str) -> list[str]:
    screen = pyte.Screen(COLUMNS, ROWS)
    pyte.Stream(screen).feed(output)
    return [row.rstrip() for row in screen.display]


class Terminal:
    def __init__(self) -> None:
        self._far_end, near_end = os.openpty()
        termios.tcsetwinsize(near_end, (ROWS, COLUMNS))
        self.file = os.fdopen(near_end, "w", encoding="utf-8")
        self._output = ThreadPoolExecutor(1).submit(self._read)

    @property
    def echoes(self) -> bool:
        return bool(termios.tcgetattr(self.file)[3] & termios.ECHO)

    def close(self) -> list[str]:
        """Returns the rows of the screen."""
        self.file.close()
        return screen_after(self._output.result())

    def _read(self) -> str:
        output = b""
        # Reading fails once the other end is closed.
        with suppress(OSError):
            while piece := os.read(self._far_end, 4096):
                output += piece
        os.close(self._far_end)
        return output.decode()


@pytest.fixture
def terminal(monkeypatch: pytest.MonkeyPatch) -> Iterator[Terminal]:
    monkeypatch.setenv("TERM", "xterm")
    terminal = Terminal()
    yield terminal
    terminal.close()


def screen_of_command(source: bytes) -> list[str]:
    output = command(source, "--to=ansi", f"--width={COLUMNS}", "--reasoning=show").output
    return screen_after(output.replace("\n", "\r\n"))


def test_the_screen_ends_as_the_commands_output(terminal: Terminal) -> None:
    source = (ROOT / "Examples/demo.sse").read_bytes()
    markdown = streammarkdown.live(pieces(source, 9), file=terminal.file, hyperlinks=True)
    assert terminal.close() == screen_of_command(source)
    assert markdown == command(source, "--to=markdown").output


@pytest.mark.parametrize("name", ["rxvt", "dumb"])
def test_the_library_knows_which_terminals_drop_links(
    terminal: Terminal, monkeypatch: pytest.MonkeyPatch, name: str
) -> None:
    monkeypatch.setenv("TERM", name)
    monkeypatch.delenv("TERM_PROGRAM", raising=False)
    streammarkdown.live("[a](https://b.example)", file=terminal.file)
    assert terminal.close()[0] == "a (https://b.example)"


def test_an_exception_keeps_the_text_and_restores_echo(terminal: Terminal) -> None:
    def deltas() -> Iterator[str]:
        yield "Steep it for **four"
        assert not terminal.echoes
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        streammarkdown.live(deltas(), file=terminal.file)
    assert terminal.echoes
    assert terminal.close()[0] == "Steep it for four"


def test_the_deltas_of_the_openai_client(terminal: Terminal) -> None:
    with openai.OpenAI(base_url=ADDRESS, api_key="none") as client:
        chunks = client.chat.completions.create(model="happy", messages=MESSAGES, stream=True)
        markdown = streammarkdown.live((chunk.choices[0].delta.content for chunk in chunks), file=terminal.file)
    assert markdown.endswith("Then pour.\n")
    assert terminal.close() == screen_of_command(markdown.encode())


def test_the_bytes_of_the_asynchronous_client() -> None:
    async def ask(model: str, file: io.StringIO) -> str:
        async with openai.AsyncOpenAI(base_url=ADDRESS, api_key="none") as client:
            completions = client.chat.completions.with_streaming_response
            async with completions.create(model=model, messages=MESSAGES, stream=True) as response:
                return await streammarkdown.live(response.iter_bytes(), file=file)

    file = io.StringIO()
    markdown = wait_for(ask("tour", file))
    assert "## Two teas" in markdown
    assert file.getvalue() == command(markdown.encode()).output
    with pytest.warns(streammarkdown.StreamWarning, match="the model fell over"):
        wait_for(ask("error", io.StringIO()))


@pytest.mark.parametrize("text", ['{"error": "no date"}', '{"message": "hello"}', '{"content": "a", "stop": true}'])
def test_a_string_is_markdown(text: str) -> None:
    file = io.StringIO()
    assert streammarkdown.live(["", None, text[:5], text[5:]], file=file) == text
    assert text in file.getvalue()
    assert text in streammarkdown.render(text, to="plain")


def test_a_format_makes_a_string_a_response() -> None:
    assert streammarkdown.render('{"response": "Tea", "done": true}', to="markdown", format="auto") == "Tea"


def test_a_token_limit_is_told() -> None:
    with openai.OpenAI(base_url=ADDRESS, api_key="none") as client:
        chunks = client.chat.completions.create(model="thoughtful", messages=CUT, stream=True)
        with pytest.warns(streammarkdown.StreamWarning, match="token limit") as warned:
            assert streammarkdown.live(chunks, file=io.StringIO()).startswith("Let me **check**")
    assert warned[0].filename == __file__


def test_it_paints_under_a_spinner(terminal: Terminal, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sys, "stdout", terminal.file)
    text = "Some **bold** words.\n\n- a list\n\n```sh\nmake tea\n```\n"
    with Console(width=COLUMNS).status("working"):
        streammarkdown.live(pieces(text.encode(), 3))
    assert terminal.close() == screen_of_command(text.encode())
