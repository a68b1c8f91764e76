"""Rows of styled text as rich's segments. Only rich causes this to be imported."""

from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.segment import Segment
from rich.text import Text

# A longer text is taken to fill the width, since measuring it in each frame would cost more than showing it.
_MEASURED_SIZE = 2000


def measure(text: str, options: ConsoleOptions) -> Measurement:
    if len(text) > _MEASURED_SIZE:
        return Measurement(1, options.max_width)
    widest = max((Text.from_ansi(row).cell_len for row in text.split("\n")), default=1)
    return Measurement(1, max(1, widest))


class Rows:
    """Converts a row only when it is new."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, int], list[Segment]] = {}

    def segments(self, text: str, console: Console, options: ConsoleOptions) -> list[Segment]:
        width = options.max_width
        # Code is not wrapped, and a panel would cut it off.
        folding = options.update(height=None, overflow="fold", no_wrap=False, justify="default")
        earlier, known = self._known, {}
        segments: list[Segment] = []
        for row in text.split("\n")[:-1]:
            converted = earlier.get((row, width)) or _segments_of(row, console, folding)
            known[row, width] = converted
            segments += converted
        self._known = known
        return segments


def _segments_of(row: str, console: Console, options: ConsoleOptions) -> list[Segment]:
    return list(console.render(Text.from_ansi(row), options))
