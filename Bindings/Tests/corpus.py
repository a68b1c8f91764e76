"""The corpus, and what the command makes of it."""

import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORPUS = sorted(path for path in ROOT.glob("Corpus/*/*") if path.suffix != ".expected")
MARKDOWN = [path for path in CORPUS if path.suffix == ".md"]
# The one that the wheel has installed.
COMMAND = Path(sys.executable).with_name("mdstream")
WHOLE = 1 << 16

assert len(MARKDOWN) > 50


@dataclass(frozen=True)
class Result:
    output: str
    status: int


@cache
def command(source: bytes, *flags: str) -> Result:
    """What the command writes when the source comes through a pipe, in one read."""
    reading, writing = os.pipe()
    assert len(source) <= WHOLE
    os.write(writing, source)
    os.close(writing)
    # Without a terminal or an environment, nothing but the flags decides the output.
    run = subprocess.run([COMMAND, *flags], stdin=reading, capture_output=True, env={}, start_new_session=True)
    os.close(reading)
    return Result(run.stdout.decode(), run.returncode)


def pieces(source: bytes, size: int) -> list[bytes]:
    return [source[start : start + size] for start in range(0, len(source), size)]


def name_of(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"
