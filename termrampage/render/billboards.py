"""Draws monsters, props and pickups as flat pictures that face the camera."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from termrampage.frame import Bitmap
from termrampage.render.camera import Camera
from termrampage.render.gallery import Gallery
from termrampage.render.light import Light
from termrampage.render.poses import Figure
from termrampage.render.sprite import TILE, scaled, stamp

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
        in_view.sort(key=lambda entry: -entry[0])

        horizon = len(bitmap) / 2
        for ahead, aside, figure in in_view:
            scale = max(round(focal / ahead), 1)
            rows, columns, _ = self._gallery[figure.picture].shape
            size = scaled(rows, scale), scaled(columns, scale)
            left = round((width - size[1]) / 2 + aside * focal / ahead)
            clear = depth[max(left, 0) : max(left + size[1], 0)] > ahead - THICKNESS
            clear_count = np.count_nonzero(clear)
            if not clear_count:
                continue
            if figure.lift is None:
                top = round(horizon + focal / ahead / 2) - size[0]
            else:
                top = round(horizon - figure.lift * scale - size[0] / 2)
            light, shade = self._light, bisect_left(self._shade_bounds, ahead)
            if figure.flashing:
                light, shade = FLASH, 0
            # Fog takes figures a little later than walls, so that they stand out from them.
            shade = shade * 2 // 3
            sprite = self._gallery.sprite(
                figure.picture, min(scale, TILE), figure.subject, light, shade
            )
            stamp(bitmap, sprite, left, top, size, None if clear_count == len(clear) else clear)
