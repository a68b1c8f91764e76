"""The places where `live` can show an answer."""

import os
import time
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol, TextIO

from . import _terminal
from ._answer import Answer
from ._handle import Handle
from ._input import Data
from ._options import Form, Options, spell


class Painter(Protocol):
    def painting(self) -> AbstractContextManager[None]: ...
    def feed(self, data: Data) -> None: ...
    def end(self, *, is_cancelled: bool) -> None: ...
    @property
    def markdown(self) -> str: ...
    @property
    def message(self) -> str: ...


def painter_for(file: TextIO, options: Options) -> Painter:
    if type(file).__module__.startswith("ipykernel"):
        return _NotebookPainter(options)
    if not file.isatty():
        return _FilePainter(file, "plain", options)
    # While rich shows a spinner it owns the cursor, and its stand-in for standard output prints whole rows above that.
    if hasattr(file, "rich_proxied_file"):
        columns = _terminal.size_of(file).columns
        width = min(columns, options.get("max_width") or columns)
        return _FilePainter(file, "ansi", {"width": width, "reasoning": "show", "hyperlinks": False, **options})
    return _TerminalPainter(file, options)


class _FilePainter:
    def __init__(self, file: TextIO, to: Form | None, options: Options) -> None:
        self._file = file
        self._handle = Handle()
        self._handle.call("smd_keep")
        if to:
            self._handle.call("smd_set", *spell("to", to))
        else:
            self._handle.call("smd_use_terminal")
        self._handle.choose(options)

    def painting(self) -> AbstractContextManager[None]:
        return nullcontext()

    def feed(self, data: Data) -> None:
        self._handle.feed(data)
        self._write()

    def end(self, *, is_cancelled: bool) -> None:
        self._handle.call("smd_cancel" if is_cancelled else "smd_finish")
        self._write()

    @property
    def markdown(self) -> str:
        return str(self._handle.summary()["markdown"])

    @property
    def message(self) -> str:
        return self._handle.message

    def _write(self) -> None:
        if output := self._handle.take():
            self._file.write(output)
            self._file.flush()


class _TerminalPainter(_FilePainter):
    """Writes what the command would on this process's terminal."""

    def __init__(self, file: TextIO, options: Options) -> None:
        super().__init__(file, None, options)
        self._size: os.terminal_size | None = None

    def painting(self) -> AbstractContextManager[None]:
        return _terminal.without_echo(self._file)

    def feed(self, data: Data) -> None:
        # Asking each time leaves the program's handler of SIGWINCH alone, and works on any thread.
        size = _terminal.size_of(self._file)
        if size != self._size:
            self._size = size
            self._handle.call("smd_resize", *size)
        super().feed(data)


class _NotebookPainter:
    # Each update sends the whole answer to the browser.
    _SECONDS_BETWEEN_UPDATES = 0.1

    def __init__(self, options: Options) -> None:
        from IPython.display import display

        as_on_terminal: Options = {"reasoning": "show", **options}
        self._answer = Answer(**as_on_terminal)
        self._display = display(self._answer, display_id=True)  # type: ignore[no-untyped-call]
        self._next_update = 0.0

    def painting(self) -> AbstractContextManager[None]:
        return nullcontext()

    def feed(self, data: Data) -> None:
        self._answer.feed(data)
        if time.monotonic() >= self._next_update:
            self._next_update = time.monotonic() + self._SECONDS_BETWEEN_UPDATES
            self._display.update(self._answer)

    def end(self, *, is_cancelled: bool) -> None:
        (self._answer.cancel if is_cancelled else self._answer.finish)()
        self._display.update(self._answer)

    @property
    def markdown(self) -> str:
        return self._answer.markdown

    @property
    def message(self) -> str:
        return self._answer.message
