"""HTML with its styles, for a notebook or any page."""

from functools import cache
from pathlib import Path


@cache
def style_sheet() -> str:
    """The CSS for HTML within an element of the class `streammarkdown`."""
    return Path(__file__).with_name("style.css").read_text(encoding="utf-8")


def styled(html: str) -> str:
    # The other classes keep a notebook's MathJax from reading two prices as a formula.
    return f'<style>{style_sheet()}</style><div class="streammarkdown mathjax_ignore tex2jax_ignore">{html}</div>'


class HTML(str):
    """A string that a notebook shows as a page would."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return styled(self)
