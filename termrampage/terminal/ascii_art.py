"""Pixels to ASCII: the room as a line drawing, and figures filled in.

Walls get a plain fill that says which way they face and how far they are, and none of their
texture. Such a picture changes only along its edges, so a serial line can keep up with it.
"""

import numpy as np
from numpy.typing import NDArray

from termrampage.color import pack, unpack
from termrampage.frame import SHADE_SHIFT, Bitmap, Subject
from termrampage.terminal.cells import NO_INK, SPACE, Cells, Indices
from termrampage.terminal.palettes import BLACK, BOLD, DARK_GREY, PLAIN, REVERSE, painter
from termrampage.terminal.pixel_table import Numbers, Pixels, PixelTable, subjects_of
from termrampage.terminal.profile import ColorDepth

# From far to near for the room, and from dark to light for the rest.
FILLS = {
    Subject.BACKDROP: "    .:+*#@",
    Subject.CEILING: " ",
    Subject.FLOOR: " ",
    Subject.WALL: "..::",
    Subject.DARK_WALL: "  ..",
    Subject.DOOR: "#",
    Subject.SWITCH: "  ==%%@@",
    Subject.PROP: "  ;;+++xx*",
    Subject.PICKUP: "  +$$$$$",
    Subject.MONSTER: "   %%&@@@O",
    Subject.WEAPON: "  ==HHMM",
    Subject.SIGN: "   :+####+",
}
# In reverse video a glyph darkens its cell, so a monster's face is drawn the other way round.
REVERSED_MONSTER = "####+:    o"[:-1] + "o"
SHADE_JUMP = 2  # Neighbours this many shades apart are different walls.


class AsciiArt:
    def __init__(self, depth: ColorDepth) -> None:
        self._depth = depth
        fills = FILLS | {Subject.MONSTER: REVERSED_MONSTER} if depth == "none" else FILLS
        self._fill_of = PixelTable(lambda pixels: _fill(pixels, fills))

    def draw(self, pixels: Bitmap) -> Cells:
        subjects = subjects_of(pixels)
        chosen = np.where(subjects[1::2] > subjects[::2], pixels[1::2], pixels[::2])
        subject = np.maximum(subjects[::2], subjects[1::2])
        cells = np.empty((3, *chosen.shape), np.uint16)
        glyph, ink, paper = cells
        glyph[:] = self._fill_of(chosen)
        _outline(glyph, subjects, (chosen >> SHADE_SHIFT).astype(np.int8))
        if self._depth == "none":
            ink[:], paper[:] = NO_INK, PLAIN
            paper[subject == Subject.MONSTER] = REVERSE
            paper[(subject == Subject.PICKUP) | (subject == Subject.SIGN)] = BOLD
        else:
            ink[:], paper[:] = painter(self._depth)(_brightened(chosen)), BLACK
            ink[ink == BLACK] = DARK_GREY
            ink[glyph == SPACE] = NO_INK
        return cells.reshape(3, -1)


def _fill(pixels: Pixels, fills: dict[Subject, str]) -> Indices:
    place = np.where(pixels.are(Subject.WALL, Subject.DARK_WALL), 1 - pixels.fog, pixels.lightness)
    glyphs = np.empty(len(place), np.intp)
    for subject, ramp in fills.items():
        these = pixels.subject == subject
        steps = (place[these] * len(ramp)).astype(np.intp)
        glyphs[these] = np.take(list(ramp.encode()), steps, mode="clip")
    return glyphs


def _outline(glyph: Numbers, subjects: NDArray[np.uint8], shade: NDArray[np.int8]) -> None:
    """Draw where walls meet the floor, the ceiling and each other."""
    ground = (subjects == Subject.CEILING) | (subjects == Subject.FLOOR)
    upright = (subjects >= Subject.WALL) & (subjects <= Subject.SWITCH)
    level = (ground[:-1] & upright[1:]) | (upright[:-1] & ground[1:])
    face, clear = upright[::2] & upright[1::2], ground[::2] & ground[1::2]

    corner = subjects[::2, :-1] != subjects[::2, 1:]
    corner |= abs(shade[:, :-1] - shade[:, 1:]) >= SHADE_JUMP
    corner &= face[:, :-1] & face[:, 1:]
    # The line belongs to the nearer side.
    left_nearer = shade[:, :-1] < shade[:, 1:]
    glyph[:, :-1][(corner & left_nearer) | (face[:, :-1] & clear[:, 1:])] = ord("|")
    glyph[:, 1:][(corner & ~left_nearer) | (face[:, 1:] & clear[:, :-1])] = ord("|")
    glyph[:-1][level[1::2] & (face | clear)[:-1]] = ord("_")
    glyph[level[::2]] = ord("-")


def _brightened(pixels: Bitmap) -> Bitmap:
    """A letter covers little of its cell, so its ink has to be lighter than the pixel."""
    return pixels >> 16 << 16 | pack(np.sqrt(unpack(pixels) * np.float32(255)))
