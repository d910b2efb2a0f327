"""A thin slab that slides aside at a touch."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

from termrampage.engine.easing import ease_in_out
from termrampage.engine.geometry import Box, overlaps
from termrampage.engine.input import ticks
from termrampage.engine.level import DoorSpot

if TYPE_CHECKING:
    from termrampage.engine.world import World

SLIDE_TICKS = ticks(0.5)
OPEN_TICKS = ticks(3)
CLOSED_PATH_COST = 5


class Door(Struct):
    opaque: ClassVar[bool] = True

    spot: DoorSpot
    x: int
    y: int
    north_south: bool
    locked: bool
    state: Literal["closed", "opening", "open", "closing"] = "closed"
    slid: int = 0  # Ticks of sliding that lie between it and shut.
    waited: int = 0
    held: bool = False  # Opened for good.

    @property
    def openness(self) -> float:
        return ease_in_out(self.slid / SLIDE_TICKS)

    @property
    def box(self) -> Box:
        return self._slab(self.openness)

    @property
    def path_cost(self) -> int:
        return 0 if self.locked else CLOSED_PATH_COST if self.state == "closed" else 1

    def open(self, world: World) -> None:
        if not self.locked and self.state in ("closed", "closing"):
            self.state = "opening"
            self._announce(world)

    def unlock(self, world: World) -> None:
        self.locked = False
        world.terrain.place(world.cell(self), self)

    def update(self, world: World) -> None:
        if self.state == "opening":
            self.slid += 1
            if self.slid >= SLIDE_TICKS:
                self.state, self.waited = "open", 0
        elif self.state == "open":
            self.waited += 1
            if self.waited >= OPEN_TICKS and not self.held and not self._obstructed(world):
                self.state = "closing"
                self._announce(world)
        elif self._obstructed(world):
            self.open(world)
        else:
            self.slid -= 1
            if self.slid <= 0:
                self.state = "closed"
                world.terrain.place(world.cell(self), self)

    def _slab(self, openness: float) -> Box:
        x, y = self.x, self.y
        if self.north_south:
            return x + 0.5, y + openness, x + 0.5, y + 1
        return x + openness, y + 0.5, x + 1, y + 0.5

    def _obstructed(self, world: World) -> bool:
        shut = self._slab(0)
        return any(overlaps(body, shut) for body in world.bodies())

    def _announce(self, world: World) -> None:
        world.terrain.place(world.cell(self), self)
        world.play("doorSlide", self.x + 0.5, self.y + 0.5)
