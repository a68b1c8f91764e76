"""A stream of the C library."""

import ctypes
import enum
import json
import threading
import weakref
from typing import Any, NoReturn

from ._input import Data, Encoder, Kind
from ._library import library
from ._options import Options, spell

_MISUSE = 4


class Status(enum.IntEnum):
    """The exit statuses of the command."""

    OK = 0
    SERVER_ERROR = 1
    BAD_INPUT = 2
    CUT_OFF = 3


class Handle:
    """Takes calls from any thread. One that the library refuses raises `ValueError`."""

    def __init__(self) -> None:
        self._pointer: int = library.smd_new()
        # At exit a daemon thread may still be using the stream.
        weakref.finalize(self, library.smd_free, self._pointer).atexit = False
        # The library runs without the interpreter's lock, and takes one call at a time for each stream.
        self.lock = threading.RLock()
        self._encoder = Encoder()
        self._format: object = None
        self._first_kind: Kind | None = None

    def call(self, name: str, *arguments: object) -> None:
        with self.lock:
            if getattr(library, name)(self._pointer, *arguments) == _MISUSE:
                raise ValueError(self.message)

    def choose(self, options: Options) -> None:
        """Sets the options, and refuses any that the form cannot honour."""
        for keyword, value in options.items():
            if value is not None:
                self.call("smd_set", *spell(keyword, value))
        self._format = options.get("format") or options.get("text_at")
        self.call("smd_feed", b"", 0)

    def feed(self, data: Data) -> None:
        with self.lock:
            kind, encoded = self._encoder.encode(data)
            if encoded:
                self._expect(kind)
            self.call("smd_feed", encoded, len(encoded))

    def take(self) -> str:
        count = ctypes.c_size_t()
        with self.lock:
            return ctypes.string_at(library.smd_take(self._pointer, count), count.value).decode()

    def snapshot(self, look: bytes) -> str:
        count = ctypes.c_size_t()
        with self.lock:
            start = library.smd_snapshot(self._pointer, look, count)
            if start is None:
                raise ValueError(self.message)
            return ctypes.string_at(start, count.value).decode()

    def summary(self) -> dict[str, Any]:
        with self.lock:
            return dict(json.loads(library.smd_summary(self._pointer)))

    @property
    def status(self) -> Status:
        with self.lock:
            return Status(library.smd_status(self._pointer))

    @property
    def message(self) -> str:
        with self.lock:
            message: bytes = library.smd_message(self._pointer)
        return message.decode()

    def __reduce__(self) -> NoReturn:
        # A copy would outlive the memory that it shares with this.
        raise TypeError("a stream cannot be copied or pickled")

    def _expect(self, kind: Kind) -> None:
        """The first input says whether the answer is markdown, or may be a provider's stream."""
        if self._first_kind is None and kind == "text" and self._format is None:
            # If the stream has ended, this call says so, where the next would speak of an option.
            self.call("smd_feed", b"", 0)
            self._format = "markdown"
            self.call("smd_set", *spell("format", self._format))
        self._first_kind = self._first_kind or kind
        is_mixed = {self._first_kind, kind} == {"text", "chunk"}
        if is_mixed or (kind == "chunk" and self._format == "markdown"):
            raise TypeError("an answer comes either as markdown or as an SDK's chunks, and not as both")


class HandleOwner:
    """What a `Stream` and an `Answer` both tell."""

    def __init__(self) -> None:
        self._handle = Handle()

    @property
    def status(self) -> Status:
        return self._handle.status

    @property
    def message(self) -> str:
        """A line for each fault and notice so far, such as a token limit."""
        return self._handle.message

    def __reduce__(self) -> NoReturn:
        self._handle.__reduce__()
