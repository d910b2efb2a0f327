"""A demo's state, which is what `--json` prints, and what `expect` tests."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from termrampage.engine.actors.player import Player
from termrampage.engine.game import Progress
from termrampage.engine.input import TICK_RATE

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
PLACES = 6  # Decimal places: enough to tell games apart, and few enough to hide rounding errors.


class Totals(NamedTuple):
    """What adds up over all the games in a script."""

    kills: int = 0
    deaths: int = 0  # In a party, the viewed player's, which are added as they happen.
    levels_finished: int = 0
    secrets: int = 0
    score: int = 0

    def including(self, progress: Progress) -> "Totals":
        return Totals(
            self.kills + progress.kills,
            self.deaths + (0 if progress.world.party else progress.deaths),
            self.levels_finished + len(progress.results),
            self.secrets + sum(tally.secrets_found for tally in progress.tallies),
            self.score + progress.score,
        )


class DemoReport(NamedTuple):
    x: float
    y: float
    heading: float
    health: int
    armor: int
    weapon: str
    ammo: int
    level: int
    wave: int
    outcome: str
    seconds: float
    kills: int
    deaths: int
    levels_finished: int
    secrets: int
    score: int
    frags: int
    length: float

    @classmethod
    def of(
        cls, progress: Progress, player: Player, earlier: Totals, ticks: int, film_ticks: int
    ) -> "DemoReport":
        arena = progress.world.arena
        return cls(
            round(player.x, PLACES),
            round(player.y, PLACES),
            round(player.heading, PLACES) % 360,
            player.health,
            player.armor,
            player.arsenal.weapon,
            player.arsenal.ammo.get(player.arsenal.weapon, 0),
            progress.index + 1,
            arena.wave if arena else 0,
            progress.outcome or "playing",
            round(ticks / TICK_RATE, PLACES),
            *earlier.including(progress),
            player.frags,
            round(film_ticks / TICK_RATE, PLACES),
        )


class Expect(NamedTuple):
    name: str
    comparison: str
    wanted: str | float
    places: int = 0  # Numbers are equal if they agree to as many places as the script gave.

    def failure(self, report: DemoReport) -> str | None:
        found = compared = getattr(report, self.name)
        if isinstance(found, float) and self.comparison in ("=", "==", "!="):
            compared = round(found, self.places)
        if COMPARISONS[self.comparison](compared, self.wanted):
            return None
        wanted = self.wanted if isinstance(self.wanted, str) else f"{self.wanted:.{self.places}f}"
        return f"expected {self.name} {self.comparison} {wanted}, but it is {found}"
