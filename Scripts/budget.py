"""Counts the instructions that each form of output takes for a byte of an answer, and compares them with the record.

Valgrind's counts do not depend on the machine's load, so they show a loss that timings would hide.
"""

import argparse
import contextlib
import hashlib
import json
import os
import pty
import re
import subprocess
import sys
import tempfile
import termios
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

ANSWERS = Path("Corpus/answers")
RECORD = Path("Scripts/budget.json")
TOLERANCE = 0.02
# With this much text, the tables that are built once weigh little.
TEXT_SIZE = 150_000
DELTA_SIZE = 4
STYLED = ("--to", "ansi", "--color", "always", "--width", "80")
IN_DELTAS = ("--chunk", str(DELTA_SIZE))


@dataclass(frozen=True)
class Work:
    arguments: tuple[str, ...]
    source: Literal["pipe", "file", "events"] = "pipe"
    is_on_terminal: bool = False


FORMS = {
    "whole": Work(STYLED),
    "plain": Work(("--to", "plain")),
    "html": Work(("--to", "html")),
    "markdown": Work(("--to", "markdown")),
    "code": Work(("--to", "code")),
    "tree": Work(("--to", "tree")),
    "file": Work(STYLED, source="file"),
    "sse": Work(STYLED, source="events"),
    "live": Work(("--reveal", "off", *IN_DELTAS), is_on_terminal=True),
    "patches": Work(("--to", "patches", *IN_DELTAS)),
    "edits": Work(("--to", "edits", *IN_DELTAS)),
}
PEERS = {
    "cmark-gfm": Work(("-e", "table", "-e", "strikethrough", "-e", "autolink", "-e", "tasklist")),
    "lowdown": Work(("-tterm",)),
}


def workload() -> str:
    answers = "".join(path.read_text(encoding="utf-8") + "\n" for path in sorted(ANSWERS.glob("*.md")))
    # A late definition is the dearest case for a file.
    return answers * (TEXT_SIZE // len(answers.encode())) + "See [the notes].\n\n[the notes]: https://notes.example\n"


def as_events(text: str) -> str:
    def event(delta: dict[str, str], reason: str | None) -> str:
        choice = {"index": 0, "delta": delta, "finish_reason": reason}
        chunk = {"id": "budget", "object": "chat.completion.chunk", "created": 0, "model": "m", "choices": [choice]}
        return f"data: {json.dumps(chunk, ensure_ascii=False, separators=(',', ':'))}\n\n"

    deltas = (event({"content": text[start : start + DELTA_SIZE]}, None) for start in range(0, len(text), DELTA_SIZE))
    return "".join(deltas) + event({}, "stop") + "data: [DONE]\n\n"


def count_instructions(program: str, work: Work, text: str) -> int:
    reader, writer = pty.openpty() if work.is_on_terminal else os.pipe()
    if work.is_on_terminal:
        termios.tcsetwinsize(writer, (40, 100))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "answer")
        counts = Path(folder, "counts")
        source.write_text(as_events(text) if work.source == "events" else text, encoding="utf-8")
        command = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}"]
        command += [f"--log-file={folder}/log", program, *work.arguments]
        if work.source == "file":
            command.append(str(source))
        # No settings of the user's may count, and no random order of a dictionary.
        environment = {"PATH": os.environ["PATH"], "HOME": folder, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        environment["SWIFT_DETERMINISTIC_HASHING"] = "1"
        with subprocess.Popen(["cat", source], stdout=subprocess.PIPE) as feeder:
            process = subprocess.Popen(command, stdin=feeder.stdout, stdout=writer, env=environment)
            os.close(writer)
            # A terminal reports its end as an error.
            with open(reader, "rb") as output, contextlib.suppress(OSError):
                output.read()
        if process.wait() != 0:
            sys.exit(f"{program} {' '.join(work.arguments)} has failed with status {process.returncode}")
        return int(re.findall(r"^summary: (\d+)", counts.read_text(), re.MULTILINE)[0])


def cost_per_byte(program: str, work: Work, text: str) -> float:
    start_up = count_instructions(program, work, "```\na\n```\n")
    return round((count_instructions(program, work, text) - start_up) / len(text.encode()), 1)


def report(figures: dict[str, float], recorded: dict[str, float]) -> None:
    print(f"{'Instructions a byte':<20}{'now':>9}{'recorded':>10}")
    for name, figure in figures.items():
        comparison = f"{recorded[name]:>10.1f}{figure / recorded[name] - 1:>+8.1%}" if name in recorded else ""
        print(f"{name:<20}{figure:>9.1f}{comparison}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mdstream", help="a release build")
    parser.add_argument("--record", action="store_true", help="record each figure that is lower, or new")
    options = parser.parse_args()

    text = workload()
    digest = hashlib.sha256(text.encode()).hexdigest()
    record = json.loads(RECORD.read_text())
    recorded: dict[str, float] = record["figures"] if record["text"] == digest else {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = {name: pool.submit(cost_per_byte, options.mdstream, work, text) for name, work in FORMS.items()}
        runs |= {name: pool.submit(cost_per_byte, name, work, text) for name, work in PEERS.items()}
    figures = {name: run.result() for name, run in runs.items()}
    report(figures, recorded)

    if options.record:
        recorded = {name: min(figures[name], recorded.get(name, figures[name])) for name in FORMS}
        RECORD.write_text(json.dumps({"text": digest, "figures": recorded}, indent=2) + "\n")
    if not FORMS.keys() <= recorded.keys():
        sys.exit(f"{ANSWERS} or the forms have changed. Run `make record-budget` with no change to the sources.")
    dearer = [name for name in FORMS if figures[name] > recorded[name] * (1 + TOLERANCE)]
    if dearer:
        sys.exit(f"More than {TOLERANCE:.0%} over {RECORD}: {', '.join(dearer)}")
    if any(figures[name] < recorded[name] * (1 - TOLERANCE) for name in FORMS):
        print("Run `make record-budget` to keep the gain.")


if __name__ == "__main__":
    main()
