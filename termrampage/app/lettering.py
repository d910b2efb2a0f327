"""Lays out text as labels."""

from collections.abc import Iterable
from functools import lru_cache
from textwrap import wrap

from termrampage.app import theme
from termrampage.color import Color
from termrampage.frame import Label
from termrampage.text import printable

Span = tuple[str, Color]


@lru_cache(64)
def centred(text: str, row: int, columns: int, ink: Color) -> tuple[Label, ...]:
    """Wrap text to the window, and centre each line from `row` down."""
    lines = wrap(printable(text), max(min(columns - 2, 100), 1))
    return tuple(
        Label(row + number, max((columns - len(line)) // 2 - 1, 0), f" {line} ", ink, theme.PAPER)
        for number, line in enumerate(lines)
    )


def in_a_row(spans: Iterable[Span], row: int, column: int) -> list[Label]:
    labels = []
    for text, ink in spans:
        if text:
            labels.append(Label(row, column, text, ink, theme.PAPER))
            column += len(text)
    return labels


def width_of(spans: Iterable[Span]) -> int:
    return sum(len(text) for text, _ in spans)


def meter(value: float, whole: float, width: int, ink: Color) -> list[Span]:
    """Draw a bar that is empty only at nothing."""
    filled = min(int(-(-value * width // whole)), width)
    return [("■" * filled, ink), ("·" * (width - filled), theme.BORDER)]


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
