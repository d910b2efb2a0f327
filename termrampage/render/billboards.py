"""Draws monsters, props and pickups as flat pictures that face the camera."""

from bisect import bisect_left

from termrampage.engine.world import World
from termrampage.frame import Bitmap
from termrampage.render.camera import Camera
from termrampage.render.gallery import Gallery
from termrampage.render.light import Light
from termrampage.render.poses import figure
from termrampage.render.rays import DEPTH, Rays
from termrampage.render.sight import THICKNESS, Sight
from termrampage.render.sprite import TILE, stamp

FLASH = Light(brightness=1.8)


class Billboards:
    def __init__(self, gallery: Gallery, light: Light, width: int) -> None:
        self._gallery = gallery
        self._light = light
        self._shade_bounds = light.bounds
        self._sight = Sight(width)

    def paint(
        self, bitmap: Bitmap, camera: Camera, rays: Rays, world: World, flashes: bool
    ) -> None:
        gallery, width, focal, horizon = self._gallery, camera.width, camera.focal, len(bitmap) / 2
        depth = rays.hits[DEPTH]
        # Most figures are wholly hidden or wholly clear, and a list tells that faster than numpy.
        walls = depth.tolist()
        for thing, place in self._sight.things(world, camera, rays):
            picture, subject, flashing, lift = figure(world, thing)
            tile, near = focal / place.real, place.real - THICKNESS
            scale = int(tile + 0.5) or 1
            size = gallery.size(picture, scale)
            left = round((width - size[1]) / 2 + place.imag * tile)
            first, last = left if left > 0 else 0, left + size[1]
            if left >= width or last <= 0:
                continue
            clear = min(behind := walls[first:last]) > near
            if not clear and max(behind) <= near:
                continue
            if flashing and flashes:
                light, shade = FLASH, 0
            else:  # Fog takes figures a little later than walls, so that they stand out from them.
                light, shade = self._light, bisect_left(self._shade_bounds, place.real) * 2 // 3
            sprite = gallery.sprite(picture, scale if scale < TILE else TILE, subject, light, shade)
            bottom = round(horizon + (tile / 2 if lift is None else size[0] / 2 - lift * tile))
            columns = None if clear else depth[first:last] > near
            stamp(bitmap, sprite, left, bottom - size[0], size, columns)
