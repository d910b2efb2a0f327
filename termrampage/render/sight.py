"""Picks out the few things in a level that can be seen, before any work is spent on them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from termrampage.engine.geometry import Point
from termrampage.render.camera import Camera

P = TypeVar("P", bound=Point)
WIDEST = 0.65  # Half the width of our widest figure, in tiles.
STRIP = 8  # Columns.


class Filter(Protocol):
    def __call__(self, things: Sequence[P], /) -> Sequence[P]: ...


class Sight:
    def __init__(self, camera: Camera, depth: NDArray[np.float64], farthest: float) -> None:
        """`depth` has each column's wall, and `farthest` is the greatest of those."""
        self._camera = camera
        x, y, (east, south), width, focal = camera
        # The farthest wall in each strip of columns: a short list, which plain Python scans fast.
        self._strips = np.maximum.reduceat(depth, _strip_starts(width)).tolist()
        aside = farthest * width / 2 / focal
        far_x, wide_x = x + east * farthest, abs(south) * aside
        far_y, wide_y = y + south * farthest, abs(east) * aside
        self._west, self._east = min(x, far_x - wide_x), max(x, far_x + wide_x)
        self._north, self._south = min(y, far_y - wide_y), max(y, far_y + wide_y)

    def among(self, things: Sequence[P], radius: float = WIDEST, offset: float = 0) -> Sequence[P]:
        """Return those of which some part, within `radius` of (x, y) + `offset`, may show."""
        if not things:
            return things
        left, right = self._west - radius - offset, self._east + radius - offset
        top, bottom = self._north - radius - offset, self._south + radius - offset
        x, y, (east, south), width, focal = self._camera
        spread = width / 2 / focal
        x, y, middle, focal = x - offset, y - offset, width / 2 / STRIP, focal / STRIP
        strips, margin, shown = self._strips, radius * (1 + spread), []
        for thing in [it for it in things if left < it.x < right and top < it.y < bottom]:
            dx, dy = thing.x - x, thing.y - y
            ahead, aside = dx * east + dy * south, dy * east - dx * south
            if (wide := abs(aside)) > ahead * spread + margin:
                continue
            if (near := ahead - radius) > radius:
                # Its near side spreads wider than its middle, and more so off to the side.
                scale = focal / ahead
                centre, half = middle + aside * scale, (focal + wide * scale) * radius / near
                first, last = int(centre - half), int(centre + half + 1.0)
                for wall in strips[first if first > 0 else 0 : last] if last > 0 else ():
                    if wall > near:
                        shown.append(thing)
                        break
            elif ahead > -radius:
                shown.append(thing)
        return shown


@lru_cache(8)
def _strip_starts(width: int) -> NDArray[np.intp]:
    return np.arange(0, width, STRIP)
