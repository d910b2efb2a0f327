"""Picks out the few things in a level that can be seen, before any work is spent on them."""

from collections.abc import Iterable

import numpy as np

from termrampage.engine.world import World
from termrampage.render.arrays import filler
from termrampage.render.camera import Camera
from termrampage.render.poses import Thing
from termrampage.render.rays import Rays

NEAREST = 0.3
WIDEST = 0.63  # Half the width of our widest figure, in tiles.
THICKNESS = 0.2  # Bodies are not flat, so a wall just beside one does not cut into it.
ZERO, SLACK = np.array(0.0), np.array(THICKNESS)
FOUR_TRUES = np.ones(4, np.bool_).view(np.uint32).reshape(())

# How far ahead and to the right it is, and for each column a byte: 1 where no wall is before it.
Sighting = tuple[Thing, float, float, bytes]


class Sight:
    """Nearly all that it asks is linear in a thing's place, and so is a matrix product."""

    def __init__(self, width: int, focal: float) -> None:
        self._lay_out([], [])
        self._turn = np.zeros((3, 3))  # From x, y and 1 to how far ahead and aside it is, and 1.
        self._set_turn = filler(self._turn)
        spread = width / 2 / focal
        # From these in turn to how far it is inside the view's far, near, left and right sides;
        self._sides = np.array(
            [[-1, 1, spread, spread], [0, 0, 1, -1], [0, -NEAREST, WIDEST, WIDEST]]
        )
        # and to its first column and the one past its last, each as a fraction over how far ahead.
        reach = WIDEST * focal
        self._edges = np.array([[width / 2 + 1, width / 2 + 2], [focal, focal], [-reach, reach]])
        self._divisors = np.array([[1.0, 1], [0, 0], [0, 0]])
        self._walls = np.zeros(width + 2)  # With a column off each side, where nothing shows.
        self._seen_walls, self._last_column = self._walls[1:-1], np.array(width + 1.0)
        self._row = np.dtype(f"V{width}")

    def things(self, world: World, camera: Camera, rays: Rays) -> Iterable[Sighting]:
        """Return what may show, from far to near."""
        things = self._follow(world)
        x, y, (east, south) = camera.x, camera.y, camera.facing
        corner = -x * east - y * south, x * south - y * east
        self._set_turn(east, -south, 0, south, east, 0, *corner, 1)
        self._sides[2, 0] = rays.farthest + THICKNESS
        places = self._places.dot(self._turn)  # (things, 3)
        # Four bytes are tested as one number, which is faster than `all`.
        inside = (places.dot(self._sides) > ZERO).view(np.uint32) == FOUR_TRUES
        which = inside.ravel().nonzero()[0]
        if not len(which):
            return []
        places = places.take(which, 0)
        spans = (places.dot(self._edges) / places.dot(self._divisors)).ravel()
        columns = np.minimum(np.maximum(spans, ZERO), self._last_column).astype(np.intp)
        np.add(rays.depth, SLACK, self._seen_walls)
        aheads = places[:, 0]
        shown = (np.maximum.reduceat(self._walls, columns)[::2] > aheads).nonzero()[0]
        shown = shown.take(aheads.take(shown).argsort(kind="stable")[::-1])
        places = places.take(shown, 0)
        clear = (self._seen_walls > places[:, :1]).view(self._row).ravel()
        found = [things[it] for it in which.take(shown).tolist()]
        return zip(found, places[:, 0].tolist(), places[:, 1].tolist(), clear.tolist())  # noqa: B905

    def _follow(self, world: World) -> list[Thing]:
        """List every thing, and bring their places up to date."""
        still: list[Thing] = [*world.props, *world.pickups]
        moving: list[Thing] = [*world.monsters, *world.projectiles, *world.puffs]
        things = moving + still
        if len(things) != len(self._places) or still != self._still:
            self._lay_out(moving, still)
        self._set_xs(*[it.x for it in moving])
        self._set_ys(*[it.y for it in moving])
        return things

    def _lay_out(self, moving: list[Thing], still: list[Thing]) -> None:
        places = np.ones((3, len(moving) + len(still)))
        places[:2, len(moving) :] = [it.x for it in still], [it.y for it in still]
        self._still, self._places = still, places.T  # (things, 3): x, y and 1.
        self._set_xs, self._set_ys = map(filler, places[:2, : len(moving)])
