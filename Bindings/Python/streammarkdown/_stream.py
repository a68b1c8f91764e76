"""One answer, in pieces or whole."""

from __future__ import annotations

import ctypes
import enum
import threading
import warnings
import weakref
from typing import TYPE_CHECKING, NoReturn

from ._library import library
from ._options import Form, Options, spell

if TYPE_CHECKING:
    from typing_extensions import Unpack

Data = str | bytes | bytearray | memoryview

_MISUSE = 4


class Status(enum.IntEnum):
    """The exit statuses of the command."""

    OK = 0
    SERVER_ERROR = 1
    BAD_INPUT = 2
    CUT_OFF = 3


class StreamWarning(UserWarning):
    """The answer is incomplete. What did arrive has been rendered."""


def encode(data: Data) -> bytes:
    if isinstance(data, str):
        # Half a surrogate pair is bad UTF-8 to the library, which shows it as such.
        return data.encode(errors="surrogatepass")
    if isinstance(data, bytes | bytearray | memoryview):
        return bytes(data)
    raise TypeError(f"expected str or bytes, not {type(data).__name__}")


class Stream:
    """Renders one answer as it arrives. Each call returns the output that follows the earlier output.

    A fault in the input raises nothing, since the text before it is still wanted: see `status` and `message`.
    """

    def __init__(self, to: Form = "html", **options: Unpack[Options]) -> None:
        self._handle: int = library.smd_new()
        # At exit a daemon thread may still be using the stream.
        weakref.finalize(self, library.smd_free, self._handle).atexit = False
        # The library runs without the interpreter's lock, and takes one call at a time for each stream.
        self._lock = threading.Lock()
        self._choose_output(to)
        for keyword, value in options.items():
            if value is not None:
                self._require(library.smd_set(self._handle, *spell(keyword, value)))
        # The first input settles the options, and refuses any that the form cannot honour.
        self._require(library.smd_feed(self._handle, b"", 0))

    def feed(self, data: Data) -> str:
        """Adds markdown, or any piece of a provider's response."""
        encoded = encode(data)
        with self._lock:
            return self._take(library.smd_feed(self._handle, encoded, len(encoded)))

    def finish(self) -> str:
        """Ends the input."""
        with self._lock:
            return self._take(library.smd_finish(self._handle))

    def cancel(self) -> str:
        """Ends the answer where it stands, as when the user presses stop."""
        with self._lock:
            return self._take(library.smd_cancel(self._handle))

    def resize(self, columns: int, rows: int) -> str:
        """Gives the size of the screen that the form "live" repaints."""
        with self._lock:
            return self._take(library.smd_resize(self._handle, columns, rows))

    @property
    def status(self) -> Status:
        with self._lock:
            return Status(library.smd_status(self._handle))

    @property
    def message(self) -> str:
        """A line for each fault and notice so far, such as a token limit."""
        with self._lock:
            return self._message()

    def __reduce__(self) -> NoReturn:
        # A copy would outlive the memory that it shares with this.
        raise TypeError("a Stream cannot be copied or pickled")

    def _choose_output(self, to: Form) -> None:
        self._require(library.smd_set(self._handle, *spell("to", to)))

    def _message(self) -> str:
        message: bytes = library.smd_message(self._handle)
        return message.decode()

    def _require(self, status: int) -> None:
        if status == _MISUSE:
            raise ValueError(self._message())

    def _take(self, status: int) -> str:
        self._require(status)
        count = ctypes.c_size_t()
        start = library.smd_take(self._handle, count)
        return ctypes.string_at(start, count.value).decode()


class TerminalStream(Stream):
    """Writes what the command would on this process's terminal."""

    def __init__(self, columns: int, rows: int, **options: Unpack[Options]) -> None:
        self._screen = (columns, rows)
        super().__init__(**options)

    def _choose_output(self, to: Form) -> None:
        self._require(library.smd_use_terminal(self._handle))
        self._require(library.smd_resize(self._handle, *self._screen))


def warn_of_fault(stream: Stream, stacklevel: int) -> None:
    if stream.status != Status.OK:
        warnings.warn(stream.message, StreamWarning, stacklevel=stacklevel + 1)


def render(data: Data, to: Form = "html", **options: Unpack[Options]) -> str:
    """Renders a whole answer or response. If that holds an error or is cut off, it also issues a `StreamWarning`."""
    stream = Stream(to, **options)
    output = stream.feed(data) + stream.finish()
    warn_of_fault(stream, stacklevel=2)
    return output
