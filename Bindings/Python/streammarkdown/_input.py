"""What may be fed, and the bytes that stand for it."""

import json
from collections.abc import Mapping
from typing import Any, Literal, Protocol, runtime_checkable


@runtime_checkable
class Chunk(Protocol):
    """An object of a provider's SDK. Those of OpenAI and Anthropic are pydantic models."""

    def model_dump(self, *args: Any, **keywords: Any) -> dict[str, Any]: ...


Bytes = bytes | bytearray | memoryview
# Clients give None for a chunk that has no text.
Data = str | Bytes | Chunk | Mapping[str, Any] | None
Kind = Literal["text", "bytes", "chunk"]

_ANTHROPIC_REPEATS = {"text", "thinking", "signature", "citation", "input_json", "compaction"}


class Encoder:
    """For the input of one answer."""

    def __init__(self) -> None:
        self._first_type: object = None

    def encode(self, data: Data) -> tuple[Kind, bytes]:
        if isinstance(data, str | None):
            # Half a surrogate pair is bad UTF-8 to the library, which shows it as such.
            return "text", (data or "").encode(errors="surrogatepass")
        if isinstance(data, Bytes):
            return "bytes", bytes(data)
        event = self._as_sent(_fields_of(data))
        line = "" if event is None else f"data: {json.dumps(event, ensure_ascii=False)}\n\n"
        return "chunk", line.encode(errors="surrogatepass")

    def _as_sent(self, fields: dict[str, Any]) -> dict[str, Any] | None:
        """The provider's own event. The SDKs' `stream` helpers wrap those, and add others that repeat them."""
        kind = fields.get("type")
        self._first_type = self._first_type or kind
        is_wrapped = self._first_type == "chunk" and ("chunk" in fields or "." in str(kind))
        if is_wrapped:
            return fields.get("chunk")
        if self._first_type == "message_start" and kind in ("content_block_stop", "message_stop"):
            return {"type": kind, "index": fields.get("index")}
        is_repeat = self._first_type == "message_start" and kind in _ANTHROPIC_REPEATS
        return None if is_repeat else fields


def _fields_of(chunk: object) -> dict[str, Any]:
    if isinstance(chunk, Mapping):
        return dict(chunk)
    if isinstance(chunk, Chunk):
        # A helper's snapshot is all the text so far, again with each event.
        return chunk.model_dump(mode="json", by_alias=True, exclude_none=True, exclude={"snapshot"}, warnings=False)
    raise TypeError(f"expected str, bytes, an SDK's chunk or its dict, not {type(chunk).__name__}")
