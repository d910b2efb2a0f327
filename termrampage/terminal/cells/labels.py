"""Labels to cells: one cell a character, whatever the text and whatever the terminal."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from msgspec.structs import replace

from termrampage.color import Color
from termrampage.frame import SUBJECT_SHIFT, Label, Subject
from termrampage.terminal.cells.arrays import (
    GLYPH,
    INK,
    NO_INK,
    PAPER,
    PLAIN,
    REVERSE,
    Cells,
    Indices,
    Mask,
)
from termrampage.terminal.cells.glyphs import GLYPH_COUNT
from termrampage.terminal.cells.palettes import BLACK, BRIGHT, DARK_GREY, GREY, WHITE, quantizer
from termrampage.terminal.profile import Profile
from termrampage.text import printable

# Stand-ins, best first. CP437 has a heart, arrows and a note, but on the bytes of control codes.
STAND_INS = {
    "♥": "+",
    "■█▓▀▄": "█#",
    "▒": ":",
    "░·": ".",
    "•∙": "∙*",
    "►▶›→»": ">",
    "◄◀‹←«": "<",
    "↑▲": "^",
    "↓▼": "v",
    "♪♫~": "~*",
    "─═–—_": "-",
    "│║": "|",
    "┌┐└┘├┤┬┴┼╔╗╚╝": "+",
    "×": "x",
    "…": ".",
    "‘’": "'",  # noqa: RUF001
    "“”": '"',
}
_MENU_CHARACTERS = 160  # More than two status lines, or a few tags.


class LabelLayer:
    """Writes labels over pictures, and lays them out again only when they change."""

    def __init__(self, profile: Profile, columns: int, rows: int) -> None:
        self._part_of = lru_cache(maxsize=64)(partial(_part_of, profile, columns, rows))
        self.covered: Indices = np.empty(0, np.intp)
        self._left_over = np.zeros(rows * columns, np.bool_)  # Old text that may still show.
        self._lay_out(())

    def write(self, cells: Cells, labels: Sequence[Label]) -> None:
        if tuple(labels) != self._labels:
            self._lay_out(tuple(labels))
        if self._labels:
            cells.put(self._places, self._numbers)

    def urgent(self) -> Indices:
        """List the cells that text is on, or has yet to leave."""
        return np.concatenate([self.covered, self._left_over.nonzero()[0]])

    def note_replaced(self, cells: Mask | slice) -> None:
        self._left_over[cells] = False

    def _lay_out(self, labels: tuple[Label, ...]) -> None:
        """Join each label's part, in order, so that `put` leaves the later of two on top."""
        parts = list(map(self._part_of, labels))
        self._labels, self._left_over[self.covered] = labels, True
        self._places = np.frombuffer(b"".join([it for it, _ in parts]), np.intp)
        self._numbers = np.frombuffer(b"".join([it for _, it in parts]), np.uint16)
        self.covered = self._places[GLYPH::3]


def _part_of(profile: Profile, columns: int, rows: int, label: Label) -> tuple[bytes, bytes]:
    """Return two (characters, 3) arrays: where a label goes in flat Cells, and what goes there."""
    row, column, text, ink, paper, strong = label
    first, last = max(-column, 0), min(len(text), columns - column)
    if first >= last or not 0 <= row < rows:
        return b"", b""
    start, plane = row * columns + column, rows * columns
    places = np.arange(start + first, start + last)[:, None] + (0, plane, 2 * plane)
    return places.tobytes(), _to_cells(profile, text[first:last], ink, paper, strong).T.tobytes()


@lru_cache(maxsize=128)
def _to_cells(profile: Profile, text: str, ink: Color, paper: Color, strong: bool) -> Cells:
    cells = np.empty((3, len(text)), np.uint16)
    if strong:  # Ending an attribute may also shift out of the line characters.
        profile = replace(profile, lines="ascii") if profile.lines == "dec" else profile
    composed = unicodedata.normalize("NFC", printable(text)).ljust(len(text))[: len(text)]
    cells[GLYPH] = [ord(_fit(character, profile)) for character in composed]
    cells[INK], cells[PAPER] = _pen(profile, ink, paper, strong)
    return cells


def changes_much(old: Sequence[Label], new: Sequence[Label]) -> bool:
    """Whether as much text comes or goes as a menu has."""
    return sum(len(label.text) for label in set(old) ^ set(new)) >= _MENU_CHARACTERS


def _pen(profile: Profile, ink: Color, paper: Color, strong: bool) -> tuple[int, int]:
    if profile.color == "none":
        return NO_INK, REVERSE if strong and profile.attributes else PLAIN
    pixels = np.array([ink, paper], np.uint32) | np.uint32(Subject.SIGN << SUBJECT_SHIFT)
    ink, paper = quantizer(profile.color)(pixels).tolist()
    if profile.dim_paper:
        paper %= BRIGHT
    if profile.color == "16" and ink == paper and pixels[0] != pixels[1]:
        ink = DARK_GREY if paper == BLACK else BLACK if paper >= GREY else WHITE
    return ink, paper


@lru_cache(maxsize=1024)
def _fit(character: str, profile: Profile) -> str:
    """Return the character, or the nearest one that fills one cell on this terminal."""
    stand_ins = "".join(others for these, others in STAND_INS.items() if character in these)
    unaccented = unicodedata.normalize("NFKD", character)[0]
    return next(
        choice
        for choice in character + stand_ins + unaccented + "?"
        if _fills_one_cell(choice) and profile.has_glyph(choice)
    )


def _fills_one_cell(character: str) -> bool:
    return (
        ord(character) < GLYPH_COUNT
        and unicodedata.category(character)[0] not in "MC"  # Marks join their neighbour.
        and unicodedata.east_asian_width(character) not in "WF"
        and unicodedata.bidirectional(character) not in ("R", "AL", "AN")  # These reorder a row.
        and not "\u1160" <= character <= "\u11ff"  # So do the parts of a Hangul syllable.
    )
