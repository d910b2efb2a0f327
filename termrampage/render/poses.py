"""Which picture shows each thing in the world at this moment."""

from collections.abc import Iterator

from msgspec import Struct

from termrampage.engine.arsenal import FIRING_TICKS, Arsenal
from termrampage.engine.geometry import distance
from termrampage.engine.input import ticks
from termrampage.engine.items import PROPS
from termrampage.engine.monster import FALL_TICKS, Monster
from termrampage.engine.world import PUFF_TICKS, World
from termrampage.frame import Subject
from termrampage.render.sight import Filter

STEPS_A_TILE = 5
STRIKE_TICKS = ticks(0.2)
FLASH_TICKS = 4
FLICKER_TICKS = ticks(0.2)
PUFF_FRAMES = {"explosion": 4}
MENACE = 1.15  # A monster that strikes without a wind-up raises its arms from this near.
FLIGHT_HEIGHT = -0.1


class Figure(Struct):
    picture: str
    x: float
    y: float
    subject: Subject
    lift: float | None = None  # Of its centre above eye level. Without one it stands on the floor.
    flashing: bool = False


def figures(world: World, visible: Filter, flashes: bool) -> Iterator[Figure]:
    time = world.time
    for prop in visible(world.props):
        frames = PROPS[prop.kind].frames
        frame = f"-{1 + time // FLICKER_TICKS % frames}" if frames > 1 else ""
        yield Figure(
            prop.kind + frame, prop.x, prop.y, Subject.PROP, flashing=flashes and prop.fuse > 0
        )
    for pickup in visible(world.pickups):
        yield Figure(pickup.kind, pickup.x, pickup.y, Subject.PICKUP)
    for monster in visible(world.monsters):
        picture = f"{monster.kind.pictures}-{_pose(world, monster)}"
        subject = Subject.PROP if picture.endswith("-dead") else Subject.MONSTER
        flashing = flashes and time - monster.hit_at < FLASH_TICKS
        yield Figure(picture, monster.x, monster.y, subject, flashing=flashing)
    for thrown in world.projectiles:
        picture = f"{thrown.kind}-{1 + time // 6 % 2}"
        yield Figure(picture, thrown.x, thrown.y, Subject.MONSTER, FLIGHT_HEIGHT)
    for puff in world.puffs:
        frame_number = 1 + (time - puff.born) * PUFF_FRAMES.get(puff.kind, 3) // PUFF_TICKS
        yield Figure(f"{puff.kind}-{frame_number}", puff.x, puff.y, Subject.MONSTER, puff.lift)


def _pose(world: World, monster: Monster) -> str:
    elapsed = world.time - monster.since
    match monster.state:
        case "dead":
            return "dead" if elapsed >= FALL_TICKS else f"die-{1 + 2 * elapsed // FALL_TICKS}"
        case "hurt":
            return "hurt"
        case "charging":
            return "attack-2"
        case "attacking" if monster.attack:
            since_strike = elapsed - ticks(monster.attack.windup)
            if 0 <= since_strike < STRIKE_TICKS or (since_strike > 0 and monster.attack.windup):
                return "attack-2"
            return "attack-1"
        case "chasing" if monster.course != (0, 0):
            melee = monster.kind.melee
            if melee and not melee.windup and distance(monster, world.player) < MENACE:
                return "attack-1"
            return f"walk-{1 + int(monster.walked * STEPS_A_TILE) % 2}"
    return "idle"


def weapon_pose(arsenal: Arsenal, time: int, flashes: bool) -> str:
    shot = "fire-1" if flashes else "fire-2"
    if arsenal.reloading:
        return "reload"
    elapsed = FIRING_TICKS - arsenal.firing
    if arsenal.kind.spin_up:
        if elapsed <= ticks(arsenal.kind.cooldown):
            return shot if elapsed < 3 else "fire-2"
        return "spin" if arsenal.spin and time // 3 % 2 else "idle"
    if not arsenal.firing:
        return "idle"
    return shot if elapsed < 4 else "fire-2" if elapsed < 13 else "fire-3"
