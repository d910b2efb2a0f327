"""Walking, where releases are not reported.

A tap starts a walk that goes on until it is stopped, or takes one step back or aside. A key that is
known to be held ends its move when it is let go. A move that is not known to be held stops short of
any monster's reach.
"""

import math
from copy import copy

from msgspec import Struct

from termrampage.app.controls.repeats import REPEAT_DELAY, Stroke
from termrampage.app.controls.targets import reach
from termrampage.engine.actors.player import Player
from termrampage.engine.input import Input, ticks
from termrampage.engine.space.collision import move
from termrampage.engine.space.geometry import distance, length
from termrampage.engine.space.ray import in_sight
from termrampage.engine.world import World

# A step outlasts the repeat delay, so that a hold never stalls. Most of its length comes first.
_BRISK_TIME = 0.3
_SLOW_PACE = 0.3
# Tiles outside a monster's reach at which a move straight at it stops.
_WALK_MARGIN, _STEP_MARGIN = 0.8, 0.1
_STUCK_TICKS = ticks(0.8)  # Longer than a door takes to open.


class _LatchedMove(Struct):
    direction: int
    since: float
    held_until: float | None  # While its key is known to be down.
    latched: bool = False  # It goes on until it is stopped.
    single: bool = False  # It never will.
    seen: bool = False  # By a tick.


class LatchedMoves:
    def __init__(self) -> None:
        self.halted_at = -math.inf  # When a monster last stopped a move.
        self._moves: dict[str, _LatchedMove] = {}  # By axis.
        self._stuck_ticks = 0

    @property
    def active(self) -> bool:
        return bool(self._moves)

    @property
    def latched(self) -> dict[str, int]:
        """Return the direction of each move that will go on until it is stopped, by its axis."""
        moves = self._moves.items()
        return {axis: it.direction for axis, it in moves if it.latched and not it.held_until}

    def press(self, axis: str, direction: int, stroke: Stroke) -> None:
        walking = (axis, direction) == ("forward", 1)
        move = _LatchedMove(direction, stroke.at, stroke.held_until, latched=walking)
        self._stuck_ticks, self.halted_at = 0, -math.inf
        if (axis, direction) == ("forward", -1) and not stroke.held_until and self.latched:
            if "forward" in self.latched:
                self._moves.clear()
                return
            move.single = True  # It ends a circle with a step out of it.
        if axis == "forward":
            self._moves.clear()
        elif (back := self._moves.get("forward")) and not self._is_walking:
            back.latched, back.single = False, True  # It finishes its step, beside the sidestep.
        self._moves[axis] = move

    def silence(self, now: float) -> None:
        """Another key has been pressed, so the release of a held key will never show."""
        for it in self._moves.values():
            if it.held_until and now <= it.held_until:
                it.since, it.held_until = now, None

    def end_walk(self) -> None:
        """A key that is still held will start it again with its next repeat."""
        if self._is_walking:
            del self._moves["forward"]

    def stop_to_fire(self, now: float, circling: bool) -> None:
        """Stop whatever would spoil the aim, or close in. A dodge may finish."""
        self.end_walk()
        side = self._moves.get("strafe")
        if side and not circling and (side.held_until or now > side.since + _BRISK_TIME):
            del self._moves["strafe"]

    def tick(
        self, world: World, player: Player, now: float, others: Input, circling: bool
    ) -> tuple[float, float]:
        """Return how fast to go forward and right. `others` is the rest of this tick's command."""
        # A step aside goes on round a locked monster, and a step back goes on under fire.
        going_on = {"forward": others.fire or self._is_walking, "strafe": circling}
        paces = {}
        for axis, it in list(self._moves.items()):
            goes_on = going_on[axis] and not it.single
            it.latched = goes_on and (
                it.latched or axis == "strafe" or now > it.since + REPEAT_DELAY
            )
            ends_at = it.since + (math.inf if it.latched else REPEAT_DELAY)
            if it.seen and now > (it.held_until or ends_at):
                del self._moves[axis]
            else:
                brisk = goes_on or it.held_until or now < it.since + _BRISK_TIME
                paces[axis], it.seen = it.direction * (1 if brisk else _SLOW_PACE), True
        forward, strafe = paces.get("forward", 0), paces.get("strafe", 0)
        if all(it.held_until for it in self._moves.values()):
            return forward, strafe
        self._stuck_ticks = self._stuck_ticks + 1 if player.bumping and not others.turn else 0
        walk = self._moves["forward"] if self._is_walking else None
        margin = _WALK_MARGIN if walk and now > walk.since + _BRISK_TIME else _STEP_MARGIN
        if self._stuck_ticks < _STUCK_TICKS:
            # A sidestep slides back round a monster's reach, as it would along a wall.
            for pace in (forward, -abs(strafe)) if strafe else (forward,):
                command = others._replace(forward=pace, strafe=strafe)
                if not _nears_monster(world, player, command, margin):
                    return pace, strafe
            self.halted_at = now
        self._moves.clear()
        return 0, 0

    @property
    def _is_walking(self) -> bool:
        return "forward" in self._moves and self._moves["forward"].direction > 0


def _nears_monster(world: World, player: Player, command: Input, margin: float) -> bool:
    """Whether a command would take the player toward a monster's reach, and nearly into it.

    Whoever is already within one's reach may back or sidestep anywhere, to get out.
    """
    near = [it for it in world.living() if distance(player, it) < reach(it, player) + margin + 0.2]
    if not near:
        return False
    after = copy(player)
    after.heading += command.turn
    move(world.terrain, after, *after.step(command))
    nearing = False
    for monster in near:
        if not in_sight(world.terrain, monster, after.x, after.y):
            continue
        gap, limit = distance(player, monster), reach(monster, player)
        if gap < limit and command.forward <= 0:
            return False
        # From 1, straight at it, to 0, round it. Within reach, the way round must stay open.
        closing = (gap - distance(after, monster)) / length(*after.step(command))
        if closing > (0.3 if gap < limit else 0):
            nearing |= distance(after, monster) < limit + margin * closing
    return nearing
