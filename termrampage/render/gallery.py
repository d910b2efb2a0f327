"""All the art, by name: ours, and a level pack's on top of it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from termrampage.render.grids import Picture, parse_grids
from termrampage.render.sprite import ready_sprite, shrunk
from termrampage.render.texture import mipmaps

ART = Path(__file__).with_name("art")
STAND_IN = "rubble"  # A save outlives the pack that drew its pictures.


class Gallery:
    """Pictures, and the forms of them that drawing needs. Many renderers can share one."""

    def __init__(self, pictures: Mapping[str, Picture] | None = None) -> None:
        self._pictures: dict[str, Picture] = {}
        for path in sorted(ART.glob("*.txt")):
            self._pictures |= parse_grids(path.read_text("utf-8"), path.name)
        self._pictures |= pictures or {}
        self.mipmaps = lru_cache(256)(lambda *layers: mipmaps([self[name] for name in layers]))
        self._shrunk = lru_cache(1024)(lambda name, scale: shrunk(self[name], scale))
        self.sprite = lru_cache(2048)(
            lambda name, scale, subject, light, shade: ready_sprite(
                self._shrunk(name, scale), subject, light, shade
            )
        )

    @property
    def names(self) -> list[str]:
        return list(self._pictures)

    def __contains__(self, name: str) -> bool:
        return name in self._pictures

    def __getitem__(self, name: str) -> Picture:
        return self._pictures[name if name in self._pictures else STAND_IN]
