"""Usage: web-style.py SELECTOR [FILE...]

Prints the style sheet of a standalone page, fitted to live within SELECTOR in another's page, and then the files.
"""

import re
import sys
import textwrap
from pathlib import Path

PAGE_STYLE = Path("Sources/MDRender/HTML/HTMLPage+StyleSheet.swift")
DARK_RULE = re.compile(r"@media \(prefers-color-scheme: dark\) \{.*?\n\}\n", re.DOTALL)
COLOR = re.compile(r"(--[\w-]+): (#\w+)")


def page_style() -> str:
    _, literal, _ = PAGE_STYLE.read_text(encoding="utf-8").split('"""')
    if "\\" in literal:
        sys.exit(f"{PAGE_STYLE} is no longer a plain literal")
    return textwrap.dedent(literal).strip()


def following_color_scheme(style: str) -> str:
    """A light page stays light on a dark desktop, so the colours follow the page and not the media query."""
    dark = dict(COLOR.findall("".join(DARK_RULE.findall(style))))
    light = DARK_RULE.sub("", style).replace(":root { color-scheme: light dark; }\n", "")
    return COLOR.sub(lambda color: f"{color[1]}: light-dark({color[2]}, {dark[color[1]]})", light)


def scoped(style: str, selector: str) -> str:
    """Keeps rules such as `.alert-note` from styling the rest of the page."""
    within = re.sub(r"(^|, )\.(?=tok-|alert-|footnote-)", r"\1.answer .", style, flags=re.MULTILINE)
    return within.replace(".answer", selector)


print(scoped(following_color_scheme(page_style()), sys.argv[1]))
for name in sys.argv[2:]:
    print(Path(name).read_text(encoding="utf-8"), end="")
