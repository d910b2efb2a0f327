"""A level's walls and floors, laid out as tables for the renderer to gather from."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from termrampage.engine.level import PLAIN_WALL, DoorSpot, Level, PushWallSpot, SwitchSpot
from termrampage.engine.switch import FRAMES, Switch
from termrampage.frame import SHADES, SUBJECT_SHIFT, Subject
from termrampage.render.gallery import Gallery
from termrampage.render.light import Light
from termrampage.render.texture import SIZE

EAST, WEST, SOUTH, NORTH = range(4)  # The way that a ray is going when it meets a face.
NO_WALL = 1 << 24
FLOOR_SIZE = 16
DARK_FACE = 0.72
HALF = SIZE // 2

Look = tuple[Subject, tuple[str, ...]]  # What it is, and its pictures from the bottom layer up.


class Scenery:
    def __init__(self, level: Level, gallery: Gallery) -> None:
        self.level = level
        self._gallery = gallery
        self._looks: dict[Look, int] = {}
        self.side = side = max(level.width, level.height) + 2
        cells = np.frombuffer(level.cells, np.uint8).reshape(level.height, level.width)
        inside = np.s_[1 : level.height + 1, 1 : level.width + 1]

        used = set(level.cells)
        walls = [tile.wall if index in used else None for index, tile in enumerate(level.legend)]
        plain = self.wall_look(next(filter(None, walls), PLAIN_WALL))
        grid = np.full((side, side), plain, np.int32)
        grid[inside] = np.take([self.wall_look(it) if it else NO_WALL for it in walls], cells)

        pairs: dict[tuple[str, str], int] = {}
        floors = [pairs.setdefault((it.floor, it.ceiling), len(pairs)) for it in level.legend]
        self.floors = np.zeros((side, side), np.int32)
        self.floors[inside] = np.take(floors, cells)
        for spot in level.all(PushWallSpot):
            under = level.nearest_floor(spot.x, spot.y)
            self.floors[spot.y + 1, spot.x + 1] = pairs.get((under.floor, under.ceiling), 0)
            grid[spot.y + 1, spot.x + 1] = NO_WALL
        # (side, side): add a texel's 16 y + x on the whole map to this, and get its place in one
        # shade of `lit_floors`.
        rows, columns = np.ogrid[:side, :side]
        self.floors[:] = ((self.floors - rows) * FLOOR_SIZE - columns) * FLOOR_SIZE
        self._floor_pairs = list(pairs)

        # (4, side, side): by a ray's way, then the grid line that it crosses, then the place along
        # that line, the look of the face there.
        self.faces = np.stack([grid.T, grid.T, grid, grid])
        for door in level.all(DoorSpot):
            self._add_door(door)
        self._switch_frames: list[int] = []
        for switch in level.all(SwitchSpot):
            for frame in range(1, FRAMES + 1):
                self._switch_look(switch, frame)
        self._index_texels()

    def wall_look(self, picture: str | None) -> int:
        return self.look(Subject.WALL, picture or PLAIN_WALL)

    def show_switches(self, switches: list[Switch]) -> None:
        frames = [switch.frame if switch.on or switch.flipping else 1 for switch in switches]
        if frames != self._switch_frames:
            self._switch_frames = frames
            for switch, frame in zip(switches, frames, strict=True):
                x, y, look = (
                    switch.spot.x + 1,
                    switch.spot.y + 1,
                    self._switch_look(switch.spot, frame),
                )
                self.faces[:SOUTH, x, y] = self.faces[SOUTH:, y, x] = look

    def lit_palette(self, light: Light) -> NDArray[np.uint32]:
        """Return (2, SHADES, colours) pixels: for the lighter faces, and for the darker."""
        shades = np.arange(SHADES)[:, None]
        darker = np.where(self._subjects == Subject.WALL, Subject.DARK_WALL, self._subjects)
        return np.stack(
            [
                light.on(self._palette, shades) | self._subjects << SUBJECT_SHIFT,
                light.on(self._palette, shades, DARK_FACE) | darker << SUBJECT_SHIFT,
            ]
        ).astype(np.uint32)

    def lit_floors(self, light: Light, mips: Iterable[int]) -> NDArray[np.uint32]:
        """Return (SHADES, floors, 16, 16, 2) pixels: a ceiling's, then the floor's below it."""
        step = SIZE // FLOOR_SIZE
        pairs = [
            np.stack(
                [self._gallery.mipmaps(name)[:, ::step, ::step] for name in pair[::-1]], axis=3
            )
            for pair in self._floor_pairs
        ]
        texels = np.stack(pairs, axis=1)[list(mips)]
        subjects = np.array([Subject.CEILING, Subject.FLOOR], np.uint32) << SUBJECT_SHIFT
        pixels = light.on(texels, np.arange(SHADES).reshape(-1, 1, 1, 1, 1))
        pixels |= subjects
        return pixels

    def look(self, subject: Subject, *layers: str) -> int:
        """Return the number of a face's look. All must be asked for while the scenery is built."""
        return self._looks.setdefault((subject, layers), len(self._looks))

    def _switch_look(self, spot: SwitchSpot, frame: int) -> int:
        wall = self.level.tile(spot.x, spot.y).wall or PLAIN_WALL
        return self.look(Subject.SWITCH, wall, f"{spot.picture}-{frame}")

    def _add_door(self, spot: DoorSpot) -> None:
        x, y = spot.x + 1, spot.y + 1
        if self.level.runs_north_south(spot):
            jambs = (NORTH, y - 1, x), (SOUTH, y + 1, x)
        else:
            jambs = (WEST, x - 1, y), (EAST, x + 1, y)
        for face in jambs:
            if self.faces[face] != NO_WALL:
                self.faces[face] = self.wall_look("jamb")
        self.look(Subject.DOOR, spot.picture)

    def _index_texels(self) -> None:
        """Replace texels by their place in one small palette, so that lighting is a table."""
        texels = np.stack([self._gallery.mipmaps(*layers) for _, layers in self._looks])
        # Bits that no 15-bit colour could show would only swell the palette.
        keys = texels.view("<u4")[..., 0] & np.uint32(0x03FCFCFC)
        keys |= np.array([subject << 26 for subject, _ in self._looks], np.uint32)[
            :, None, None, None
        ]
        colors, places = np.unique(keys.ravel(), return_inverse=True)
        self._subjects = colors >> 26
        self._palette = (colors & 0x03FFFFFF).astype("<u4").view(np.uint8).reshape(-1, 4)
        columns = places.reshape(keys.shape).swapaxes(2, 3)
        # (looks * MIPS * SIZE, SIZE): each column of each mip, folded at eye level. It runs outward
        # from there, with a texel above and a texel below in turn.
        folded = np.stack([columns[..., HALF - 1 :: -1], columns[..., HALF:]], axis=-1)
        self.columns = folded.reshape(-1, SIZE)
