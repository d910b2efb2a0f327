"""A wall that slides away."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from termrampage.engine.collision import move
from termrampage.engine.geometry import Box, overlaps
from termrampage.engine.input import TICK_RATE, ticks
from termrampage.engine.level import PushWallSpot
from termrampage.engine.sound import SoundEvent

if TYPE_CHECKING:
    from termrampage.engine.world import World

TICKS_A_TILE = ticks(4)
CRUSH_DAMAGE = 120 // TICK_RATE


class PushWall(Struct):
    opaque: ClassVar[bool] = True
    path_cost: ClassVar[int] = 0

    spot: PushWallSpot
    channel: int
    x: int  # The tile that it is on, or is leaving.
    y: int
    dx: int = 0
    dy: int = 0
    slid: int = 0  # Ticks since it left that tile.
    travelled: int = 0

    @property
    def moving(self) -> bool:
        return bool(self.dx or self.dy)

    @property
    def box(self) -> Box:
        x = self.x + self.dx * self.slid / TICKS_A_TILE
        y = self.y + self.dy * self.slid / TICKS_A_TILE
        return x, y, x + 1, y + 1

    def push(self, world: World, dx: int, dy: int) -> None:
        if self.moving or (self.spot.reach and self.travelled):
            return
        if self._claim_next(world, dx, dy) and not self.travelled and not self.spot.tag:
            world.find_secret()

    def update(self, world: World) -> None:
        self.slid += 1
        if not self._clear_the_way(world):
            self.slid -= 1
        left, top, _, _ = self.box
        if self.slid >= TICKS_A_TILE:
            world.terrain.place(world.cell(self), None)
            self.x, self.y, self.slid = self.x + self.dx, self.y + self.dy, 0
            self.travelled += 1
            if self.travelled == self.spot.reach or not self._claim_next(world, self.dx, self.dy):
                self.dx = self.dy = 0
                world.sounds.append(SoundEvent(None, self.channel))
                world.play("wallThud", left + 0.5, top + 0.5)
                return
        world.play("wallSlide", left + 0.5, top + 0.5, self.channel)

    def _claim_next(self, world: World, dx: int, dy: int) -> bool:
        ahead = world.terrain.cell(self.x + dx, self.y + dy)
        if world.terrain.cells[ahead]:
            return False
        self.dx, self.dy = dx, dy
        world.terrain.place(ahead, self)
        return True

    def _clear_the_way(self, world: World) -> bool:
        """Shove bodies ahead. It grinds against one that is trapped, and never passes into it."""
        box, clear = self.box, True
        for body in world.bodies():
            if overlaps(body, box):
                move(world.terrain, body, self.dx / TICKS_A_TILE, self.dy / TICKS_A_TILE)
                if overlaps(body, box):
                    clear = False
                    if body.health > 0:
                        body.hurt(world, CRUSH_DAMAGE)
                        if body.health <= 0:
                            world.play("squelch", body.x, body.y)
        return clear
