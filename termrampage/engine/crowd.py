"""Keeps monsters out of each other, and out of the player."""

from __future__ import annotations

from bisect import bisect_left
from operator import attrgetter
from typing import TYPE_CHECKING

from termrampage.engine.collision import give_way
from termrampage.engine.monster import Monster

if TYPE_CHECKING:
    from termrampage.engine.world import World

WIDEST = 0.9  # No two bodies touch from farther apart than this.
_x = attrgetter("x")


def jostle(world: World, awake: list[Monster]) -> None:
    """Part the bodies that overlap. Sorting by x leaves each with only a few others to test."""
    terrain, player = world.terrain, world.player
    living = sorted(world.living(), key=_x)
    xs = list(map(_x, living))

    def beside(x: float, y: float) -> list[Monster]:
        strip = living[bisect_left(xs, x - WIDEST) : bisect_left(xs, x + WIDEST)]
        top, bottom = y - WIDEST, y + WIDEST
        return [other for other in strip if top < other.y < bottom]

    for monster in awake:
        if monster.health:
            for other in beside(monster.x, monster.y):
                apart = monster.radius + other.radius - 1e-6
                dx, dy = other.x - monster.x, other.y - monster.y
                if -apart < dx < apart and -apart < dy < apart and other is not monster:
                    if _queues_behind(monster, other, dx, dy):
                        monster.enter(world, "blocked")
                    give_way(terrain, monster, other)
    for monster in beside(player.x, player.y):
        give_way(terrain, player, monster)


def _queues_behind(monster: Monster, other: Monster, dx: float, dy: float) -> bool:
    ahead = dx * monster.course[0] + dy * monster.course[1]
    return monster.state == other.state == "chasing" and ahead > monster.radius
