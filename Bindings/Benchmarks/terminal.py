"""The CPU time of painting an answer live, beside that of rich."""

import os
import subprocess
import termios
import time
from collections.abc import Callable
from typing import TextIO

import streammarkdown
from rich.console import Console
from rich.live import Live
from rich.markdown import Markdown

from workload import SECTION, deltas, repeated

COLUMNS = 100
ROWS = 40
DELTAS = deltas(repeated("", SECTION, 6200))
# A model that writes 50 tokens a second sends so many between two of rich's four default refreshes a second.
DELTAS_PER_REFRESH = 12


def paint(terminal: TextIO) -> None:
    streammarkdown.live(DELTAS, file=terminal)


def paint_with_rich(terminal: TextIO, deltas_per_refresh: int) -> None:
    text = ""
    with Live(console=Console(file=terminal, width=COLUMNS, height=ROWS), auto_refresh=False) as live:
        for index, delta in enumerate(DELTAS):
            text += delta
            live.update(Markdown(text), refresh=index % deltas_per_refresh == 0)


def least_seconds(work: Callable[[TextIO], None], run_count: int) -> float:
    far_end, near_end = os.openpty()
    termios.tcsetwinsize(near_end, (ROWS, COLUMNS))
    times = []
    # Another process empties the terminal, so that its time is not counted.
    drain = subprocess.Popen(["cat"], stdin=far_end, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with drain, os.fdopen(near_end, "w", encoding="utf-8") as terminal:
        for _ in range(run_count):
            start = time.process_time()
            work(terminal)
            times.append(time.process_time() - start)
    os.close(far_end)
    return min(times)


def main() -> None:
    os.environ["TERM"] = "xterm-256color"
    ours = least_seconds(paint, 5)
    print(f"live, {len(DELTAS)} deltas, a frame for each: {ours * 1000:.1f} ms")
    usual = least_seconds(lambda terminal: paint_with_rich(terminal, DELTAS_PER_REFRESH), 2)
    print(f"rich, a frame for {DELTAS_PER_REFRESH} deltas: {usual * 1000:.0f} ms, {usual / ours:.0f} times as much")
    each = least_seconds(lambda terminal: paint_with_rich(terminal, 1), 1)
    print(f"rich, a frame for each: {each * 1000:.0f} ms, {each / ours:.0f} times as much")


main()
