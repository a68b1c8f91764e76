"""What a terminal can do, by the rules of the command."""

import os
import termios
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TextIO

from ._options import Options

_LOCAL_MODES = 3
_USUAL_SIZE = os.terminal_size((80, 24))


def can_repaint(file: TextIO) -> bool:
    return file.isatty() and os.environ.get("TERM") != "dumb"


def size_of(terminal: TextIO) -> os.terminal_size:
    size = os.get_terminal_size(terminal.fileno())
    # A terminal that nobody has given a size reports zeros.
    return size if all(size) else _USUAL_SIZE


def usual_options() -> Options:
    return {"colors": _colors(), "hyperlinks": _has_hyperlinks(), "reasoning": "show"}


@contextmanager
def without_echo(terminal: TextIO) -> Iterator[None]:
    """A key that was echoed would move the cursor from under the painter."""
    if not _is_in_foreground(terminal):
        yield
        return
    before = termios.tcgetattr(terminal)
    quiet = list(before)
    quiet[_LOCAL_MODES] &= ~termios.ECHO
    termios.tcsetattr(terminal, termios.TCSANOW, quiet)
    try:
        yield
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, before)


def _is_in_foreground(terminal: TextIO) -> bool:
    try:
        return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        # It is not this process's controlling terminal, so no job control applies.
        return True


def _colors() -> Literal["16", "256", "truecolor", "none"]:
    if os.environ.get("NO_COLOR"):
        return "none"
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return "truecolor"
    return "256" if os.environ.get("TERM", "").endswith("256color") else "16"


def _has_hyperlinks() -> bool:
    if forced := os.environ.get("FORCE_HYPERLINK"):
        return forced != "0"
    drops_links = os.environ.get("TERM", "").startswith(("linux", "screen", "tmux", "vt"))
    return not drops_links and os.environ.get("TERM_PROGRAM") != "Apple_Terminal"
