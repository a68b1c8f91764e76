"""Answers of any length."""

DELTA_SIZE = 4

# What opens each kind of block, and what it repeats.
BLOCKS = {
    "Paragraph": ("", "The water should be **just off** the boil, and the pot warm. "),
    "List": ("", "- Warm the pot, then add `2 g` of leaves for each **cup**\n"),
    "Table": ("| Tea | Water | Minutes |\n|---|---|--:|\n", "| Green, from the hills | *about* 80 degrees | 2 |\n"),
    "Fence": ("```python\n", 'minutes = 2 if tea == "green" else 4  # roughly\n'),
    "Quote": ("", "> The water should be **just off** the boil, and the pot warm.\n>\n"),
}

SECTION = """## Green tea

The water should be **just off** the boil, and the pot warm. Most people steep it for too long, and then blame the
leaves. See [the table](https://tea.example/green) for *other* kinds.

1. Warm the pot.
2. Add `2 g` of leaves for each cup, and pour.

| Tea | Water | Minutes |
|---|---|--:|
| Green | 80 degrees | 2 |
| Black | boiling | 4 |

```python
def minutes(tea):
    return 2 if tea == "green" else 4  # roughly
```

"""

# A finished message of 3 KB.
MESSAGE = (
    SECTION * 6
    + "$$t = \\frac{m c \\Delta T}{P}$$\n\n"
    + "```mermaid\nflowchart LR\n  A[Boil] --> B{Green?} --> C[Cool] --> D[Steep]\n```\n\n"
)


def repeated(opening: str, unit: str, size: int) -> str:
    return opening + unit * (size // len(unit))


def deltas(text: str, size: int = DELTA_SIZE) -> list[str]:
    return [text[start : start + size] for start in range(0, len(text), size)]
