"""Which weapon to hold, and when to pull its trigger."""

from termrampage.engine.bestiary import PROJECTILES
from termrampage.engine.geometry import distance, relative
from termrampage.engine.items import WEAPONS
from termrampage.engine.kinds import WeaponKind
from termrampage.engine.monster import Monster
from termrampage.engine.prop import Prop
from termrampage.engine.ray import cast
from termrampage.engine.world import World

THRIFT = 1.25  # Ammunition is spent only for this much more damage than the free weapon's,
LOYALTY = 1.2  # and a weapon is put away only for this much more than its own.
BIG_JOB = 140  # The health of a crowd that is worth spinning up for, or a blast.
BLAST_MARGIN = 1.1
EAGERNESS = 1.3  # Like anyone, it fires a little before it is on target.


def best_weapon(world: World, target: Monster | Prop, foes: list[Monster], unsafe: bool) -> str:
    """`unsafe` says that a blast might set off barrels near the player."""
    arsenal, gap = world.player.arsenal, max(distance(world.player, target), 0.1)

    def merit(name: str) -> float:
        weapon = WEAPONS[name]
        rate = weapon.damage / weapon.cooldown
        if not isinstance(target, Monster):
            return 0 if weapon.projectile or weapon.rays > 1 else 1 + (name == arsenal.weapon)
        if weapon.projectile:
            caught = [it for it in foes if distance(it, target) < 1.5]
            crowded = any(distance(world.player, it) < _blast_gap(weapon) for it in foes)
            if unsafe or crowded or gap > 9 or _toughness(caught) < BIG_JOB:
                return 0
            rate *= len(caught) / (1 - min(target.kind.armor, 0.9))
        elif weapon.spin_up and not arsenal.spin and _toughness(foes) < BIG_JOB:
            return 0
        if weapon.spread:
            rate *= min(target.radius / (gap * weapon.spread), 1)
        return (
            rate / (THRIFT if weapon.capacity else 1) * (LOYALTY if weapon is arsenal.kind else 1)
        )

    return max(arsenal.usable(), key=merit)


def should_fire(world: World, target: Monster | Prop, unsafe: list[Prop]) -> bool:
    player = world.player
    weapon, facing = player.arsenal.kind, player.facing
    ahead, aside = relative(player, facing, target.x, target.y)
    slack = 3 if player.arsenal.spin else EAGERNESS if weapon.capacity is None else 1
    if ahead <= 0 or abs(aside) > target.radius * slack:
        return False
    if weapon.projectile:
        room = _blast_gap(weapon)
        return (
            not unsafe
            and cast(world.terrain, player, facing, room) == room
            and all(distance(player, it) > room or not it.sees_player for it in world.living())
        )
    for barrel in unsafe:
        ahead, aside = relative(player, facing, barrel.x, barrel.y)
        # The margin covers the turn and the step that come before the shot in the same tick.
        if ahead > 0 and abs(aside) < barrel.radius + 0.15 + ahead * (weapon.spread * 1.2 + 0.1):
            return False
    shielded = isinstance(target, Monster) and target.kind.armor and target.state != "attacking"
    return not (shielded and weapon.capacity)


def _blast_gap(weapon: WeaponKind) -> float:
    return PROJECTILES[weapon.projectile or ""].blast + BLAST_MARGIN


def _toughness(monsters: list[Monster]) -> int:
    return sum(it.health * (2 if it.kind.armor else 1) for it in monsters)
