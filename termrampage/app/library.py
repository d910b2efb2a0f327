"""A level pack, ready to play. Every session in a process can share one."""

from collections.abc import Sequence

from termrampage.engine.game import Mode
from termrampage.engine.level import Level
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
