"""A texture atlas of lit walls and floors, filled as they come into view.

It holds pairs: a pixel above eye level, and the one as far below.
"""

import mmap
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from termrampage.frame import Subject
from termrampage.render.arrays import UNCHECKED
from termrampage.render.gallery import Gallery
from termrampage.render.light import Light
from termrampage.render.ramps import RAMPED
from termrampage.render.room.faces import MATERIAL_STEP, Material
from termrampage.render.room.indexed import indexed_door, indexed_floor, indexed_wall
from termrampage.render.room.scenery import FLOOR_PAIRS, MAX_LIT_FLOORS, Scenery
from termrampage.render.texture import HALF, MIPS, SIZE

DARK_FACE = 0.72  # The brightness of faces that look north or south.
RAMPED_FLOOR = 0.9  # The brightness of a floor on a ramp, whose colours are all rather light.
WALL_PAIRS = SIZE * HALF
SPARE_WALLS = 512  # Lit walls to keep, beyond the one for each ray that a frame might need.

LitFace = tuple[NDArray[np.uint32], NDArray[np.intp]]  # A palette by shade, and indices by mip.


class Atlas:
    def __init__(
        self,
        scenery: Scenery,
        gallery: Gallery,
        materials: Sequence[Material],
        rays: int,
        floor_mips: NDArray[np.intp],
    ) -> None:
        """`floor_mips` has the mip of a floor in each shade."""
        self._scenery, self._materials = scenery, materials
        self._indexed_wall = cache(partial(indexed_wall, gallery))
        self._indexed_door = cache(partial(indexed_door, gallery))
        self._indexed_floor = cache(partial(indexed_floor, gallery, floor_mips))
        self._faces: dict[tuple[int, int], LitFace] = {}  # By tone with material, and by side.
        self._capacity = rays + SPARE_WALLS
        # The walls come first, after one that is left empty so that no start is 0.
        self.floor_start = (1 + self._capacity) * WALL_PAIRS
        # Only the pages that get filled take memory, and all go back to the system afterwards.
        # From the heap, each atlas would leave a hole of megabytes in a server that runs for days.
        size = 8 * (self.floor_start + MAX_LIT_FLOORS * FLOOR_PAIRS)
        self.pairs = np.frombuffer(mmap.mmap(-1, size, mmap.MAP_PRIVATE), np.uint64)
        self._floors = 0
        self._walls: list[int] = []
        # By tone, material, shade, mip and side: where that wall starts, or 0 until it is lit.
        self.walls_a_tone = len(materials) * MATERIAL_STEP
        self.wall_starts = np.zeros(len(scenery.lights) * self.walls_a_tone, np.int32)

    def light_walls(self, walls: NDArray[np.intp], starts: NDArray[np.int32]) -> None:
        """Light those whose start is 0, emptying the cache first if they do not fit."""
        missing = set(walls[starts == 0].tolist())
        if len(self._walls) + len(missing) > self._capacity:
            self.wall_starts[self._walls] = 0
            self._walls, missing = [], set(walls.tolist())
            if len(self._faces) > SPARE_WALLS:
                self._faces.clear()
        pixels = self.pairs.view(np.uint32)
        for wall in missing:
            self._walls.append(wall)
            self.wall_starts[wall] = start = len(self._walls) * WALL_PAIRS
            rest, dark = divmod(wall % MATERIAL_STEP, 2)
            face = wall // MATERIAL_STEP, dark
            if face not in self._faces:
                self._faces[face] = self._light_face(*face)
            palettes, mips = self._faces[face]
            place = pixels[2 * start : 2 * (start + WALL_PAIRS)]
            palettes[rest // MIPS].take(mips[rest % MIPS], None, place, UNCHECKED)

    def light_floors(self) -> None:
        """Catch up with the scenery."""
        scenery = self._scenery
        for ceiling, floor, tone in scenery.lit_floors[self._floors :]:
            start = self.floor_start + self._floors * FLOOR_PAIRS
            pixels = self.pairs[start : start + FLOOR_PAIRS].view(np.uint32)
            pixels[::2] = self._lit_floor(ceiling, Subject.CEILING, scenery.ceiling_light)
            pixels[1::2] = self._lit_floor(floor, Subject.FLOOR, scenery.lights[tone])
            self._floors += 1

    def _light_face(self, number: int, dark: int) -> LitFace:
        tone, material = divmod(number, len(self._materials))
        subject, layers = self._materials[material]
        light = self._scenery.lights[tone]
        door = subject == Subject.DOOR and (Subject.WALL, layers) not in self._materials
        if subject == Subject.WALL and dark:
            subject = Subject.DARK_WALL
        if door:  # It keeps its light and its detail, unless it is disguised as a wall.
            light, wall = self._scenery.door_lights[tone], self._indexed_door(layers)
        else:
            wall = self._indexed_wall(layers, light.colors)
        return wall.palettes(light, subject, DARK_FACE if dark else 1), wall.indices

    def _lit_floor(self, name: str, subject: Subject, light: Light) -> NDArray[np.uint32]:
        floor = self._indexed_floor(name, subject, light.colors)
        dim = RAMPED_FLOOR if light.colors in RAMPED else 1
        return floor.palettes(light, subject, dim).take(floor.indices)
