"""Picks out the few things in a level that can be seen, before any work is spent on them."""

from itertools import compress

import numpy as np

from termrampage.engine.world import World
from termrampage.render.camera import Camera
from termrampage.render.poses import Thing
from termrampage.render.rays import DEPTH, Rays

NEAREST = 0.3
WIDEST = 0.63  # Half the width of our widest figure, in tiles.
THICKNESS = 0.2  # Bodies are not flat, so a wall just beside one does not cut into it.


class Sight:
    """Places here are complex numbers, so that turning them all is one multiplication."""

    def __init__(self, width: int) -> None:
        self._still: list[Thing] = []
        self._places = np.zeros(0, complex)
        self._walls = np.zeros(width + 2)  # With a column off each side, where nothing shows.

    def things(self, world: World, camera: Camera, rays: Rays) -> list[tuple[Thing, complex]]:
        """Return what may show, from far to near, each with how far ahead and aside it is."""
        still: list[Thing] = [*world.props, *world.pickups]
        moving: list[Thing] = [*world.monsters, *world.projectiles, *world.puffs]
        things = still + moving
        if len(things) != len(self._places) or still != self._still:
            self._still, self._places = (
                still,
                np.array([complex(it.x, it.y) for it in things], complex),
            )
        else:
            self._places[len(still) :] = [complex(it.x, it.y) for it in moving]

        x, y, (east, south), width, focal = camera
        places = (self._places - complex(x, y)) * complex(east, -south)
        ahead = places.real
        near = (ahead > NEAREST) & (ahead < rays.farthest + THICKNESS)
        near &= np.abs(places.imag) < ahead * (width / 2 / focal) + WIDEST
        which = near.nonzero()[0]
        if not len(which):
            return []
        places = places.take(which)
        ahead = places.real
        tile = focal / ahead
        centres, half = places.imag * tile + (width / 2 + 1), tile * WIDEST
        spans = np.empty(2 * len(which))  # Each one's first column, then the one past its last.
        spans[::2], spans[1::2] = centres - half, centres + half + 1
        columns = np.minimum(np.maximum(spans, 0), width + 1).astype(np.intp)
        self._walls[1:-1] = rays.hits[DEPTH]
        shown = np.maximum.reduceat(self._walls, columns)[::2] > ahead - THICKNESS
        found = compress(zip(which.tolist(), places.tolist(), strict=True), shown.tolist())
        return [(things[it], place) for it, place in sorted(found, key=lambda it: -it[1].real)]
