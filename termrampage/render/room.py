"""Paints walls, floors and ceilings.

The eye is halfway up the walls, so the top half of the view has the same geometry as the bottom.
We work on the bottom half alone, and gather pairs of pixels: one above eye level, and one below.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from termrampage.frame import SHADES, Bitmap
from termrampage.render.camera import Camera
from termrampage.render.light import Light
from termrampage.render.rays import DEPTH, LOOK, SLANT, Rays
from termrampage.render.scenery import FLOOR_SIZE, HALF, Scenery
from termrampage.render.texture import MIPS, SIZE

# Texels to a pixel at which each mip after the first takes over.
MIP_BOUNDS = 1.45 * 2.0 ** np.arange(MIPS - 1)
SLANT_BLUR = 1.2  # A slanted wall is squeezed only one way, so it takes less than the full 2.
FLOOR_BLUR = 2.0  # A floor is always slanted.
FLOOR_BITS = FLOOR_SIZE.bit_length() - 1
UNCHECKED: Final = "wrap"  # The fastest way to gather, where few places or none are out of range.


class Room:
    """For one level, in one light, at one size."""

    def __init__(
        self, scenery: Scenery, light: Light, width: int, height: int, focal: float
    ) -> None:
        self._scenery = scenery
        self._palette = scenery.lit_palette(light)
        self._shade_bounds = np.array(light.bounds)
        mip_depths = MIP_BOUNDS * focal / SIZE
        # Each is there SIZE times, so that a search gives the number of the mip's first column.
        self._mip_bounds = np.repeat(mip_depths / SLANT_BLUR, SIZE)
        self._units = np.repeat([[MIPS * SIZE], [SIZE], [SHADES]], width, axis=1).astype(float)

        shade_depths = np.array([0, *light.bounds])
        floor_mips = np.maximum(mip_depths.searchsorted(shade_depths * FLOOR_BLUR), 1)
        floors = scenery.lit_floors(light, floor_mips)
        # All that a pixel can show: every lit floor, then this frame's column of wall for each ray.
        self._source = np.concatenate([floors.ravel(), np.zeros(width * SIZE, np.uint32)])
        self._pairs = self._source.view(np.uint64)
        self._walls = self._source[floors.size :].reshape(width, SIZE)
        self._wall_starts = np.arange(floors.size // 2, len(self._pairs), HALF, dtype=np.int32)

        # (height / 2, 1), from the horizon down.
        drops = np.arange(height // 2)[:, None] + 0.5
        depths = focal / 2 / drops
        shades = self._shade_bounds.searchsorted(depths)
        self._floor_starts = (shades * (floors.size // 2 // SHADES)).astype(np.int32)
        self._wall_rows = (drops * SIZE / focal).astype(np.float32)
        # A floor pixel lies at its row's depth times its ray, plus the camera's place. For all at
        # once, that is this (height / 2, 2) matrix times, for x and for y, a (2, width) one.
        self._floor_rows = (np.hstack([depths, np.ones_like(depths)]) * FLOOR_SIZE).astype(
            np.float32
        )
        self._floor_columns = np.zeros((2, 2, width), np.float32)

    def paint(self, bitmap: Bitmap, camera: Camera, rays: Rays) -> None:
        self._light_walls(rays)
        half, depth = len(bitmap) // 2, rays.hits[DEPTH].astype(np.float32)
        sources = (self._wall_rows * depth).astype(np.int32)  # (height / 2, width): texels down.
        # The rows nearest to the horizon are all wall.
        walled = max(min(int(camera.focal / 2 / max(rays.farthest, 0.01) - 0.6), half), 0)
        past_wall = sources[walled:] >= HALF
        sources += self._wall_starts
        np.copyto(sources[walled:], self._floor_sources(camera, rays, walled), where=past_wall)
        pixels = self._pairs.take(sources, mode=UNCHECKED).view(np.uint32)
        bitmap[:half] = pixels[::-1, ::2]
        bitmap[half:] = pixels[:, 1::2]

    def _light_walls(self, rays: Rays) -> None:
        hits = rays.hits
        depth, (look, across, axis) = hits[DEPTH], (hits[LOOK:] * self._units).astype(np.intp)
        column = self._mip_bounds.searchsorted(depth * np.maximum(hits[SLANT], 1 / SLANT_BLUR))
        column += look
        column += across & SIZE - 1
        colors = self._scenery.columns.take(column, 0, mode=UNCHECKED)  # (width, SIZE)
        colors += (self._shade_bounds.searchsorted(depth) + axis)[:, None]
        self._palette.take(colors, out=self._walls, mode=UNCHECKED)

    def _floor_sources(self, camera: Camera, rays: Rays, first_row: int) -> NDArray[np.int32]:
        columns = self._floor_columns
        columns[:, 0], columns[0, 1], columns[1, 1] = rays.directions, camera.x + 1, camera.y + 1
        x, y = (self._floor_rows[first_row:] @ columns).astype(np.int32)  # In texels.
        cells = y >> FLOOR_BITS
        cells *= self._scenery.faces.side
        cells += x >> FLOOR_BITS
        sources: NDArray[np.int32] = self._scenery.floors.take(cells, mode=UNCHECKED)
        y <<= FLOOR_BITS
        sources += y
        sources += x
        sources += self._floor_starts[first_row:]
        return sources
