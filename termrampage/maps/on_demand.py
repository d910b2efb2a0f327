"""Levels that are read or made only when they are asked for."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import overload

from termrampage.engine.level import Level


class OnDemand(Sequence[Level]):
    """`make` takes an index from 0. The latest `keep` levels are remembered, or by default all."""

    def __init__(self, count: int, make: Callable[[int], Level], keep: int | None = None) -> None:
        self._indices = range(count)
        self._level = lru_cache(keep)(make)

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> list[Level]: ...
    def __getitem__(self, index: int | slice) -> Level | list[Level]:
        if isinstance(index, slice):
            return [self._level(it) for it in self._indices[index]]
        return self._level(self._indices[index])
