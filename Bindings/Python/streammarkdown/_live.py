"""Paints an answer while it arrives."""

from __future__ import annotations

import sys
from collections.abc import AsyncIterable, Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO, overload

from ._input import Bytes, Chunk, Data
from ._options import Options
from ._painters import Painter, painter_for
from ._stream import warn_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def live(deltas: Iterable[Data], *, file: TextIO | None = None, **options: Unpack[Options]) -> str: ...
@overload
def live(
    deltas: AsyncIterable[Data], *, file: TextIO | None = None, **options: Unpack[Options]
) -> Coroutine[None, None, str]: ...
def live(
    deltas: Iterable[Data] | AsyncIterable[Data], *, file: TextIO | None = None, **options: Unpack[Options]
) -> str | Coroutine[None, None, str]:
    """Paints the deltas as they come, and returns the answer's markdown. Await it if they are asynchronous.

    If `file`, by default standard output, is no terminal and no notebook, it gets plain text. An exception ends the
    answer where it stands, and is passed on.
    """
    painter = painter_for(file or sys.stdout, options)
    if isinstance(deltas, AsyncIterable):
        return _paint_asynchronously(deltas, painter)
    with _painting(painter):
        for delta in [deltas] if isinstance(deltas, str | Bytes | Chunk | Mapping) else deltas:
            painter.feed(delta)
    warn_of(painter.message)
    return painter.markdown


async def _paint_asynchronously(deltas: AsyncIterable[Data], painter: Painter) -> str:
    with _painting(painter):
        async for delta in deltas:
            painter.feed(delta)
    warn_of(painter.message)
    return painter.markdown


@contextmanager
def _painting(painter: Painter) -> Iterator[None]:
    with painter.painting():
        try:
            yield
        except BaseException:
            painter.end(is_cancelled=True)
            raise
        painter.end(is_cancelled=False)
