"""What a terminal shows: cells as characters and real colours, for exporters and measures."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termrampage.terminal.cells import (
    ERASED,
    FULL,
    GLYPH_COUNT,
    LOWER,
    NO_INK,
    SPACE,
    UPPER,
    Cells,
    Floats,
)
from termrampage.terminal.palettes import BOLD, REVERSE, palette
from termrampage.terminal.profile import Profile

BLACK, GREY, WHITE = 0, 7, 15

# How much of a cell's upper and lower half a glyph inks.
COVERAGE = {
    SPACE: (0, 0),
    ERASED: (0, 0),
    UPPER: (1, 0),
    LOWER: (0, 1),
    FULL: (1, 1),
    ord("░"): (0.25, 0.25),
    ord("▒"): (0.5, 0.5),
    ord("▓"): (0.75, 0.75),
}
LETTER_COVERAGE = 0.25


class Shown(NamedTuple):
    characters: NDArray[np.str_]  # (rows, columns)
    ink: NDArray[np.uint8]  # (rows, columns, 3)
    paper: NDArray[np.uint8]  # (rows, columns, 3)

    def lines(self) -> list[str]:
        return ["".join(row) for row in self.characters.tolist()]

    def bitmap(self) -> NDArray[np.uint8]:
        """Return (2 * rows, columns, 3) pixels. Shades and letters blend ink with paper."""
        glyphs = self.characters.view(np.uint32)
        inked = coverage()[glyphs].transpose(0, 2, 1)[..., None]  # (rows, 2, columns, 1)
        halves = inked * self.ink[:, None] + (1 - inked) * self.paper[:, None]
        pixels: NDArray[np.uint8] = halves.round().astype(np.uint8)
        return pixels.reshape(-1, glyphs.shape[1], 3)


@cache
def coverage() -> Floats:
    table = np.full((GLYPH_COUNT, 2), LETTER_COVERAGE, np.float32)
    table[list(COVERAGE)] = list(COVERAGE.values())
    return table


def show(profile: Profile, cells: Cells, columns: int) -> Shown:
    glyph, ink, paper = cells.reshape(3, -1, columns)
    if profile.color == "none":
        ink = np.select([paper == REVERSE, paper == BOLD], [BLACK, WHITE], GREY)
        paper = np.where(paper == REVERSE, GREY, BLACK)
    colors = palette(profile.color)
    characters = np.maximum(glyph, SPACE).astype(np.uint32).view("U1")
    return Shown(characters, colors[np.where(ink == NO_INK, paper, ink)], colors[paper])
