"""The levels of endless mode."""

from collections.abc import Sequence
from functools import lru_cache
from typing import overload

from msgspec.structs import replace

from termrampage.engine.chance import Chance
from termrampage.engine.level import Level
from termrampage.maps.generator.generate import BOSS_EVERY, generate
from termrampage.maps.generator.limits import DEPTHS
from termrampage.maps.generator.themes import THEMES

FIRST_SIDE, LAST_SIDE = 32, 52


class Endless(Sequence[Level]):
    """Ever harder levels, each made when it is asked for. The theme changes after each boss."""

    def __init__(self, seed: int) -> None:
        self._seed = Chance(seed % 2**64).below(2**53)  # So that near seeds share no levels.
        self._at_depth = lru_cache(2)(self._make)

    def __len__(self) -> int:
        return len(DEPTHS)

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> list[Level]: ...
    def __getitem__(self, index: int | slice) -> Level | list[Level]:
        if isinstance(index, slice):
            return [self._at_depth(depth) for depth in DEPTHS[index]]
        return self._at_depth(DEPTHS[index])

    def _make(self, depth: int) -> Level:
        side = min(FIRST_SIDE + 2 * (depth - 1), LAST_SIDE)
        theme = THEMES[(depth - 1) // BOSS_EVERY % len(THEMES)]
        level = generate(self._seed + depth, (side + 4, side), depth, theme)
        return replace(level, name=f"Depth {depth}: {level.name}")
