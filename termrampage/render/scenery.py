"""A level's textures, laid out as tables for the renderer to gather from."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from termrampage.engine.level import Level, PushWallSpot
from termrampage.frame import SHADES, SUBJECT_SHIFT, Subject
from termrampage.render.faces import Faces, gridded
from termrampage.render.gallery import Gallery
from termrampage.render.light import Light
from termrampage.render.texture import MIPS, SIZE

FLOOR_SIZE = 16
DARK_FACE = 0.72
HALF = SIZE // 2


class Scenery:
    def __init__(self, level: Level, gallery: Gallery) -> None:
        self.level = level
        self.faces = Faces(level)
        self._gallery = gallery
        self._lay_floors()
        self._index_walls()

    def lit_palette(self, light: Light) -> NDArray[np.uint32]:
        """Return (2, SHADES, colours) pixels: for the lighter faces, and for the darker."""
        darker = np.where(self._subjects == Subject.WALL, Subject.DARK_WALL, self._subjects)
        sides = [
            light.on(self._palette, np.arange(SHADES)[:, None], dim) | subjects << SUBJECT_SHIFT
            for dim, subjects in ((1, self._subjects), (DARK_FACE, darker))
        ]
        return np.stack(sides).astype(np.uint32)

    def lit_floors(self, light: Light, mips: Iterable[int]) -> NDArray[np.uint32]:
        """Return (SHADES, floors, 16, 16, 2) pixels: a ceiling's, then the floor's below it."""
        step = SIZE // FLOOR_SIZE
        texels = np.array([[self._gallery.mipmaps(name) for name in it] for it in self._pairs])
        texels = texels[:, :, list(mips), ::step, ::step].transpose(2, 0, 3, 4, 1, 5)
        pixels = light.on(texels, np.arange(SHADES).reshape(-1, 1, 1, 1, 1))
        pixels |= np.array([Subject.CEILING, Subject.FLOOR], np.uint32) << SUBJECT_SHIFT
        return pixels

    def _lay_floors(self) -> None:
        level = self.level
        pairs: dict[tuple[str, str], int] = {}
        numbers = [pairs.setdefault((it.ceiling, it.floor), len(pairs)) for it in level.legend]
        floors = gridded(level, numbers, border=0)
        for spot in level.all(PushWallSpot):
            under = level.nearest_floor(spot.x, spot.y)
            floors[spot.y + 1, spot.x + 1] = pairs.get((under.ceiling, under.floor), 0)
        self._pairs = list(pairs)
        # (side, side): add a texel's 16 y + x on the whole map to this, and get its place in one
        # shade of `lit_floors`.
        columns = np.arange(len(floors), dtype=np.int32)
        rows = columns[:, None]
        self.floors: NDArray[np.int32] = ((floors - rows) * FLOOR_SIZE - columns) * FLOOR_SIZE

    def _index_walls(self) -> None:
        """Replace texels by their place in one small palette, so that lighting is a table."""
        looks = self.faces.looks
        texels = np.stack([self._gallery.mipmaps(*layers) for _, layers in looks])
        # Bits that no 15-bit colour could show would only swell the palette.
        keys = texels.view("<u4")[..., 0] & np.uint32(0x03FCFCFC)
        keys |= np.array([subject << 26 for subject, _ in looks], np.uint32).reshape(-1, 1, 1, 1)
        colors, places = np.unique(keys.ravel(), return_inverse=True)
        self._subjects = colors >> 26
        self._palette = (colors & 0x03FFFFFF).astype("<u4").view(np.uint8).reshape(-1, 4)
        columns = places.reshape(keys.shape).swapaxes(2, 3).astype(np.int32)
        # (looks, MIPS, SIZE * SIZE): each mip, column by column, as places in the palette. A column
        # is folded at eye level: it runs outward, with a texel above and a texel below in turn.
        folded = np.stack([columns[..., HALF - 1 :: -1], columns[..., HALF:]], axis=-1)
        self.walls = folded.reshape(len(looks), MIPS, -1)
