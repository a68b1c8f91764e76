"""Paints an answer on a terminal while it arrives."""

from __future__ import annotations

import os
import sys
from collections.abc import AsyncIterable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, TextIO, cast, overload

from . import _terminal
from ._options import Options
from ._stream import Data, Stream, TerminalStream, encode, warn_of_fault

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Clients give None for a chunk that has no text.
Delta = Data | None


class _Painter:
    def __init__(self, file: TextIO, options: Options) -> None:
        self._file = file
        self._options = options
        self._is_live = file.isatty()
        self._size: os.terminal_size | None = _terminal.size_of(file) if self._is_live else None
        self._received = bytearray()
        self.stream = TerminalStream(*self._size, **options) if self._size else Stream("plain", **options)

    @contextmanager
    def painting(self) -> Iterator[None]:
        with _terminal.without_echo(self._file) if self._is_live else nullcontext():
            try:
                yield
            except BaseException:
                self._write(self.stream.cancel())
                raise
            self._write(self.stream.finish())

    def add(self, delta: Delta) -> None:
        if delta is None:
            return
        encoded = encode(delta)
        self._received += encoded
        self._write(self._follow_size() + self.stream.feed(encoded))

    def markdown(self) -> str:
        names = ("format", "text_at", "first_turn", "dialect")
        reading = {name: value for name, value in self._options.items() if name in names}
        source = Stream("markdown", **cast(Options, reading))
        return source.feed(self._received) + source.finish()

    def _follow_size(self) -> str:
        # Asking each time leaves the program's handler of SIGWINCH alone, and works on any thread.
        if not self._is_live:
            return ""
        size = _terminal.size_of(self._file)
        if size == self._size:
            return ""
        self._size = size
        return self.stream.resize(size.columns, size.lines)

    def _write(self, output: str) -> None:
        if output:
            self._file.write(output)
            self._file.flush()


@overload
def live(deltas: Iterable[Delta], *, file: TextIO | None = None, **options: Unpack[Options]) -> str: ...
@overload
def live(
    deltas: AsyncIterable[Delta], *, file: TextIO | None = None, **options: Unpack[Options]
) -> Coroutine[None, None, str]: ...
def live(
    deltas: Iterable[Delta] | AsyncIterable[Delta], *, file: TextIO | None = None, **options: Unpack[Options]
) -> str | Coroutine[None, None, str]:
    """Paints the deltas as they come, and returns the answer's markdown. Await it if they are asynchronous.

    If `file`, by default standard output, is no terminal, it gets plain text. An exception ends the answer where it
    stands, and is passed on.
    """
    painter = _Painter(file or sys.stdout, options)
    if isinstance(deltas, AsyncIterable):
        return _paint_asynchronously(deltas, painter)
    with painter.painting():
        for delta in [deltas] if isinstance(deltas, Data) else deltas:
            painter.add(delta)
    warn_of_fault(painter.stream, stacklevel=2)
    return painter.markdown()


async def _paint_asynchronously(deltas: AsyncIterable[Delta], painter: _Painter) -> str:
    with painter.painting():
        async for delta in deltas:
            painter.add(delta)
    warn_of_fault(painter.stream, stacklevel=2)
    return painter.markdown()
