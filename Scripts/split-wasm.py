"""Usage: split-wasm.py FOLDER CORE PART...

Cuts FOLDER/whole.linked into CORE.wasm and a file for each part. The parts share the core's memory and functions, so
no code is sent twice. Each NAME.linked is the same program, linked with only the exports of the core and of NAME.
"""

import hashlib
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

FEATURES = [
    f"--enable-{name}"
    for name in ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals", "reference-types"]
]
CALL = re.compile(r"\(call \$(\S+)")
NAME_OR_DATA = re.compile(r"(?<= )\$([^\s()]+)|\(data .*")
WORD = re.compile(r"[^\s()]+")
PHRASE_LENGTH = 6
# A phrase that so many functions have is near in any order.
COMMON_COUNT = 60
# In words, of which each is about a byte.
RECENT_SIZE = 14_000


def run(tool: str, *arguments: str | Path) -> str:
    return subprocess.run([tool, *FEATURES, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


class Module:
    """A module in the text format, as far as it is needed here."""

    def __init__(self, path: Path) -> None:
        text = run("wasm-dis", path)
        self.head, *bodies = re.split(r"^(?= \(func )", text[: text.rindex("\n )\n") + 4], flags=re.MULTILINE)
        self.bodies = {body.split(maxsplit=2)[1][1:]: body for body in bodies}
        self.exports: dict[str, str] = dict(re.findall(r'^ \(export "(.*)" \(func \$(.*)\)\)', self.head, re.MULTILINE))
        (elements,) = re.findall(r"^ \(elem \(i32.const 1\) (.*)\)$", self.head, re.MULTILINE)
        self.table: list[str] = [name[1:] for name in elements.split()]

    def called_from(self, roots: Iterable[str]) -> set[str]:
        found: set[str] = set()
        waiting = list(roots)
        while waiting:
            name = waiting.pop()
            if name in self.bodies and name not in found:
                found.add(name)
                waiting += CALL.findall(self.bodies[name])
        return found

    def text_in_order(self, names: list[str]) -> str:
        return self.head + "".join(self.bodies[name] for name in names) + ")\n"


def by_likeness(bodies: dict[str, str]) -> list[str]:
    """gzip sees 32 KB at a time, so each function follows those with which it shares the most."""
    words = {name: WORD.findall(body) for name, body in bodies.items()}
    phrases = {
        name: set(map(hash, zip(*(text[start:] for start in range(PHRASE_LENGTH)), strict=False)))
        for name, text in words.items()
    }
    users = defaultdict(list)
    for name in bodies:
        for phrase in phrases[name]:
            users[phrase].append(name)
    shared_counts = dict.fromkeys(sorted(bodies), 0)
    recent: Counter[int] = Counter()

    def count(name: str, step: int) -> None:
        for phrase in phrases[name]:
            was_recent = recent[phrase] > 0
            recent[phrase] += step
            if was_recent != (recent[phrase] > 0) and len(users[phrase]) < COMMON_COUNT:
                for user in filter(shared_counts.__contains__, users[phrase]):
                    shared_counts[user] += step

    order: list[str] = []
    oldest = recent_size = 0
    while shared_counts:
        best = max(shared_counts, key=lambda name: shared_counts[name] / (len(words[name]) + 40))
        del shared_counts[best]
        order.append(best)
        count(best, 1)
        recent_size += len(words[best])
        while recent_size > RECENT_SIZE and order[oldest] != best:
            count(order[oldest], -1)
            recent_size -= len(words[order[oldest]])
            oldest += 1
    return order


def needed_by(part: Module, linked: Module, optimised: Module) -> set[str]:
    """Only the linker knows whose pointer a slot of the table is. Optimising changes names, and leaves the slots."""
    pointed_at = set(part.table)
    slots = [after for before, after in zip(linked.table, optimised.table, strict=True) if before in pointed_at]
    return optimised.called_from([*slots, *(optimised.exports[name] for name in part.exports)])


def split(whole: Path, own: dict[str, set[str]]) -> None:
    """Takes each part's functions out of the file."""
    # A part that a cache has kept from another build then fails to link, and does not run.
    build = hashlib.sha256(whole.read_bytes()).hexdigest()[:6]
    for part, functions in own.items():
        names = whole.with_name(f"{part}.names")
        names.write_text("".join(f"{name}\n" for name in functions))
        naming = [f"--import-namespace={build}", f"--placeholder-namespace={build}", f"--export-prefix={part[0]}"]
        output = whole.with_name(f"{part}.wasm")
        run("wasm-split", "-g", whole, f"--split-funcs=@{names}", *naming, "-o1", whole, "-o2", output)


def main(folder: Path, core: str, parts: list[str]) -> None:
    work = folder / "optimised.wasm.tmp"
    passes = ["--low-memory-unused", "--zero-filled-memory", "-Oz", "--flatten", "--rereloop", "-Oz", "-Oz"]
    run("wasm-opt", "-g", *passes, folder / "whole.linked", "-o", work)
    linked, optimised = Module(folder / "whole.linked"), Module(work)
    needs = {name: needed_by(Module(folder / f"{name}.linked"), linked, optimised) for name in [core, *parts]}
    own = {part: needs[part].difference(*(needs[name] for name in needs if name != part)) for part in parts}
    rest = set(optimised.bodies).difference(*own.values())
    groups = [{name: optimised.bodies[name] for name in group} for group in [rest, *own.values()]]
    order = [name for group in groups for name in by_likeness(group)]
    # The functions that the files share are imported by name.
    numbers = {name: f"$f{number:x}" for number, name in enumerate(order)}
    text = folder / "ordered.wat"
    text.write_text(NAME_OR_DATA.sub(lambda found: numbers.get(found[1], found[0]), optimised.text_in_order(order)))
    run("wasm-as", "-g", text, "-o", work)
    text.unlink()
    split(work, {part: {numbers[name][1:] for name in own[part]} for part in parts})
    work.rename(folder / f"{core}.wasm")
    for path in (folder / f"{name}.wasm" for name in needs):
        run("wasm-opt", "--strip-debug", "--generate-stack-ir", "--optimize-stack-ir", path, "-o", path)


main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:])
