"""Deathmatch: no monsters and no exit. A round ends at the frag limit or the time limit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import field

from termrampage.engine.actors.arsenal import Arsenal
from termrampage.engine.actors.monster import Monster
from termrampage.engine.actors.player import Player
from termrampage.engine.content.kinds import PickupKind
from termrampage.engine.events import PartyNews, WorldStopped
from termrampage.engine.fixtures.pickup import Pickup
from termrampage.engine.input import ticks
from termrampage.engine.level import Start
from termrampage.engine.modes.party import Party
from termrampage.engine.space.geometry import Place, direction, distance
from termrampage.engine.space.ray import cast, in_sight

if TYPE_CHECKING:
    from termrampage.engine.world import World

MOST_RIVALS = 16
DAMAGE = 1.5  # Weapons are made for monsters, which have less health than a player.
RESPAWN_TICKS = ticks(2.5)
RESTOCK_TICKS = ticks(15)
SCOREBOARD_TICKS = ticks(8)
SPAWN_PLACES = 64
SPAWN_STEPS = 60  # From the level's start, so that players in a huge level still meet.
SPAWN_TRIES = 12
FAR_ENOUGH = 12  # Tiles. Of the places this far from every rival, any will do.


class Deathmatch(Party):
    frag_limit: int = 20
    time_limit: int = ticks(6 * 60)
    spawns: list[int] = field(default_factory=list)  # Cells.
    taken: list[tuple[int, Pickup]] = field(default_factory=list)  # Each with when it returns.

    def prepare(self, world: World) -> None:
        world.monsters, world.triggers, world.dark = [], [], False
        world.tally.monsters = 0
        world.pickups = [it for it in world.pickups if _is_of_use(world.level.pickups[it.kind])]
        for door in world.doors:
            door.unlock(world)
        start = world.cell(world.level.all(Start)[0])
        reached = sorted(world.terrain.paths_to(start).within(SPAWN_STEPS))
        free = [cell for cell in reached if not world.terrain.cells[cell]]
        self.spawns, self.departed = world.rng.shuffled(free)[:SPAWN_PLACES], {}
        for player in world.players.values():
            player.frags = player.deaths = 0
            self._respawn(world, player)

    def admit(self, world: World, player: Player) -> None:
        self._respawn(world, player)

    def place(self, world: World, player: Player) -> None:
        """Out of every rival's sight if that can be, and facing open floor."""
        terrain, rivals = world.terrain, world.rivals(player)

        def safety(place: Place) -> tuple[bool, float]:
            hidden = not any(in_sight(terrain, it, *place) for it in rivals)
            return hidden, min([FAR_ENOUGH, *(distance(it, place) for it in rivals)])

        free = [cell for cell in self.spawns if not terrain.cells[cell]] or self.spawns
        tried = [Place(*terrain.centre(world.rng.choice(free))) for _ in range(SPAWN_TRIES)]
        player.x, player.y = max(tried, key=safety)
        player.heading = max(
            range(0, 360, 45), key=lambda it: cast(terrain, player, direction(it), 12)
        )

    def update(self, world: World) -> None:
        super().update(world)
        while self.taken and self.taken[0][0] <= world.time:
            world.pickups.append(self.taken.pop(0)[1])
        for player in world.players.values():
            if not player.health and world.time >= player.fell_at + RESPAWN_TICKS:
                self._respawn(world, player)
                world.events.append(PartyNews.of("returned", player))
        leader = self.ranking(world)[0]
        if leader.frags >= self.frag_limit or world.time >= self.time_limit:
            world.state = "leaving"
            world.wait(SCOREBOARD_TICKS)
            world.events += [WorldStopped(), PartyNews.of("won", leader)]

    def damage_to(self, world: World, body: Player | Monster, attacker: int | None) -> float:
        return DAMAGE

    def note_death(self, world: World, player: Player, attacker: int | None) -> None:
        super().note_death(world, player, attacker)
        if attacker == player.id:
            player.frags -= 1
        elif attacker in world.players:
            world.players[attacker].frags += 1

    def restock(self, world: World, pickup: Pickup) -> None:
        self.taken.append((world.time + RESTOCK_TICKS, pickup))

    @staticmethod
    def rank(player: Player) -> tuple[int, int, int]:
        """Return what players are sorted by. The best has the least."""
        return -player.frags, player.deaths, player.id

    @staticmethod
    def ranking(world: World) -> list[Player]:
        return sorted(world.players.values(), key=Deathmatch.rank)

    def _respawn(self, world: World, player: Player) -> None:
        player.health, player.armor, player.arsenal = player.max_health, 0, Arsenal()
        player.arsenal.adopt(world.level.weapon_kinds)
        player.wound = None
        self.place(world, player)
        self.come_back(world, player)
        player.play(world, "respawn")


def _is_of_use(kind: PickupKind) -> bool:
    return bool(kind.health or kind.armor or kind.ammo or kind.weapon)
