"""The findings of `mdstream check`, for tests."""

import json
import subprocess
import tempfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ._input import Data, Encoder

Dialect = Literal["chat", "gfm", "commonmark"]


@dataclass(frozen=True)
class Finding:
    """Something wrong with an answer itself, such as a fence that is never closed."""

    rule: str
    line: int
    """Counts from 1 in the answer's markdown."""
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message} ({self.rule})"


def check(
    answer: Data, *, allow: Collection[str] = (), dialect: Dialect = "chat", format: str | None = None
) -> list[Finding]:
    """The findings on an answer or a provider's response, less those of the rules in `allow`."""
    kind, encoded = Encoder().encode(answer)
    source = format or ("markdown" if kind == "text" else "auto")
    rules = [allow] if isinstance(allow, str) else allow
    flags = [f"--dialect={dialect}", f"--from={source}", *(f"--allow={rule}" for rule in rules)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "answer").write_bytes(encoded)
        arguments = [_command(), "check", "--format=json", *flags, "answer"]
        run = subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if not run.stdout:
        raise ValueError(run.stderr.strip())
    reports = json.loads(run.stdout)["answers"]
    if problems := [report["problem"] for report in reports if "problem" in report]:
        raise ValueError("\n".join(problems))
    return [Finding(item["rule"], item["line"], item["message"]) for report in reports for item in report["findings"]]


def assert_clean(
    answer: Data, *, allow: Collection[str] = (), dialect: Dialect = "chat", format: str | None = None
) -> None:
    """Fails a test with a line for each finding."""
    __tracebackhide__ = True
    findings = check(answer, allow=allow, dialect=dialect, format=format)
    if findings:
        raise AssertionError("\n".join(str(finding) for finding in findings))


def _command() -> str:
    """The one that came in this wheel, whether or not its environment is active."""
    # Importing this takes longer than importing all the rest.
    from importlib import metadata

    for file in metadata.files("streammarkdown") or []:
        if file.name == "mdstream" and Path(str(file.locate())).is_file():
            return str(file.locate())
    # `pip install --target` puts it elsewhere than it records.
    return str(Path(__file__).parent.parent / "bin" / "mdstream")
