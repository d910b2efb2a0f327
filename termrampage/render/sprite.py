"""Prepares a picture for standing free, and draws it at any size."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termrampage.frame import SUBJECT_SHIFT, Bitmap, Subject
from termrampage.render.grids import GLOWING, SOLID, Picture
from termrampage.render.light import Light

TILE = 32  # A sprite's pixels to a tile.


def shrunk(picture: Picture, scale: int) -> Picture:
    """Return a picture with `scale` pixels to a tile, each a mean of the old ones."""
    if scale >= TILE:
        return picture
    height, width, _ = picture.shape
    # A pixel's kind is its weight: one that glows counts double, so that far eyes still shine.
    planes = np.empty((5, height, width), np.float32)
    planes[:4] = picture.transpose(2, 0, 1)
    planes[:3] *= planes[3]
    np.minimum(planes[3], SOLID, out=planes[4])
    means = _averager(height, scale) @ planes @ _averager(width, scale).T
    weight, cover = means[3], means[4]
    means[:3] /= np.maximum(weight, 1e-6)
    covered = cover >= min(0.45, cover.item(cover.argmax()))
    means[3] = np.where(weight - cover > 0.15, GLOWING, covered)
    small: Picture = means[:4].transpose(1, 2, 0).astype(np.uint8, order="C")
    return small


@lru_cache(512)
def _averager(size: int, scale: int) -> NDArray[np.float32]:
    """Return the (new size, size) share that each old pixel has in each new one.

    A new pixel takes only the middle half of what it covers: the whole would blur the outlines.
    """
    span = size / scaled(size, scale)
    centres = np.arange(span / 2, size, span)[:, None] - np.arange(size)
    overlaps = np.minimum(centres + span / 4, 1) - np.maximum(centres - span / 4, 0)
    return np.asarray(np.maximum(overlaps, 0) / (span / 2), np.float32)


def scaled(size: int, scale: int) -> int:
    return max((size * scale + TILE // 2) // TILE, 1)


class Sprite(NamedTuple):
    pixels: Bitmap
    drawn: NDArray[np.bool_]


def lit_sprite(picture: Picture, subject: Subject, light: Light, shade: int) -> Sprite:
    pixels = light.on(picture, shade) | np.uint32(subject << SUBJECT_SHIFT)
    return Sprite(pixels, picture[..., 3] > 0)


class Dots(NamedTuple):
    """A sprite's drawn pixels, column by column. Scattering them beats copying through a mask."""

    places: NDArray[np.intp]  # In a flat bitmap, from the sprite's top left corner.
    pixels: NDArray[np.uint32]
    starts: list[int]  # Where each column starts among them, and where the last ends.


def dots(sprite: Sprite, bitmap_width: int) -> Dots:
    columns, rows = sprite.drawn.T.nonzero()
    starts = columns.searchsorted(np.arange(sprite.drawn.shape[1] + 1)).tolist()
    return Dots(rows * bitmap_width + columns, sprite.pixels[rows, columns], starts)


def stretched(sprite: Sprite, size: tuple[int, int], rows: slice, columns: slice) -> Sprite:
    """Return part of what a sprite would be at (height, width)."""
    pixels, drawn = sprite
    down, across = _stretch(len(pixels), size[0])[rows], _stretch(pixels.shape[1], size[1])[columns]
    # Columns first: the second gather then copies whole rows.
    return Sprite(pixels.take(across, 1).take(down, 0), drawn.take(across, 1).take(down, 0))


def stamp(
    bitmap: Bitmap,
    sprite: Sprite,
    left: int,
    top: int,
    size: tuple[int, int],
    clear_columns: bytes = b"",
) -> None:
    """Draw a sprite at (height, width).

    `clear_columns` has a byte for each column that it covers on the bitmap: 0 where it is hidden.
    """
    pixels, drawn = sprite
    right, bottom = left + size[1], top + size[0]
    if right <= 0 or bottom <= 0:
        return
    x, y = left if left > 0 else 0, top if top > 0 else 0
    target = bitmap[y:bottom, x:right]
    if not target.shape == size == pixels.shape:
        height, width = target.shape
        part = slice(y - top, y - top + height), slice(x - left, x - left + width)
        whole = size == pixels.shape
        pixels, drawn = (pixels[part], drawn[part]) if whole else stretched(sprite, size, *part)
    if 0 in clear_columns:
        drawn = drawn & np.frombuffer(clear_columns, np.bool_)
    np.copyto(target, pixels, where=drawn)


@lru_cache(512)
def _stretch(size: int, new_size: int) -> NDArray[np.intp]:
    return np.arange(size, 2 * size * new_size, 2 * size) // (2 * new_size)
