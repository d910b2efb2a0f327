"""Picks out the few things in a level that can be seen, before any work is spent on them."""

from collections.abc import Iterable
from typing import TypeVar

from termrampage.engine.geometry import Box, Point
from termrampage.render.camera import Camera

P = TypeVar("P", bound=Point)


class Sight:
    def __init__(self, camera: Camera, bounds: Box, depths: list[float]) -> None:
        """`bounds` holds all the floor in view, and `depths` has each column's wall."""
        self._camera, self._bounds, self._depths = camera, bounds, depths

    def among(self, things: Iterable[P], radius: float, offset: float = 0) -> list[P]:
        """Return those of which some part, within `radius` of (x, y) + `offset`, may show."""
        margin = radius + offset
        left, top, right, bottom = self._bounds
        left, top, right, bottom = left - margin, top - margin, right + radius, bottom + radius
        near = [it for it in things if left < it.x < right and top < it.y < bottom]
        if not near:
            return near
        x, y, (east, south), width, focal = self._camera
        x, y, middle, shown = x - offset, y - offset, width / 2, []
        for thing in near:
            dx, dy = thing.x - x, thing.y - y
            ahead = dx * east + dy * south
            if ahead > 2 * radius:
                # Its near side spreads wider than its middle, and more so off to the side.
                centre = (dy * east - dx * south) * focal / ahead
                half = (focal + abs(centre)) * radius / (ahead - radius)
                first, last = int(middle + centre - half), int(middle + centre + half) + 1
                if last <= 0 or first >= width:
                    continue
                if max(self._depths[first if first > 0 else 0 : last]) < ahead - radius:
                    continue
            elif ahead < -radius:
                continue
            shown.append(thing)
        return shown
