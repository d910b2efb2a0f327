"""A level pack, ready to play. Every session in a process can share one."""

import os
import zlib
from collections.abc import Sequence
from pathlib import Path

from termrampage.engine.game import Mode
from termrampage.engine.level import Level
from termrampage.maps.load import campaign, load_pack
from termrampage.maps.pack import Pack
from termrampage.render.gallery import Gallery


class Library:
    def __init__(self, pack: Pack, key: str = "termrampage") -> None:
        self.pack = pack
        self.key = key  # Names its saves and scores, so it must be safe in a file's name.
        self.gallery = Gallery(pack.pictures)

    def levels(self, mode: Mode, seed: int) -> Sequence[Level]:
        if mode == "endless":
            from termrampage.maps.generator.endless import Endless  # Only this mode pays for it.

            return Endless(seed)
        if mode == "waves" and self.pack.arena:
            return [self.pack.arena]
        return self.pack.levels


def open_library(path: Path | None, codes: list[str] | None) -> Library:
    """Load a pack or, with no path, the campaign."""
    if not path:
        return Library(campaign())
    place = os.fsencode(os.path.realpath(path))
    return Library(load_pack(path, codes), f"pack-{zlib.crc32(place):08x}")
