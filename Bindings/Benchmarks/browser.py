"""The cost of a delta in Chromium, as a block grows and beside markdown-it."""

from pathlib import Path

from playwright.sync_api import Page

from site_server import POLICY, chromium, site
from workload import BLOCKS, SECTION, deltas, repeated

MARKDOWN_IT = Path("/usr/share/javascript/markdown-it")
RUN_COUNT = 3
MEASURED_SIZE = 480


def least(page: Page, function: str, block: tuple[str, str], size: int, lays_out: bool = True) -> float:
    opening, unit = block
    arguments = [repeated(opening, unit, size), deltas(repeated("", unit, MEASURED_SIZE)), lays_out]
    return min(float(page.evaluate(f"a => {function}(...a)", arguments)) for _ in range(RUN_COUNT))


def row(page: Page, name: str, block: tuple[str, str]) -> str:
    cells = [name]
    for lays_out in [False, True]:
        short, long = (least(page, "timeElement", block, size, lays_out) for size in [3000, 300_000])
        cells.append(f"{short:.0f} → {long:.0f} µs ({long / short:.1f})")
    ours, theirs = (least(page, function, block, 30_000) for function in ["timeElement", "timeMarkdownIt"])
    cells.append(f"{ours:.0f} and {theirs:.0f} µs ({theirs / ours:.1f})")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    with site(Path(__file__).parent, MARKDOWN_IT, policy=POLICY) as address, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{address}/bench.html")
        # The browser compiles WebAssembly well only once it has run.
        page.evaluate("a => timeElement(...a)", ["", deltas(SECTION * 100), False])
        print("| Text | 3 → 300 KB, script alone | With layout | At 30 KB, beside markdown-it |\n|---|---|---|---|")
        for name, block in {"mixed answer": ("", SECTION), **BLOCKS}.items():
            print(row(page, name, block), flush=True)


main()
