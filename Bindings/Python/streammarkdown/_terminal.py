"""The size and the modes of a terminal. The library knows what it can show."""

import os
import termios
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

_LOCAL_MODES = 3
_USUAL_SIZE = os.terminal_size((80, 24))


def size_of(terminal: TextIO) -> os.terminal_size:
    size = os.get_terminal_size(terminal.fileno())
    # A terminal that nobody has given a size reports zeros.
    return size if all(size) else _USUAL_SIZE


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
