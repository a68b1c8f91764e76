"""Output that follows the earlier output: one answer, in pieces or whole."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

from ._handle import HandleOwner
from ._input import Data
from ._notebook import HTML
from ._options import Form, Options, spell

if TYPE_CHECKING:
    from typing_extensions import Unpack


class StreamWarning(UserWarning):
    """The answer is incomplete, or some of it does not show. What did arrive has been rendered."""


class Stream(HandleOwner):
    """Renders one answer as it arrives. Each call returns the output that follows the earlier output.

    A fault in the input raises nothing, since the text before it is still wanted: see `status` and `message`.
    """

    def __init__(self, to: Form = "html", **options: Unpack[Options]) -> None:
        super().__init__()
        self._handle.call("smd_set", *spell("to", to))
        self._handle.choose(options)

    def feed(self, data: Data) -> str:
        """Adds a `str` of markdown, any bytes of a response, or an SDK's chunk."""
        with self._handle.lock:
            self._handle.feed(data)
            return self._handle.take()

    def finish(self) -> str:
        """Ends the input."""
        return self._take_after("smd_finish")

    def cancel(self) -> str:
        """Ends the answer where it stands, as when the user presses stop."""
        return self._take_after("smd_cancel")

    def resize(self, columns: int, rows: int) -> str:
        """Gives the size of the screen that the form "live" repaints."""
        return self._take_after("smd_resize", columns, rows)

    def _take_after(self, name: str, *arguments: int) -> str:
        with self._handle.lock:
            self._handle.call(name, *arguments)
            return self._handle.take()


def warn_of(message: str) -> None:
    """For a public function. The warning names the line that has called that."""
    if message:
        warnings.warn(message, StreamWarning, stacklevel=3)


def render(data: Data, to: Form = "html", **options: Unpack[Options]) -> str:
    """Renders a whole answer or response. A fault or a notice, such as a token limit, issues a `StreamWarning`."""
    stream = Stream(to, **options)
    output = stream.feed(data) + stream.finish()
    warn_of(stream.message)
    is_fragment = to == "html" and not options.get("standalone")
    return HTML(output) if is_fragment else output
