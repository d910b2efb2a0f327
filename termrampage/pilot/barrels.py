"""Which barrels are a danger to the player, and which to the monsters."""

from termrampage.engine.geometry import distance
from termrampage.engine.monster import Monster
from termrampage.engine.prop import BLAST_RADIUS, Prop
from termrampage.engine.ray import in_sight
from termrampage.engine.world import World

SAFE_GAP = BLAST_RADIUS + 0.7  # With room for the player's body and for a step during the fuse.
DEADLY_GAP = 1.5


def hazards(world: World) -> list[Prop]:
    """Return the barrels whose blast would reach the player, at once or down a chain."""
    player, terrain = world.player, world.terrain
    found = [it for it in world.barrels if distance(player, it) < SAFE_GAP]
    for link in found:  # The list grows as the chain is followed.
        found += [
            it
            for it in world.barrels
            if distance(link, it) < BLAST_RADIUS
            and it not in found
            and in_sight(terrain, it, link.x, link.y)
        ]
    return found


def best_trap(world: World, foes: list[Monster], unsafe: list[Prop]) -> Prop | None:
    """Return a barrel in sight that would do more harm than a few shots would."""
    best, most = None, 45
    for barrel in world.barrels:
        harm = sum(min(it.health, 60) for it in foes if distance(barrel, it) < DEADLY_GAP)
        if (
            harm > most
            and not barrel.fuse
            and barrel not in unsafe
            and in_sight(world.terrain, world.player, barrel.x, barrel.y)
        ):
            best, most = barrel, harm
    return best
