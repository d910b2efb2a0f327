"""Formats in which a cell is two numbers, a tile and a thing, and what the numbers mean."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from termrampage.engine.content.tables import Tables
from termrampage.engine.level import PLAIN_WALL
from termrampage.errors import UserError
from termrampage.maps.formats.legend import Entry, read_entry
from termrampage.maps.formats.toml_file import parse_toml

_MEANING = re.compile(r"\s*(tile|thing)[\s:]*(-?\d{1,9})\s*=\s*(\S.*)", re.IGNORECASE | re.DOTALL)
_TABLE = re.compile(r"\s*table\s*=\s*([12])\s*", re.IGNORECASE)
_WORDS = {
    "nothing": Entry(),
    "wall": Entry(PLAIN_WALL),
    "start": Entry(start="east"),
    "pushwall": Entry(pushwall=True),
    "exit": Entry(switch=True),
}


class Codes(Struct):
    tiles: dict[int, Entry] = field(default_factory=dict)
    things: dict[int, Entry] = field(default_factory=dict)
    table: int = 2  # Which of our tables for Wolfenstein 3D these go on top of.

    def __or__(self, other: "Codes") -> "Codes":
        return Codes(self.tiles | other.tiles, self.things | other.things)


def parse_codes(meanings: Iterable[str]) -> Codes:
    """Read meanings such as "tile:8=stone" or 'thing:9={monster="hound", ambush=true}'."""
    codes = Codes()
    for meaning in meanings:
        if chosen := _TABLE.fullmatch(meaning):
            codes.table = int(chosen[1])
            continue
        found = _MEANING.fullmatch(meaning)
        if not found:
            raise UserError(f"--code {meaning!r}: write it like tile:8=stone or thing:9=hound")
        table = codes.tiles if found[1].lower() == "tile" else codes.things
        table[int(found[2])] = _entry(found[3].strip(), f"--code {meaning!r}")
    return codes


def stacked(tile: Entry, thing: Entry) -> Entry:
    """Return the entry for a thing on a tile."""
    wall, floor = thing.wall or tile.wall, thing.floor or tile.floor
    ceiling = thing.ceiling or tile.ceiling
    return replace(tile, wall=wall, floor=floor, ceiling=ceiling, also=(*tile.also, thing))


def _entry(text: str, place: str) -> Entry:
    def on_error(_: str, message: str) -> None:
        raise UserError(f"{place}: {message}")

    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    value = parse_toml(f"it = {text}", Path("--code"))["it"] if text.startswith("{") else text
    return read_entry(value, Tables(), on_error)
