"""Puts tiles and things together in one order, so that equal maps make equal levels."""

from collections.abc import Iterable, Sequence
from typing import Any

from termrampage.engine.level import Level, Thing, Tile
from termrampage.errors import UserError
from termrampage.maps.limits import MAX_SIDE, MAX_THINGS, MAX_TILE_KINDS, MAX_TILES


def assemble(
    name: str, width: int, tiles: Sequence[Tile], things: Iterable[Thing], **settings: Any
) -> Level:
    """Make a level from a tile for each cell. `settings` are the other fields of `Level`."""
    numbers = {tile: number for number, tile in enumerate(dict.fromkeys(tiles))}
    if len(numbers) > MAX_TILE_KINDS:
        raise UserError(f"{len(numbers)} kinds of tile; the limit is {MAX_TILE_KINDS}")
    cells = bytes(map(numbers.__getitem__, tiles))
    ordered = sorted(things, key=lambda thing: (thing.y, thing.x, type(thing).__name__))
    return Level(name, width, tuple(numbers), cells, tuple(ordered), **settings)


def require_size(width: int, height: int) -> None:
    if not width or not height:
        raise UserError("the map is empty")
    if max(width, height) > MAX_SIDE:
        raise UserError(f"the map is {width}x{height}; the limit is {MAX_SIDE} tiles each way")


def require_few_things(count: int) -> None:
    if count > MAX_THINGS:
        raise UserError(f"{count:,} things; the limit is {MAX_THINGS:,}")


def require_few_tiles(count: int, file: object) -> None:
    if count > MAX_TILES:
        raise UserError(f"{file}: the levels have more than {MAX_TILES:,} tiles in all, the limit")


def neighbours(cell: int, width: int, count: int) -> list[int]:
    """Return the cells west, east, north and south of one, in a map of `count` cells."""
    x = cell % width
    sides = (cell - 1 if x else -1, cell + 1 if x + 1 < width else -1, cell - width, cell + width)
    return [side for side in sides if 0 <= side < count]
