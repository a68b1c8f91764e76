"""Renders a language model's markdown while it arrives."""

from ._answer import Answer, Source, ToolCall, Usage
from ._check import Finding, assert_clean, check
from ._handle import Status
from ._live import live
from ._notebook import style_sheet
from ._options import Form, Options
from ._stream import Stream, StreamWarning, render

__all__ = [
    "Answer",
    "Finding",
    "Form",
    "Options",
    "Source",
    "Status",
    "Stream",
    "StreamWarning",
    "ToolCall",
    "Usage",
    "assert_clean",
    "check",
    "live",
    "render",
    "style_sheet",
]
