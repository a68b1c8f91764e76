"""The CPU time of a delta in Chromium, as a block grows and beside markdown-it."""

from pathlib import Path

from playwright.sync_api import Page

from browsers import chromium
from site_server import POLICY, site
from workload import BLOCKS, MESSAGE, SECTION, deltas, repeated

MARKDOWN_IT = Path(".build/markdown-it")
RUN_COUNT = 2
COUNTED = {"ScriptDuration", "RecalcStyleDuration", "LayoutDuration"}

Block = tuple[str, str]


class Stopwatch:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._session = page.context.new_cdp_session(page)
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def microseconds(self, renderer: str, block: Block, size: int, *, is_in_page: bool = True) -> float:
        """The least mean over the deltas of some 400 bytes that follow `size` bytes."""
        opening, unit = block
        played = deltas(unit * max(1, 400 // len(unit)))
        runs = []
        for _ in range(RUN_COUNT):
            self._page.evaluate("a => prepare(...a)", [renderer, repeated(opening, unit, size), is_in_page])
            start = self._seconds()
            self._page.evaluate("deltas => play(deltas)", played)
            runs.append(self._seconds() - start)
        return min(runs) * 1e6 / len(played)

    def frame_milliseconds(self, message_count: int) -> float:
        """All of the main thread's time for a frame of 16 bytes, with painting, below so many finished messages."""
        played = deltas(SECTION * 3, 16)
        self._page.evaluate("a => prepareHistory(...a)", [MESSAGE, message_count])
        start = self._seconds({"TaskDuration"})
        self._page.evaluate("deltas => playFrames(deltas)", played)
        return (self._seconds({"TaskDuration"}) - start) * 1000 / len(played)

    def _seconds(self, counted: set[str] = COUNTED) -> float:
        metrics = self._session.send("Performance.getMetrics")["metrics"]
        return float(sum(metric["value"] for metric in metrics if metric["name"] in counted))


def row(stopwatch: Stopwatch, name: str, block: Block) -> str:
    cells = [name]
    for is_in_page in [False, True]:
        short = stopwatch.microseconds("element", block, 3000, is_in_page=is_in_page)
        long = stopwatch.microseconds("element", block, 300_000, is_in_page=is_in_page)
        cells.append(f"{short:,.0f} → {long:,.0f} ({long / short:.1f})")
    ours = stopwatch.microseconds("element", block, 30_000)
    theirs = stopwatch.microseconds("markdownIt", block, 30_000)
    cells.append(f"{ours:,.0f} against {theirs:,.0f} ({theirs / ours:.0f} times less)")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    with site(Path(__file__).parent, MARKDOWN_IT, policy=POLICY) as server, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{server.address}/bench.html")
        # The browser compiles WebAssembly well only once it has run.
        page.evaluate("prepare('element', '', false)")
        page.evaluate("deltas => play(deltas)", deltas(SECTION * 200))
        stopwatch = Stopwatch(page)
        runs = [(stopwatch.frame_milliseconds(0), stopwatch.frame_milliseconds(200)) for _ in range(3)]
        alone, below = (min(times) for times in zip(*runs, strict=True))
        print(f"A frame: {alone:.2f} ms alone, {below:.2f} ms below 200 messages ({below / alone:.2f})\n", flush=True)
        print("| µs for a delta | 3 → 300 KB, no layout | 3 → 300 KB, with layout | 30 KB, against markdown-it |")
        print("|---|---|---|---|")
        for name, block in {"Mixed answer": ("", SECTION), **BLOCKS}.items():
            print(row(stopwatch, name, block), flush=True)


main()
