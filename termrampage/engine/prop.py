"""Furniture, some of which explodes."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from termrampage.engine.blast import explode
from termrampage.engine.geometry import Box
from termrampage.engine.input import ticks
from termrampage.engine.items import PROPS

if TYPE_CHECKING:
    from termrampage.engine.world import World

FUSE_TICKS = ticks(0.15)  # Long enough to see a row of barrels go off one by one.
BLAST_RADIUS = 2.2


class Prop(Struct):
    opaque: ClassVar[bool] = False
    path_cost: ClassVar[int] = 0
    radius: ClassVar[float] = 0.3  # With a body's own radius, this keeps it out of the cell.

    kind: str
    x: float
    y: float
    fuse: int = 0

    @property
    def box(self) -> Box:
        x, y, radius = self.x, self.y, self.radius
        return x - radius, y - radius, x + radius, y + radius

    def ignite(self) -> None:
        self.fuse = self.fuse or FUSE_TICKS

    def update(self, world: World) -> None:
        self.fuse -= 1
        if not self.fuse:
            damage = PROPS[self.kind].blast
            self.kind += "-burst"
            world.barrels = [barrel for barrel in world.barrels if barrel is not self]
            world.terrain.place(world.cell(self), None)
            world.play("explosion", self.x, self.y)
            world.puff("explosion", self.x, self.y)
            explode(world, self, damage, BLAST_RADIUS)
