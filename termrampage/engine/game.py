"""A whole game: level after level, with deaths and a score."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Literal

from msgspec import Struct, field

from termrampage.engine.actors.player import Player
from termrampage.engine.content.kinds import SkillName
from termrampage.engine.events import LevelStarted, WorldEvent, WorldStopped
from termrampage.engine.input import TICK_RATE, Command, Join, ticks
from termrampage.engine.level import Level
from termrampage.engine.modes.arena import Arena
from termrampage.engine.modes.coop import Coop
from termrampage.engine.modes.deathmatch import Deathmatch
from termrampage.engine.setup import new_world
from termrampage.engine.tick import tick
from termrampage.engine.world import ARRIVAL_TICKS, Tally, World

Mode = Literal["campaign", "waves", "endless", "deathmatch"]
PAR_BONUS = 10  # Points for each second under par.
SECRET_BONUS = 500


class Result(Struct, frozen=True):
    """A finished level."""

    name: str
    tally: Tally
    seconds: float
    par: int


class Progress(Struct):
    """All of a game's state."""

    mode: Mode
    seed: int
    index: int  # Of the level in play.
    world: World
    arrivals: dict[int, Player]  # What each brought to this level, and gets back if it is lost.
    results: list[Result] = field(default_factory=list)
    time: int = 0  # Ticks.
    deaths: int = 0
    lost_kills: int = 0  # In attempts that ended in death.
    outcome: Literal["won", "lost"] | None = None

    @property
    def place(self) -> str:
        """Say how far the game has come."""
        arena = self.world.arena
        return f"Wave {max(arena.wave, 1)}" if arena else self.world.level.name

    @property
    def cleared(self) -> int:
        """Count the levels, or the waves, that are behind the players."""
        arena = self.world.arena
        return arena.wave - (arena.stage == "fighting") if arena else len(self.results)

    @property
    def tallies(self) -> list[Tally]:
        finished = [result.tally for result in self.results]
        return finished if self.outcome == "won" else [*finished, self.world.tally]

    @property
    def kills(self) -> int:
        return self.lost_kills + sum(tally.kills for tally in self.tallies)

    @property
    def score(self) -> int:
        return sum(tally.score for tally in self.tallies)


class Game:
    """Plays `levels`, which may be made on demand. Only in a campaign is death not the end."""

    def __init__(self, levels: Sequence[Level], progress: Progress) -> None:
        self.levels = levels
        self.progress = progress

    @classmethod
    def start(
        cls,
        levels: Sequence[Level],
        index: int = 0,
        skill: SkillName = "normal",
        seed: int = 0,
        mode: Mode = "campaign",
        party: bool = False,
    ) -> "Game":
        """A party, which a deathmatch always is, has no players until they join."""
        rules = Deathmatch() if mode == "deathmatch" else Coop() if party else None
        arena = Arena() if mode == "waves" else None
        world = new_world(levels[index], skill, seed, [] if rules else [Player()], arena, rules)
        return cls(levels, Progress(mode, seed, index, world, {}))

    @classmethod
    def resume(cls, levels: Sequence[Level], progress: Progress) -> "Game":
        """Go on with a saved game, in levels that may have been edited since."""
        if (index := _reached(levels, progress)) is not None:
            progress.index = index
        return cls(levels, progress)

    @property
    def world(self) -> World:
        return self.progress.world

    def tick(self, *commands: Command) -> list[WorldEvent]:
        progress = self.progress
        if progress.outcome:
            return []
        progress.time += 1
        world = progress.world
        events = tick(world, *commands)
        for command in commands:
            if isinstance(command, Join) and world.party:
                progress.arrivals[command.player] = deepcopy(
                    world.players.get(command.player, Player())
                )
        if world.state == "left" and progress.mode == "deathmatch":
            progress.index = (progress.index + 1) % len(self.levels)
            self._enter(self.levels[progress.index])
        elif world.state == "left":
            self._finish_level()
        elif world.state == "lost":
            self._die()
        else:
            return events
        started = [] if progress.outcome else [LevelStarted(progress.world, world.state == "lost")]
        return [*events, WorldStopped(), *started]

    def revise(self, levels: Sequence[Level]) -> None:
        """Take a new edition of the levels. If the level in play has changed, restart it (or its
        wave) with the players where they stand."""
        progress, before = self.progress, self.world
        index = _index_in(levels, progress)
        self.levels, progress.index = levels, _nearest(levels, progress) if index is None else index
        if levels[progress.index] == before.level:
            return
        fresh = (Player(it.id, name=it.name, bot=it.bot) for it in before.players.values())
        level, party = levels[progress.index], _renewed(before.party)
        world = new_world(level, before.skill, progress.seed, fresh, before.arena, party)
        if arena := world.arena:
            world.tally, arena.due = before.tally, ticks(2)
            if arena.stage == "fighting":
                arena.wave, arena.stage, arena.waiting = arena.wave - 1, "ready", []
        for player in before.players.values():
            player.purse.withdraw_offer()  # The arena makes it again, from the new wares.
            if player.health:
                _carry_over(player, before, world)
        progress.world = world

    def _finish_level(self) -> None:
        progress, world = self.progress, self.world
        seconds, par = world.time / TICK_RATE, world.level.par
        world.tally.score += PAR_BONUS * max(par - int(seconds), 0)
        world.tally.score += SECRET_BONUS * world.tally.secrets_found
        progress.results.append(Result(world.level.name, world.tally, seconds, par))
        following = self._following()
        if following is None:
            progress.outcome = "won"
        else:
            progress.index, progress.arrivals = following, deepcopy(world.players)
            self._enter(self.levels[following])

    def _die(self) -> None:
        progress = self.progress
        progress.deaths += 1
        if progress.mode == "campaign":
            progress.lost_kills += self.world.tally.kills
            for arrival in progress.arrivals.values():
                arrival.health = arrival.max_health
            self._enter(self.world.level)
        else:
            progress.outcome = "lost"

    def _enter(self, level: Level) -> None:
        progress, before = self.progress, self.world
        arriving = (progress.arrivals.get(it) or Player(it) for it in before.players)
        progress.world = new_world(
            level, before.skill, before.rng.state, arriving, party=_renewed(before.party)
        )
        progress.world.wait(ARRIVAL_TICKS)

    def _following(self) -> int | None:
        levels = self.levels
        if (index := _reached(levels, self.progress)) is None:
            index = max(self.progress.index, 0) - 1  # Another level has taken its place.
        if name := self.world.destination or self.world.level.next:
            if (found := _find(levels, name)) is not None:
                return found
            # A save's own copy of its level names one that has since been renamed or removed.
            if 0 <= index < len(levels) and levels[index].next:
                return _find(levels, levels[index].next)
        return next((it for it in range(index + 1, len(levels)) if not levels[it].secret), None)


