"""A switch on a wall, and the actions that switches, triggers and deaths set off."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from termrampage.engine.geometry import direction
from termrampage.engine.input import ticks
from termrampage.engine.level import Action, SwitchSpot

if TYPE_CHECKING:
    from termrampage.engine.world import World

FRAMES = 4
FLIP_TICKS = ticks(0.4)
RELEASE_TICKS = ticks(0.3)


class Switch(Struct):
    spot: SwitchSpot
    on: bool = False
    flipping: int = 0  # Ticks left.
    touched_at: int = -RELEASE_TICKS - 1

    @property
    def frame(self) -> int:
        """Return which picture shows, from 1 (off) to 4 (on)."""
        played = min((FLIP_TICKS - self.flipping) * FRAMES // FLIP_TICKS, FRAMES - 1)
        return 1 + played if self.on else FRAMES - played

    def touch(self, world: World) -> None:
        # Only a light switch flips back, and leaning on it counts as one touch.
        leaning, self.touched_at = world.time - self.touched_at <= RELEASE_TICKS, world.time
        verbs = {action.verb for action in self.spot.actions}
        if not self.flipping and not leaning and (not self.on or verbs - {"say"} == {"lights"}):
            self.on, self.flipping = not self.on, FLIP_TICKS
            world.play("switchFlip", self.spot.x + 0.5, self.spot.y + 0.5)

    def update(self, world: World) -> None:
        self.flipping -= 1
        if not self.flipping:
            perform(world, self.spot.actions)


def perform(world: World, actions: Iterable[Action]) -> None:
    for action in actions:
        match action.verb:
            case "exit":
                world.leave(action.target)
            case "unlock" | "open":
                _work_doors(world, action)
            case "push":
                for wall in world.pushwalls:
                    if wall.spot.tag == action.target:
                        wall.push(world, *map(round, direction(wall.spot.heading)))
            case "lights":
                world.dark = not world.dark
            case "say":
                world.say(action.target)
            case "secret":
                world.find_secret()


def _work_doors(world: World, action: Action) -> None:
    for door in world.doors:
        if door.spot.tag == action.target:
            door.unlock(world)
            if action.verb == "open":
                door.held = True
                door.open(world)
