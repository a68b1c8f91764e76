"""The CPU time of painting an answer live, beside that of rich."""

import os
import subprocess
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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


def frame_seconds(terminal: TextIO, *, uses_answer: bool) -> float:
    """The mean cost of a delta and its frame in rich's `Live`, after 30 KB."""
    text = repeated("", SECTION, 30_000)
    answer = streammarkdown.Answer()
    answer.feed(text)
    played = deltas(SECTION, 16)
    console = Console(file=terminal, width=COLUMNS, height=ROWS)
    with Live(answer if uses_answer else Markdown(text), console=console, auto_refresh=False) as live:
        start = time.process_time()
        for delta in played:
            text += delta
            answer.feed(delta)
            live.update(answer if uses_answer else Markdown(text), refresh=True)
        return (time.process_time() - start) / len(played)


def snapshot_seconds(size: int) -> float:
    answer = streammarkdown.Answer()
    answer.feed(repeated("", SECTION, size))
    answer.snapshot("html")
    played = deltas(SECTION * 5)
    start = time.process_time()
    for delta in played:
        answer.feed(delta)
        answer.snapshot("html")
    return (time.process_time() - start) / len(played)


@contextmanager
def open_terminal() -> Iterator[TextIO]:
    far_end, near_end = os.openpty()
    termios.tcsetwinsize(near_end, (ROWS, COLUMNS))
    # Another process empties the terminal, so that its time is not counted.
    drain = subprocess.Popen(["cat"], stdin=far_end, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with drain, os.fdopen(near_end, "w", encoding="utf-8") as terminal:
        yield terminal
    os.close(far_end)


def least_seconds(work: Callable[[TextIO], None], run_count: int) -> float:
    times = []
    with open_terminal() as terminal:
        for _ in range(run_count):
            start = time.process_time()
            work(terminal)
            times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    os.environ["TERM"] = "xterm-256color"
    with open_terminal() as terminal:
        answer, markdown = (min(frame_seconds(terminal, uses_answer=uses) for _ in range(2)) for uses in [True, False])
    print(
        f"a frame at 30 KB: Answer {answer * 1000:.1f} ms, Markdown {markdown * 1000:.0f} ms ({answer / markdown:.3f})"
    )
    costs = (f"{snapshot_seconds(size * 1000) * 1e6:.0f} µs at {size} KB" for size in [3, 30, 300])
    print(f"a delta and its snapshot of HTML: {', '.join(costs)}", flush=True)
    ours = least_seconds(paint, 5)
    print(f"live, {len(DELTAS)} deltas, a frame for each: {ours * 1000:.1f} ms")
    usual = least_seconds(lambda terminal: paint_with_rich(terminal, DELTAS_PER_REFRESH), 2)
    print(f"rich, a frame for {DELTAS_PER_REFRESH} deltas: {usual * 1000:.0f} ms, {usual / ours:.0f} times as much")


main()
