"""Decides where to go next in one level."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from termrampage.engine.world import World
from termrampage.pilot import errands
from termrampage.pilot.chart import ANY_LENGTH, Chart, exit_of
from termrampage.pilot.errands import Errand
from termrampage.pilot.moves import is_changing
from termrampage.pilot.pushing import Push, opens_a_way, possible_pushes
from termrampage.pilot.route import Route

HORIZONS = (36, 48, 72, 120, 240, ANY_LENGTH)  # Searching near first spares most of the map.
TRIES = 4


class Plan(NamedTuple):
    errand: Errand
    route: Route


class Planner:
    def __init__(self, world: World, secrets: bool, visited: list[str]) -> None:
        self._world = world
        self._secrets = secrets
        self._visited = visited
        self._failures: Counter[tuple[int, int]] = Counter()
        self._doubted: set[Push] = set()
        self._forced: Counter[Push] = Counter()

    def next(self) -> Plan | None:
        """Return the nearest chore, or else the way out, or else a last resort."""
        world = self._world
        chart = Chart(world)
        chores = list(errands.chores(world))
        if self._secrets:
            pushes = (it for it in possible_pushes(world) if it.first and it not in self._doubted)
            chores += [errands.pushing(world, push) for push in pushes]
        if plan := self._nearest_sound(chart, chores):
            return plan
        if world.arena or any(switch.flipping for switch in world.switches):
            return None
        if plan := self._nearest(Chart(world, leaving=True), errands.exits(world, self._visited)):
            return plan
        return None if is_changing(world) else self._last_resort(chart)

    def resupply(self) -> Plan | None:
        wanted = list(errands.supplies(self._world))
        return self._nearest(Chart(self._world), wanted) if wanted else None

    def give_up(self, errand: Errand) -> None:
        self._failures[errand.cell, errand.touch] += 1

    def obstacle(self) -> str:
        """Say why there is nothing left to try."""
        world = self._world
        scripts = [it.spot.actions for it in world.switches] + [it.actions for it in world.triggers]
        scripts += [it.spot.actions for it in world.monsters]
        if not any(map(exit_of, scripts)):
            return "the level has no exit"
        return "the exit cannot be reached"

    def _last_resort(self, chart: Chart) -> Plan | None:
        world = self._world
        pushes = [it for it in possible_pushes(world) if self._forced[it] < TRIES]
        shoves = [errands.pushing(world, push) for push in pushes]
        plan = (
            self._nearest_sound(chart, shoves)
            or self._nearest(chart, errands.sights(world, chart))
            or self._nearest(chart, errands.long_shots(world, chart))
            or self._nearest(chart, [it for it in shoves if it.push and not self._forced[it.push]])
        )
        if plan and plan.errand.push:
            self._forced[plan.errand.push] += 1
        return plan

    def _nearest_sound(self, chart: Chart, options: list[Errand]) -> Plan | None:
        """Like `_nearest`, but pass over pushes that do no good. Those are slow to judge."""
        while plan := self._nearest(chart, options):
            push = plan.errand.push
            if not push or opens_a_way(self._world, chart, push):
                return plan
            self._doubted.add(push)
            options = [it for it in options if it is not plan.errand]
        return None

    def _nearest(self, chart: Chart, options: Iterable[Errand]) -> Plan | None:
        options = [it for it in options if self._failures[it.cell, it.touch] < TRIES]
        for horizon in HORIZONS:
            best, least = None, horizon
            for errand in options:
                steps = chart.steps(errand.cell, min(errand.worth, least - errand.delay))
                if steps is not None and steps + errand.delay < least:
                    best, least = errand, steps + errand.delay
            if best:
                player = self._world.player
                corners = chart.corners((player.x, player.y), best.cell)
                if best.touch:
                    corners.append(chart.terrain.centre(best.touch))
                return Plan(best, Route(corners))
        return None
