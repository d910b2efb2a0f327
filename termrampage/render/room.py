"""Paints walls, floors and ceilings.

The eye is halfway up the walls, so the top half of the view has the same geometry as the bottom.
We work on the bottom half alone, and gather pairs of pixels: one above eye level, and one below.
"""

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from termrampage.frame import SHADES, Bitmap
from termrampage.render.arrays import UNCHECKED, filler
from termrampage.render.camera import Camera
from termrampage.render.light import Light
from termrampage.render.rays import Rays
from termrampage.render.scenery import FLOOR_SIZE, HALF, Scenery
from termrampage.render.texture import MIPS, SIZE

# Texels to a pixel at which each mip after the first takes over.
MIP_BOUNDS = 1.45 * 2.0 ** np.arange(MIPS - 1)
SLANT_BLUR = 1.2  # A slanted wall is squeezed only one way, so it takes less than the full 2.
FLOOR_BLUR = 2.0  # A floor is always slanted.
SPARE_WALLS = 128  # Lit walls to keep, beyond the one for each ray that a frame might need.

LEAST_SLANT = np.array(1 / SLANT_BLUR)
FLOOR_BITS, COLUMN_MASK, COLUMN_PAIRS, FORMS = (
    np.array(it, np.int32) for it in (FLOOR_SIZE.bit_length() - 1, SIZE - 1, HALF, SHADES * MIPS)
)


class Room:
    """For one level, in one light, at one size."""

    def __init__(
        self, scenery: Scenery, light: Light, width: int, height: int, focal: float
    ) -> None:
        self._scenery = scenery
        self._side = np.array(scenery.faces.side, np.int32)
        self._wall = cache(partial(scenery.wall, light=light))
        mip_depths = MIP_BOUNDS * focal / SIZE
        self._mip_bounds = mip_depths / SLANT_BLUR
        # Each is there MIPS times, so that a search gives the number of the shade's first mip.
        self._shade_bounds = np.repeat(light.bounds, MIPS)

        shade_depths = np.array([0, *light.bounds])
        floor_mips = np.maximum(mip_depths.searchsorted(shade_depths * FLOOR_BLUR), 1)
        floors = scenery.lit_floors(light, floor_mips).ravel()
        # All that a pixel can show: every lit floor, then the lit walls that have been needed.
        source = np.empty(floors.size + (width + SPARE_WALLS) * SIZE * SIZE, np.uint32)
        source[: floors.size] = floors
        self._pairs = source.view(np.uint64)
        self._walls = source[floors.size :].reshape(-1, SIZE * SIZE)
        self._first_wall, self._wall_count = floors.size // 2, 0
        # By look, side, shade and mip, where that wall is among the pairs. 0 until it is lit.
        self._wall_starts = np.zeros(len(scenery.faces.looks) * 2 * SHADES * MIPS, np.int32)

        # (height / 2, 1), from the horizon down.
        drops = np.arange(height // 2)[:, None] + 0.5
        depths = focal / 2 / drops
        starts = np.searchsorted(light.bounds, depths) * (floors.size // 2 // SHADES)
        self._floor_starts = starts.astype(np.int32).repeat(width, axis=1)
        # A pixel's place in a picture is a sum of products of its row's numbers and its column's.
        self._wall_rows = np.hstack([drops * SIZE / focal, 0 * drops]).astype(np.float32)
        self._wall_columns = np.zeros((2, width), np.float32)
        self._floor_rows = FLOOR_SIZE * np.hstack([depths, np.ones_like(depths)]).astype(np.float32)
        self._floor_columns = np.zeros((2, 2, width), np.float32)
        self._eye = np.zeros((2, 1), np.float32)
        self._set_eye = filler(self._eye)
        self._views = self._floor_columns[:, 0], self._floor_columns[:, 1], *self._floor_columns

    def paint(self, bitmap: Bitmap, camera: Camera, rays: Rays) -> None:
        half = len(bitmap) // 2
        self._wall_columns[0] = rays.depth
        # (height / 2, width): texels from eye level.
        sources = self._wall_rows.dot(self._wall_columns).astype(np.int32)
        # The rows nearest to the horizon are all wall.
        walled = max(min(int(camera.focal / 2 / max(rays.farthest, 0.01) - 0.6), half), 0)
        lower = sources[walled:]
        past_wall = lower >= COLUMN_PAIRS
        sources += self._column_starts(rays)
        np.putmask(lower, past_wall, self._floor_sources(camera, rays, walled))
        pixels = self._pairs.take(sources, mode=UNCHECKED).view(np.uint32)
        bitmap[:half] = pixels[::-1, ::2]
        bitmap[half:] = pixels[:, 1::2]

    def _column_starts(self, rays: Rays) -> NDArray[np.int32]:
        """Return where each ray's column of wall is among the pairs."""
        walls = self._mip_bounds.searchsorted(rays.depth * np.maximum(rays.slant, LEAST_SLANT))
        walls += self._shade_bounds.searchsorted(rays.depth)
        walls += (rays.look * FORMS).astype(np.intp)
        starts: NDArray[np.int32] = self._wall_starts.take(walls)
        if not starts.item(starts.argmin()):
            self._light(set(walls.tolist()))
            starts = self._wall_starts.take(walls)
        starts += (rays.across.astype(np.int32) & COLUMN_MASK) * COLUMN_PAIRS
        return starts

    def _light(self, walls: set[int]) -> None:
        if self._wall_count + len(walls) > len(self._walls):
            self._wall_starts[:] = self._wall_count = 0
        for wall in walls:
            if not self._wall_starts.item(wall):
                look, form = divmod(wall, SHADES * MIPS)
                (palettes, mips), (shade, mip) = self._wall(look), divmod(form, MIPS)
                palettes[shade].take(mips[mip], out=self._walls[self._wall_count], mode=UNCHECKED)
                self._wall_starts[wall] = self._first_wall + self._wall_count * SIZE * HALF
                self._wall_count += 1

    def _floor_sources(self, camera: Camera, rays: Rays, first_row: int) -> NDArray[np.int32]:
        """A floor pixel lies at its row's depth times its ray, plus the camera's place."""
        directions, eye, for_x, for_y = self._views
        self._set_eye(camera.x + 1, camera.y + 1)
        directions[...], eye[...] = rays.directions, self._eye
        rows = self._floor_rows[first_row:]
        x, y = rows.dot(for_x).astype(np.int32), rows.dot(for_y).astype(np.int32)  # In texels.
        cells = y >> FLOOR_BITS
        cells *= self._side
        cells += x >> FLOOR_BITS
        sources: NDArray[np.int32] = self._scenery.floors.take(cells, mode=UNCHECKED)
        y <<= FLOOR_BITS
        sources += y
        sources += x
        sources += self._floor_starts[first_row:]
        return sources
