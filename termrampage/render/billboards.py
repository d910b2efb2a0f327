"""Draws monsters, props and pickups as flat pictures that face the camera."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from termrampage.frame import Bitmap
from termrampage.render.camera import Camera
from termrampage.render.gallery import Gallery
from termrampage.render.light import Light
from termrampage.render.poses import Figure
from termrampage.render.sprite import TILE, stamp

NEAREST = 0.3
THICKNESS = 0.2  # Bodies are not flat, so a wall just beside one does not cut into it.
FLASH = Light(brightness=1.8)


class Billboards:
    def __init__(self, gallery: Gallery, light: Light) -> None:
        self._gallery = gallery
        self._light = light
        self._shade_bounds = light.bounds

    def paint(
        self, bitmap: Bitmap, camera: Camera, figures: Iterable[Figure], depth: NDArray[np.float64]
    ) -> None:
        x, y, (east, south), width, focal = camera
        in_view = []
        for figure in figures:
            dx, dy = figure.x - x, figure.y - y
            ahead, aside = dx * east + dy * south, dy * east - dx * south
            if ahead > NEAREST:
                in_view.append((ahead, aside, figure))
        in_view.sort(key=itemgetter(0), reverse=True)

        # Most figures are wholly hidden or wholly clear, and a list tells that faster than numpy.
        gallery, horizon, walls = self._gallery, len(bitmap) / 2, depth.tolist() if in_view else []
        for ahead, aside, figure in in_view:
            tile, near = focal / ahead, ahead - THICKNESS
            scale = int(tile + 0.5) or 1
            size = gallery.size(figure.picture, scale)
            left = round((width - size[1]) / 2 + aside * tile)
            span = slice(left if left > 0 else 0, left + size[1])
            if left >= width or span.stop <= 0 or max(behind := walls[span]) <= near:
                continue
            lift = figure.lift
            bottom = horizon + (tile / 2 if lift is None else size[0] / 2 - lift * tile)
            # Fog takes figures a little later than walls, so that they stand out from them.
            shade = bisect_left(self._shade_bounds, ahead) * 2 // 3
            lighting = (FLASH, 0) if figure.flashing else (self._light, shade)
            sprite = gallery.sprite(figure.picture, min(scale, TILE), figure.subject, *lighting)
            columns = None if min(behind) > near else depth[span] > near
            stamp(bitmap, sprite, left, round(bottom) - size[0], size, columns)