def _carry_over(player: Player, before: World, world: World) -> None:
    """Move a player to a new edition of their level, in which the time starts again."""
    level, arsenal, fresh = world.level, player.arsenal, world.players[player.id]
    on_map = player.x < level.width - player.radius and player.y < level.height - player.radius
    if not on_map or world.is_in_a_wall(player):
        player.x, player.y = fresh.x, fresh.y
    refits = {
        name: kind
        for name, kind in arsenal.kinds.items()
        if name in level.weapons and kind != before.level.weapons.get(name)
    }
    arsenal.adopt(level.weapon_kinds | refits)
    player.wound, player.safe_until, player.frags, player.deaths = None, fresh.safe_until, 0, 0
    world.players[player.id] = player


def _renewed(party: Coop | Deathmatch | None) -> Coop | Deathmatch | None:
    """Return what a party takes to its next level."""
    if isinstance(party, Deathmatch):
        return Deathmatch(frag_limit=party.frag_limit, time_limit=party.time_limit)
    return party and Coop(party.departed)


def _is_named(level: Level, name: str) -> bool:
    """A save from release 0.1.0 has a question mark for each character such as a joiner."""
    return name in (level.name, "".join(it if it.isprintable() else "?" for it in level.name))


def _find(levels: Sequence[Level], name: str) -> int | None:
    return next((it for it, level in enumerate(levels) if _is_named(level, name)), None)


def _reached(levels: Sequence[Level], progress: Progress) -> int | None:
    """Find the level in play or, if it has been removed, the last before it that is not secret."""
    if (index := _index_in(levels, progress)) is not None:
        return index
    for result in reversed(progress.results):
        index = _find(levels, result.name)
        if index is not None and not levels[index].secret:
            return index
    return None


def _nearest(levels: Sequence[Level], progress: Progress) -> int:
    return min(max(progress.index, 0), len(levels) - 1)


def _index_in(levels: Sequence[Level], progress: Progress) -> int | None:
    """Find the level in play by its map, or else by its name."""
    played, old = progress.world.level, _nearest(levels, progress)
    if progress.mode == "endless" or levels[old] == played:
        return old

    def likeness(index: int) -> tuple[bool, bool, int]:
        level = levels[index]
        same_map = (level.cells, level.things) == (played.cells, played.things)
        return same_map, _is_named(level, played.name), -abs(index - old)

    best = max(range(len(levels)), key=likeness)
    return best if any(likeness(best)[:2]) else None
