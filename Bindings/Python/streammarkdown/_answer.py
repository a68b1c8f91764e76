"""One answer that is kept whole."""

from __future__ import annotations

import html
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ._handle import HandleOwner
from ._input import Data
from ._notebook import styled
from ._options import Options, spell

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._rich import Rows

_OUTPUT_KEYWORDS = ("to", "block", "standalone")


@dataclass(frozen=True)
class ToolCall:
    """A tool that the model has asked for."""

    id: str
    name: str
    arguments: str
    """JSON text. It may be cut short if the answer was."""
    result: str | None
    is_error: bool
    is_pending: bool
    """Whether it is yours to run: it has no result, and the answer has ended well."""


@dataclass(frozen=True)
class Usage:
    """What the server has not said is None."""

    input_tokens: int | None
    output_tokens: int | None
    cost: float | None


@dataclass(frozen=True)
class Source:
    title: str | None
    url: str | None


class Answer(HandleOwner):
    """Takes an answer as it arrives, and shows all of it at any moment: as a string, in rich, Textual or a notebook.

    One thread may feed it while another shows it. A fault in the input raises nothing: see `status` and `message`.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        if refused := [keyword for keyword in _OUTPUT_KEYWORDS if keyword in options]:
            raise ValueError(f"'{refused[0]}' applies to a Stream, and not to an Answer")
        self._options = options
        super().__init__()
        self._handle.call("smd_keep")
        self._handle.choose(options)
        self._summary: dict[str, Any] | None = None
        self._rows: Rows | None = None

    def feed(self, data: Data) -> None:
        """Adds a `str` of markdown, any bytes of a response, or a chunk of OpenAI's or Anthropic's SDK or its dict."""
        with self._handle.lock:
            self._summary = None
            self._handle.feed(data)

    def finish(self) -> None:
        """Ends the input."""
        self._end("smd_finish")

    def cancel(self) -> None:
        """Ends the answer where it stands, as when the user presses stop."""
        self._end("smd_cancel")

    def snapshot(self, to: Literal["html", "plain", "ansi"] = "html", *, width: int | None = None) -> str:
        """All that there is so far, with no marker that will vanish. Only what has changed is rendered again."""
        return self._snapshot(to=to, width=width)

    @property
    def markdown(self) -> str:
        """The answer as the model wrote it, without its reasoning."""
        return str(self._kept("markdown"))

    @property
    def reasoning(self) -> str:
        return str(self._kept("reasoning"))

    @property
    def finish_reason(self) -> str | None:
        """Why the model stopped: "stop", "length", "tool_calls", "content_filter", "waiting" or the server's word."""
        reason: str | None = self._kept("finishReason")
        return reason

    @property
    def tool_calls(self) -> list[ToolCall]:
        keys = ("id", "name", "arguments", "result", "isError", "isPending")
        return [ToolCall(*(call[key] for key in keys)) for call in self._kept("toolCalls")]

    @property
    def usage(self) -> Usage:
        counts = self._kept("usage")
        return Usage(counts["inputTokens"], counts["outputTokens"], counts["cost"])

    @property
    def sources(self) -> list[Source]:
        return [Source(**source) for source in self._kept("sources")]

    def __str__(self) -> str:
        return self.markdown

    def __rich_console__(self, console: Any, options: Any) -> list[Any]:
        from ._rich import Rows

        self._rows = self._rows or Rows()
        return self._rows.segments(self._rows_within(options.max_width), console, options)

    def __rich_measure__(self, console: Any, options: Any) -> Any:
        from ._rich import measure

        return measure(self._rows_within(options.max_width), options)

    def _repr_html_(self) -> str:
        diagrams = "source" if self._options.get("diagrams") == "source" else "draw"
        notices = "".join(f'<p class="note">({html.escape(line)})</p>\n' for line in self.message.splitlines())
        return styled(self._snapshot(to="html", diagrams=diagrams) + notices)

    def _rows_within(self, columns: int) -> str:
        width = min(columns, self._options.get("width") or self._options.get("max_width") or columns)
        # rich writes links whether or not the terminal has them, which would hide their addresses.
        hyperlinks = self._options.get("hyperlinks", False)
        colors = self._options.get("colors", "truecolor")
        notices = "".join(f"\x1b[2;3m({line})\x1b[0m\n" for line in self.message.splitlines())
        return self._snapshot(to="ansi", width=width, hyperlinks=hyperlinks, colors=colors) + notices

    def _snapshot(self, **look: object) -> str:
        pairs = (b"=".join(spell(keyword, value)) for keyword, value in look.items() if value is not None)
        return self._handle.snapshot(b" ".join(pairs))

    def _kept(self, key: str) -> Any:
        with self._handle.lock:
            self._summary = self._summary or self._handle.summary()
            return self._summary[key]

    def _end(self, name: str) -> None:
        with self._handle.lock:
            self._summary = None
            self._handle.call(name)
