"""The browser's Unicode data, which the web component uses in place of Swift's tables."""

import json
import platform
import shutil
import subprocess
from pathlib import Path

from corpus import ROOT

UNASSIGNED = 29
# Full_Composition_Exclusion, which browsers lack.
UNUSED_BIT = 1 << 21
PRINT_TABLES = """
    const { category, properties, decomposition } = unicodeTables();
    const row = (_, scalar) => [category(scalar), Number(properties(scalar)), decomposition(scalar)];
    console.log(JSON.stringify(Array.from({ length: 0x20000 }, row)));"""


def test_it_has_the_forms_of_swifts_tables(tmp_path: Path) -> None:
    toolchain = Path(str(shutil.which("swiftc"))).resolve().parents[1]
    tables = toolchain / f"lib/swift/embedded/{platform.machine()}-unknown-linux-gnu/libswiftUnicodeDataTables.a"
    subprocess.run(["cc", Path(__file__).with_name("tables.c"), tables, "-o", tmp_path / "tables"], check=True)
    rows = (line.split(b" ") for line in subprocess.check_output([tmp_path / "tables"]).splitlines())
    swifts = [[int(category), int(bits) & ~UNUSED_BIT, parts.decode()] for _, category, bits, parts in rows]
    program = (ROOT / "Bindings/Web/src/unicode.js").read_text() + PRINT_TABLES
    nodes = json.loads(subprocess.check_output(["node", "--input-type=module"], input=program.encode()))
    assert nodes[0x378] == swifts[0x378] == [UNASSIGNED, 0, ""]
    # Each version of Unicode adds characters, and corrects the properties of a few.
    pairs = zip(swifts, nodes, strict=True)
    assert sum(left != right and UNASSIGNED not in (left[0], right[0]) for left, right in pairs) < 200
