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

        gallery, horizon = self._gallery, len(bitmap) / 2
        for ahead, aside, (picture, _, _, subject, lift, flashing) in in_view:
            tile = focal / ahead
            scale = int(tile + 0.5) or 1
            size = gallery.size(picture, scale)
            left = round((width - size[1]) / 2 + aside * tile)
            if left >= width or left + size[1] <= 0:
                continue
            clear = depth[max(left, 0) : left + size[1]] > ahead - THICKNESS
            if not (clear_count := np.count_nonzero(clear)):
                continue
            bottom = horizon + (tile / 2 if lift is None else size[0] / 2 - lift * tile)
            # Fog takes figures a little later than walls, so that they stand out from them.
            shade = bisect_left(self._shade_bounds, ahead) * 2 // 3
            lighting = (FLASH, 0) if flashing else (self._light, shade)
            sprite = gallery.sprite(picture, min(scale, TILE), subject, *lighting)
            columns = None if clear_count == len(clear) else clear
            stamp(bitmap, sprite, left, round(bottom) - size[0], size, columns)
