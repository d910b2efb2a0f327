"""Pixels to cells."""

import numpy as np

from termrampage.frame import Bitmap
from termrampage.terminal.cells import *
from termrampage.terminal.palettes import nearest, palette
from termrampage.terminal.profile import Profile


def draw(profile: Profile, pixels: Bitmap) -> Cells:
    colors = pixels.astype(np.uint16)
    cells = np.empty((3, len(pixels) // 2, pixels.shape[1]), np.uint16)
    glyph, ink, paper = cells
    if profile.color == "none":
        glyph[:] = np.frombuffer(b" .:-=+*#", np.uint8)[palette("truecolor")[colors[::2], 1] >> 5]
        ink[:], paper[:] = NO_INK, 0
        return cells.reshape(3, -1)
    if profile.color != "truecolor":
        colors = nearest(profile.color).take(colors)
    top, bottom = colors[::2], colors[1::2]
    if profile.glyphs in ("space", "ascii"):
        bottom = top
    np.minimum(top, bottom, out=paper)
    np.maximum(top, bottom, out=ink)
    flat = top == bottom
    glyph[:] = SPACE + (top > bottom) * np.uint16(UPPER - SPACE) + (top < bottom) * np.uint16(LOWER - SPACE)
    np.maximum(ink, flat * np.uint16(NO_INK), out=ink)
    return cells.reshape(3, -1)


def style_for(profile):
    return lambda pixels: draw(profile, pixels)
