"""Something to walk over and keep."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from termrampage.engine.effect import Effect
from termrampage.engine.input import ticks
from termrampage.engine.items import PICKUPS
from termrampage.engine.kinds import PickupKind
from termrampage.engine.player import MAX_ARMOR, Player

if TYPE_CHECKING:
    from termrampage.engine.world import World

RADIUS = 0.5
FLASH_ALPHA = 0.5


class Pickup(Struct):
    kind: str
    x: float
    y: float


def collect(world: World) -> list[Pickup]:
    """Take what the player is on and can use, and return it."""
    player, taken = world.player, []
    x, y, reach = player.x, player.y, player.radius + RADIUS
    for pickup in [it for it in world.pickups if abs(it.x - x) < reach and abs(it.y - y) < reach]:
        if is_useful(PICKUPS[pickup.kind], player):
            world.pickups.remove(pickup)
            give(world, PICKUPS[pickup.kind])
            taken.append(pickup)
    return taken


def is_useful(kind: PickupKind, player: Player) -> bool:
    """Whether the player would gain by it. If not, it stays on the floor for later."""
    if kind.health:
        return player.health < player.max_health
    if kind.armor:
        return player.armor < MAX_ARMOR
    if kind.ammo and not kind.weapon:
        return player.arsenal.room_for(kind.ammo[0]) > 0
    return True


def give(world: World, kind: PickupKind) -> None:
    player = world.player
    player.health = min(player.health + kind.health, player.max_health)
    player.armor = min(player.armor + kind.armor, MAX_ARMOR)
    if kind.ammo:
        player.arsenal.stock(*kind.ammo)
    if kind.weapon:
        player.arsenal.acquire(kind.weapon)
    if kind.key and kind.key not in player.keys:
        player.keys.append(kind.key)
    if world.arena:
        world.arena.cash += kind.cash
        world.arena.experience += kind.experience
    world.tally.score += kind.treasure
    if kind.flash is not None:
        world.effects.append(Effect("fade-in", kind.flash, ticks(0.5), FLASH_ALPHA))
    if kind.message:
        world.say(kind.message)
    world.play(kind.sound, player.x, player.y)
