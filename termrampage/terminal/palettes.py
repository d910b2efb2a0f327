"""The colours that each depth offers, and which of them stands for each of ours."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from termrampage.color import COLOR_COUNT, channels, unpack
from termrampage.terminal.profile import ColorDepth

VGA = (
    *(0x000000, 0xAA0000, 0x00AA00, 0xAA5500, 0x0000AA, 0xAA00AA, 0x00AAAA, 0xAAAAAA),
    *(0x555555, 0xFF5555, 0x55FF55, 0xFFFF55, 0x5555FF, 0xFF55FF, 0x55FFFF, 0xFFFFFF),
)
PLAIN, BOLD, REVERSE = range(3)  # What stands for paper where there is no colour.


@cache
def palette(depth: ColorDepth) -> NDArray[np.uint8]:
    if depth == "truecolor":
        return unpack(np.arange(COLOR_COUNT, dtype=np.uint16))
    colors = [channels(code) for code in VGA]
    if depth == "256":
        colors += product((0, 95, 135, 175, 215, 255), (0, 95, 135, 175, 215, 255), (0, 95, 135, 175, 215, 255))
        colors += [(grey, grey, grey) for grey in range(8, 248, 10)]
    return np.array(colors, np.uint8)


@cache
def nearest(depth: ColorDepth) -> NDArray[np.uint16]:
    if depth == "truecolor":
        return np.arange(COLOR_COUNT, dtype=np.uint16)
    first = 16 if depth == "256" else 0
    offered = palette(depth)[first:].astype(np.float32)
    ours = palette("truecolor").astype(np.float32)
    return (((offered**2).sum(1) - 2 * ours @ offered.T).argmin(1) + first).astype(np.uint16)
