"""The wheel's streams, beside the command."""

import copy
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import streammarkdown
from streammarkdown import Form, Options, Status, Stream, StreamWarning

from corpus import CORPUS, MARKDOWN, ROOT, WHOLE, Result, command, name_of, pieces

CUTS = [1, 3, 7, 64, WHOLE]


def streamed(source: bytes, size: int, stream: Stream) -> Result:
    output = "".join(stream.feed(piece) for piece in pieces(source, size)) + stream.finish()
    return Result(output, stream.status)


def applied(patches: str) -> str:
    blocks: dict[int, bytes] = {}
    count = 0
    for line in patches.split("\n")[:-1]:
        patch = json.loads(line)
        count = patch["count"]
        for entry in patch["blocks"]:
            kept = blocks.get(entry["index"], b"")[: entry.get("keep", 0)]
            blocks[entry["index"]] = kept + entry["html"].encode()
    return b"".join(blocks[index] for index in range(count)).decode()


@pytest.mark.parametrize("path", CORPUS, ids=name_of)
def test_every_cut_gives_the_commands_output(path: Path) -> None:
    source = path.read_bytes()
    forms: list[Form] = ["html", "plain", "ansi", "markdown", "tree"]
    for form in forms:
        for size in CUTS:
            assert streamed(source, size, Stream(form)) == command(source, f"--to={form}"), (form, size)


@pytest.mark.parametrize("path", CORPUS, ids=name_of)
def test_updates_are_the_commands(path: Path) -> None:
    source = path.read_bytes()
    assert streamed(source, WHOLE, Stream("edits")) == command(source, "--to=edits")
    patches = command(source, "--to=patches")
    assert streamed(source, WHOLE, Stream("patches")) == patches
    for size in CUTS:
        assert applied(streamed(source, size, Stream("patches")).output) == applied(patches.output), size


# The command counts the half of a character that it holds back as received, and a decoder does not report it.
@pytest.mark.parametrize("path", [path for path in MARKDOWN if path.read_bytes().isascii()], ids=name_of)
def test_each_frame_is_the_commands(path: Path) -> None:
    source = path.read_bytes()
    forms: list[Form] = ["patches", "edits"]
    for form in forms:
        for size in [1, 7]:
            expected = command(source, f"--to={form}", "--from=markdown", f"--chunk={size}")
            assert streamed(source, size, Stream(form, format="markdown")) == expected, (form, size)


@pytest.mark.parametrize(
    ("form", "options", "flag"),
    [
        ("html", {"dialect": "gfm"}, "--dialect=gfm"),
        ("html", {"unsafe": True}, "--unsafe"),
        ("html", {"highlight": False}, "--no-highlight"),
        ("html", {"diagrams": "draw"}, "--diagrams=draw"),
        ("html", {"format": "markdown"}, "--from=markdown"),
        ("plain", {"text_at": "/response"}, "--text-at=/response"),
        ("plain", {"reasoning": "show"}, "--reasoning=show"),
        ("plain", {"width": 30}, "--width=30"),
        ("edits", {"tools": "full"}, "--tools=full"),
        ("ansi", {"math": "tex"}, "--math=tex"),
        ("ansi", {"theme": "ascii"}, "--theme=ascii"),
        ("ansi", {"colors": "none"}, "--color=never"),
        ("plain", {"join_lines": True}, "--join-lines"),
        ("code", {"block": "last"}, "--block=last"),
    ],
)
def test_an_option_does_what_its_flag_does(form: Form, options: Options, flag: str) -> None:
    for path in CORPUS:
        source = path.read_bytes()
        assert streamed(source, WHOLE, Stream(form, **options)) == command(source, f"--to={form}", flag), path


def test_the_keywords_and_the_attributes_are_those_of_the_table() -> None:
    sections = (ROOT / "docs/options.md").read_text().split("\n## ")[1:]
    everywhere, output, pacing = (set(re.findall(r"^\| `([a-z-]+)`", text, re.MULTILINE)) for text in sections[:3])
    keywords = {"from" if name == "format" else name.replace("_", "-") for name in Options.__annotations__}
    assert keywords | {"to"} == everywhere | output
    declarations = re.findall(r'OPTIONS = "(.*?)"', (ROOT / "Bindings/Web/src/options.js").read_text())
    assert set(re.findall(r"[a-z-]+", " ".join(declarations))) == everywhere | pacing


def test_a_host_chooses_its_addresses() -> None:
    text = "[a](https://a.example) [b](https://b.example) ![c](https://c.example/c.png)"
    html = streammarkdown.render(text, link_hosts=["a.example"], image_origins=["https://c.example"])
    assert re.findall(r'(?:href|src)="(.*?)"', html) == ["https://a.example", "https://c.example/c.png"]


def test_a_fault_is_a_warning_and_keeps_the_text() -> None:
    source = (ROOT / "Corpus/interruptions/server-error.sse").read_bytes()
    with pytest.warns(StreamWarning, match="the server reported an error"):
        assert streammarkdown.render(source, to="plain") == command(source).output


def test_a_token_limit_is_a_notice() -> None:
    stream = Stream()
    streamed((ROOT / "Corpus/interruptions/token-limit.sse").read_bytes(), 5, stream)
    assert stream.status == Status.OK
    assert stream.message == "the answer was cut short by the token limit"


def test_misuse_is_explained() -> None:
    with pytest.raises(ValueError, match="'theme' needs the form ansi, plain or live, not html"):
        Stream(theme="dark")
    with pytest.raises(ValueError, match=r"'to' takes ansi, .* or code, not 'pdf'"):
        Stream("pdf")  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="there is no option 'colour'"):
        Stream(colour="16")  # type: ignore[call-arg]
    with pytest.raises(ValueError, match="theme: version: must be 1"):
        Stream(theme="{}")
    with pytest.raises(TypeError, match="not int"):
        Stream().feed(3)  # type: ignore[arg-type]
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(Stream())
    ended = Stream()
    ended.finish()
    with pytest.raises(ValueError, match="has ended"):
        ended.feed("more")


def test_one_stream_takes_calls_from_many_threads() -> None:
    stream = Stream("plain")
    with ThreadPoolExecutor(4) as pool:
        output = "".join(pool.map(stream.feed, ["- item\n"] * 2000)) + stream.finish()
    assert output.count("item") == 2000


def test_the_tag_is_what_the_library_needs() -> None:
    (wheel,) = ROOT.glob(".build/dist/*.whl")
    report = subprocess.check_output([sys.executable, "-m", "auditwheel", "show", wheel], text=True)
    assert re.findall(r'platform\s+tag:\s+"(\w+)"', report) == [wheel.stem.split("-")[-1]]
