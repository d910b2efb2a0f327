"""Paints walls, floors and ceilings.

The eye is halfway up the walls, so the top half of the view has the same geometry as the bottom.
We work on the bottom half alone, and gather pairs of pixels: one above eye level, and one below.
"""

import numpy as np
from numpy.typing import NDArray

from termrampage.frame import SHADES, Bitmap
from termrampage.render.camera import Camera
from termrampage.render.light import Light
from termrampage.render.rays import Rays
from termrampage.render.scenery import FLOOR_SIZE, HALF, Scenery
from termrampage.render.texture import MIPS, SIZE

# Texels to a pixel at which each mip after the first takes over.
MIP_BOUNDS = 1.45 * 2.0 ** np.arange(MIPS - 1)
SLANT_BLUR = 0.6  # A slanted wall is squeezed only one way, so it takes less than the full blur.
FLOOR_BLUR = 2.0  # A floor is always slanted.
# Floor positions are fixed-point products of a distance and a direction.
DISTANCE_BITS, DIRECTION_BITS, TEXEL_BITS = 8, 11, 4
STEP_BITS = 12


class Room:
    """For one level, in one light, at one size."""

    def __init__(
        self, scenery: Scenery, light: Light, width: int, height: int, focal: float
    ) -> None:
        self._scenery = scenery
        self._palette = scenery.lit_palette(light)
        self._shade_bounds = np.array(light.bounds)
        self._mip_bounds = MIP_BOUNDS * focal / SIZE

        shade_depths = np.array([0, *light.bounds])
        floor_mips = np.maximum(self._mip_bounds.searchsorted(shade_depths * FLOOR_BLUR), 1)
        floors = scenery.lit_floors(light, floor_mips)
        # All that a pixel can show: every lit floor, then this frame's column of wall for each ray.
        self._source = np.concatenate([floors.ravel(), np.zeros(width * SIZE, np.uint32)])
        self._pairs = self._source.view(np.uint64)
        self._walls = self._source[floors.size :].reshape(width, SIZE)
        self._wall_starts = np.arange(floors.size // 2, len(self._pairs), HALF, dtype=np.int32)

        # (height / 2, 1), from the horizon down.
        drops = np.arange(height // 2)[:, None] + 0.5
        depths = np.minimum(focal / 2 / drops, 255)
        self._half_drops = (2 * drops).astype(np.int32)
        self._depths = np.rint(depths * (1 << DISTANCE_BITS)).astype(np.int32)
        shades = self._shade_bounds.searchsorted(depths)
        self._floor_starts = (shades * (floors.size // 2 // SHADES)).astype(np.int32)

    def paint(self, bitmap: Bitmap, camera: Camera, rays: Rays) -> None:
        depth = rays.hits[0]
        self._light_walls(rays)
        half = len(bitmap) // 2
        # The nearest rows to the horizon are all wall, and the farthest may be all floor.
        walled = max(min(int(camera.focal / 2 / max(depth.max(), 0.01) - 0.5), half), 0)
        steps = (depth * ((HALF << STEP_BITS) / camera.focal)).astype(np.int32)
        sources = self._half_drops * steps  # (height / 2, width)
        sources >>= STEP_BITS
        past_wall = sources[walled:] >= HALF
        sources += self._wall_starts
        np.copyto(sources[walled:], self._floor_sources(camera, rays, walled), where=past_wall)
        pixels = self._pairs.take(sources, mode="clip").view(np.uint32)
        bitmap[:half] = pixels[::-1, ::2]
        bitmap[half:] = pixels[:, 1::2]

    def _light_walls(self, rays: Rays) -> None:
        depth, look, across, slant, axis = rays.hits
        mip = self._mip_bounds.searchsorted(depth * np.maximum(slant * SLANT_BLUR, 1))
        column = (look * MIPS + mip + across % 1 * 0.99999) * SIZE
        shade = axis * SHADES + self._shade_bounds.searchsorted(depth)
        colors = self._scenery.columns.take(column.astype(np.intp), axis=0)  # (width, SIZE)
        colors += (shade * self._palette.shape[2]).astype(np.int32)[:, None]
        self._palette.take(colors, out=self._walls, mode="clip")

    def _floor_sources(self, camera: Camera, rays: Rays, first_row: int) -> NDArray[np.int32]:
        bits = DISTANCE_BITS + DIRECTION_BITS
        directions = (rays.directions * (1 << DIRECTION_BITS)).astype(np.int32)
        texels = self._depths[first_row:] * directions[:, None]  # (2, rows, width): x, then y.
        x, y = texels
        x += int((camera.x + 1) * (1 << bits))
        y += int((camera.y + 1) * (1 << bits))
        texels >>= bits - TEXEL_BITS
        cell_x, cell = texels >> TEXEL_BITS
        cell *= self._scenery.side
        cell += cell_x
        sources: NDArray[np.int32] = self._scenery.floors.take(cell, mode="clip")
        texels &= FLOOR_SIZE - 1
        y <<= TEXEL_BITS
        sources += y
        sources += x
        sources += self._floor_starts[first_row:]
        return sources
