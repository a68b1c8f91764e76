"""Keyword arguments, and how the library spells them."""

from collections.abc import Sequence
from typing import Literal, TypedDict

Form = Literal["html", "plain", "ansi", "live", "markdown", "tree", "patches", "edits", "code"]


class Options(TypedDict, total=False):
    """The command's options. Of several values, the first is the default."""

    format: str
    """The command's --from: "auto", "markdown" or a provider's name. By default a str is markdown."""
    text_at: str
    first_turn: bool
    dialect: Literal["chat", "gfm", "commonmark"]
    join_lines: bool
    reasoning: Literal["hide", "show", "fold"]
    tools: Literal["line", "full", "hide"]
    math: Literal["unicode", "tex"]
    diagrams: Literal["auto", "draw", "source"]
    highlight: bool
    link_hosts: Sequence[str]
    image_origins: Sequence[str]
    block: int | str
    standalone: bool
    unsafe: bool
    width: int | None
    max_width: int | None
    colors: Literal["16", "256", "truecolor", "none"]
    hyperlinks: bool
    theme: str
    """A theme's name, or the JSON of a theme file."""
    chunk: int


def spell(keyword: str, value: object) -> tuple[bytes, bytes]:
    """The name and the value that smd_set takes."""
    name = "from" if keyword == "format" else keyword.replace("_", "-")
    if isinstance(value, bool):
        text = "on" if value else "off"
    elif isinstance(value, list | tuple | set | frozenset):
        text = " ".join(value)
    else:
        text = str(value)
    if "\0" in text:
        raise ValueError(f"'{keyword}' must not hold a null character")
    return name.encode(), text.encode()
