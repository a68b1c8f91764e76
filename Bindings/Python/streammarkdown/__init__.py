"""Renders a language model's markdown while it arrives."""

from ._check import Finding, assert_clean, check
from ._live import live
from ._options import Form, Options
from ._stream import Status, Stream, StreamWarning, render

__all__ = ["Finding", "Form", "Options", "Status", "Stream", "StreamWarning", "assert_clean", "check", "live", "render"]
