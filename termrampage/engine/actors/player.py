"""A player's body: walking, touching things, and getting hurt."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct, field

from termrampage.engine.actors.arsenal import Arsenal
from termrampage.engine.content.wares import Ware
from termrampage.engine.events import DoorRefused, PlacedSound, PlayerHurt
from termrampage.engine.fixtures.door import Door
from termrampage.engine.fixtures.pushwall import PushWall
from termrampage.engine.input import ENDING_TICKS, TICK_RATE, Input
from termrampage.engine.sound import PLAYER_CHANNEL, WEAPON_CHANNEL
from termrampage.engine.space.collision import Touch, move
from termrampage.engine.space.geometry import Point, Vector, direction, length

if TYPE_CHECKING:
    from termrampage.engine.world import World

WALK_SPEED = 2.0
RUN_SPEED = 3.5


class Wound(Struct, frozen=True):
    """Where the last blow came from, and when."""

    x: float
    y: float
    time: int


class Purse(Struct):
    """What a player has earned in an arena, and what they are being offered for it."""

    cash: int = 0
    experience: int = 0
    rank: int = 1
    offer: Literal["upgrade", "shop"] | None = None
    wares: list[Ware] = field(default_factory=list)

    @property
    def experience_needed(self) -> int:
        return 3 + 2 * self.rank + self.rank**2 // 2

    def withdraw_offer(self) -> None:
        """An upgrade that was not chosen is still to be had."""
        if self.offer == "upgrade":
            self.rank -= 1
            self.experience += self.experience_needed
        self.offer, self.wares = None, []


class Player(Struct):
    radius: ClassVar[float] = 0.25

    id: int = 0
    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0  # Degrees clockwise from east.
    health: int = 100
    max_health: int = 100
    armor: int = 0
    agility: float = 1.0  # Upgrades multiply speed by this.
    arsenal: Arsenal = field(default_factory=Arsenal)
    keys: list[str] = field(default_factory=list)
    stride: float = 0.0  # Tiles walked since they last stood still.
    bumping: bool = False
    wound: Wound | None = None
    kills: int = 0
    purse: Purse = field(default_factory=Purse)
    away: bool = False  # Out of play and of harm's way, in a menu or at an offer.
    immortal: bool = False  # For a staged game.
    # The rest matter only in a party.
    name: str = ""
    bot: bool = False
    frags: int = 0
    deaths: int = 0
    fell_at: int = 0
    safe_until: int = 0  # Or until they fire.
    lag: int = 0  # That of their last Input.

    @property
    def facing(self) -> Vector:
        return direction(self.heading)

    def update(self, world: World, command: Input) -> None:
        self.heading = (self.heading + command.turn) % 360
        was_walking = self.stride > 0
        if command.forward or command.strafe:
            self._walk(world, command)
        else:
            self.stride, self.bumping = 0, False
        if self.stride or was_walking:
            self.play(world, "playerWalk" if self.stride else None, PLAYER_CHANNEL)
        if command.fire:
            self.safe_until = 0
        self.lag = command.lag
        self.arsenal.update(world, self, command)

    def play(self, world: World, sound: str | None, channel: int | None = None) -> None:
        world.events.append(PlacedSound(sound, self.x, self.y, channel, self.id))

    def fall_silent(self, world: World) -> None:
        self.play(world, None, PLAYER_CHANNEL)
        self.play(world, None, WEAPON_CHANNEL)

    def hurt(
        self, world: World, damage: int, source: Point | None = None, attacker: int | None = None
    ) -> None:
        if world.party:
            safe = self.away or world.time < self.safe_until
            damage = 0 if safe else world.scaled(damage, self, attacker)
        if self.health <= 0 or self.immortal or (world.party and not damage):
            return
        absorbed = min(damage // 2, self.armor)
        self.armor -= absorbed
        self.health = max(self.health - damage + absorbed, 0)
        if source:
            self.wound = Wound(source.x, source.y, world.time)
        world.events.append(PlayerHurt(self.id, attacker, fatal=not self.health))
        self.play(world, "playerHit" if self.health else "playerDeath")
        if not self.health:
            self.stride = 0
            self.fall_silent(world)
            world.wait(ENDING_TICKS)
            if world.party:
                world.party.note_death(world, self, attacker)

    def step(self, command: Input) -> Vector:
        """Return how far a tick of this command moves the player, if nothing is in the way."""
        speed = (RUN_SPEED if command.run else WALK_SPEED) * self.agility / TICK_RATE
        forward, strafe, (east, south) = command.forward, command.strafe, self.facing
        if (effort := length(forward, strafe)) > 1.0:
            speed /= effort
        return (east * forward - south * strafe) * speed, (south * forward + east * strafe) * speed

    def _walk(self, world: World, command: Input) -> None:
        (dx, dy), x, y = self.step(command), self.x, self.y
        touches = move(world.terrain, self, dx, dy)
        yielding = [self._touch(world, touch) for touch in touches] if touches else []
        moved = length(self.x - x, self.y - y)
        stopped = moved < length(dx, dy) / 4
        if stopped and not self.bumping and not any(yielding):
            world.announce(sound="bump", to=self)
        self.stride, self.bumping = 0 if stopped else self.stride + moved, stopped

    def _touch(self, world: World, touch: Touch) -> bool:
        """Work whatever the player walked into, and return whether it is more than a wall."""
        fixture = world.terrain.fixtures.get(touch.cell)
        if isinstance(fixture, Door):
            self._try_door(world, fixture)
            return True
        if isinstance(fixture, PushWall) and not fixture.spot.tag:
            fixture.push(world, touch.dx, touch.dy)
            return fixture.moving
        if switch := world.switch_at.get(touch.cell):
            switch.touch(world)
        return bool(switch)

    def _try_door(self, world: World, door: Door) -> None:
        lock = door.spot.lock
        if door.locked and lock in self.keys:
            door.unlock(world)
        if door.locked:
            world.events.append(DoorRefused(self.id, lock))
        door.open(world)
