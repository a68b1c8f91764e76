"""The C library, as `make dist` has packed it."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from corpus import CORPUS, ROOT, Result, command, name_of

PREFIX = Path(os.environ["INSTALLED"])
LIBRARY = PREFIX / "lib/libstreammarkdown.so"


def output_of(*arguments: str | Path) -> str:
    environment = {**os.environ, "PKG_CONFIG_PATH": str(PREFIX / "lib/pkgconfig")}
    return subprocess.check_output(arguments, env=environment, text=True)


def build(source: str, folder: Path) -> Path:
    program = folder / Path(source).stem
    flags = output_of("pkg-config", "--cflags", "--libs", "streammarkdown").split()
    warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
    output_of("cc", *warnings, "-pthread", ROOT / source, *flags, f"-Wl,-rpath,{LIBRARY.parent}", "-o", program)
    return program


@pytest.fixture(scope="module")
def example(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return build("Examples/C/render.c", tmp_path_factory.mktemp("c"))


@pytest.fixture(scope="module")
def exercise(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return build("Bindings/Tests/exercise.c", tmp_path_factory.mktemp("c"))


@pytest.mark.parametrize("path", CORPUS, ids=name_of)
def test_the_example_writes_what_the_command_does(example: Path, path: Path) -> None:
    source = path.read_bytes()
    run = subprocess.run([example, "to", "ansi", "width", "60"], input=source, capture_output=True)
    assert Result(run.stdout.decode(), run.returncode) == command(source, "--to=ansi", "--width=60")


def test_threads_agree_on_whole_and_damaged_input(exercise: Path) -> None:
    subprocess.run([exercise, *CORPUS], check=True)


def test_nothing_leaks(exercise: Path) -> None:
    one_of_each_folder = {path.parent: path for path in CORPUS}.values()
    # What is set up once and kept through a pointer into its middle counts as "possibly lost".
    leaks = ["--leak-check=full", "--show-leak-kinds=definite,indirect", "--errors-for-leak-kinds=definite,indirect"]
    # Swift's switches on an enum also read the bytes that the case leaves unset.
    valgrind = ["valgrind", "--quiet", "--error-exitcode=1", "--undef-value-errors=no", *leaks]
    subprocess.run([*valgrind, exercise, *one_of_each_folder], check=True)


def test_it_exports_what_the_header_declares() -> None:
    header = (PREFIX / "include/streammarkdown.h").read_text()
    exported = output_of("nm", "--dynamic", "--defined-only", "--just-symbols", LIBRARY).split()
    assert set(exported) == set(re.findall(r"(smd_\w+)\(", header))


def test_it_needs_only_glibc() -> None:
    needed = re.findall(r"NEEDED +(libc|libm|ld|\S+)[.-]", output_of("objdump", "-p", LIBRARY))
    assert set(needed) == {"libc", "libm", "ld"}
