"""The screens after a level, and after a game."""

from termrampage.app import theme
from termrampage.app.choices import choice_of
from termrampage.app.lettering import clock
from termrampage.app.panel import Item, Line, paragraph
from termrampage.app.screens.menu import Menu
from termrampage.app.screens.scores import Scores
from termrampage.app.screens.screen import blank
from termrampage.app.state import AppState
from termrampage.app.storage.records import Score
from termrampage.engine.game import Progress, Result
from termrampage.engine.input import TICK_RATE, ticks
from termrampage.engine.level import Level
from termrampage.engine.sound import SoundEvent
from termrampage.frame import Bitmap
from termrampage.render.backdrops import draw_ending
from termrampage.terminal.input.events import Event, Key, Size

DEAF_TICKS = ticks(0.6)
ROOMY_ROWS = 17  # A lower window has no room for the last level's tally too.


class Results(Menu):
    """Deaf for a moment, so that a key still held from the fight does not dismiss it."""

    _age = 0
    _quick_load: Item | None = None

    @property
    def _enter_is_free(self) -> bool:
        return not self.app.controls.action_for("enter")

    def act(self, action: str) -> None:
        if action == "quick-load" and self._quick_load and self._quick_load.choose:
            self._quick_load.choose()
        else:
            super().act(action)

    def tick(self, now: float) -> None:
        self._age += 1

    def handle(self, event: Event, now: float) -> None:
        if self._age >= DEAF_TICKS or (event == Key("enter") and self._enter_is_free):
            super().handle(event, now)


class LevelDone(Results):
    def __init__(self, app: AppState, result: Result, following: Level) -> None:
        super().__init__(app)
        self.title = f"{result.name[:40]} cleared"
        self._result, self._following = result, following

    @property
    def music(self) -> str:
        return "menu"

    def backdrop(self, size: Size) -> Bitmap:
        return blank(size, self.app.console.geometry)

    def lines(self) -> list[Line]:
        briefing = paragraph(self._following.briefing, self.app.console.size, theme.FAINT)
        coming = Line(f"Next: {self._following.name[:40]}", ink=theme.GREEN)
        return [*_tally(self._result), Line(), coming, *briefing, Line()]

    def items(self) -> list[Item]:
        return [Item("Onward", self.cancel)]


class Died(Results):
    title = "You died"

    def __init__(self, app: AppState, quick_load: Item) -> None:
        super().__init__(app)
        self._quick_load = quick_load

    def items(self) -> list[Item]:
        return [*filter(None, [self._quick_load]), Item("Start the level again", self.cancel)]


class GameEnd(Results):
    def __init__(
        self,
        app: AppState,
        progress: Progress,
        score: Score | None = None,
        quick_load: Item | None = None,
        daily: bool = False,
    ) -> None:
        super().__init__(app)
        self._choice = choice_of(app.library.key, progress.mode, daily)
        self._quick_load = quick_load
        self._progress, self._score, self._won = progress, score, progress.outcome == "won"
        self.title = "Victory!" if self._won else "Game over"
        app.sounds.append(SoundEvent("victorySting" if self._won else "gameOverSting"))

    @property
    def music(self) -> str:
        return "victory" if self._won else "gameOver"

    def backdrop(self, size: Size) -> Bitmap:
        pixels = blank(size, self.app.console.geometry)
        draw_ending(pixels, self.app.library.gallery, self._won)
        return pixels

    def lines(self) -> list[Line]:
        progress = self._progress
        if self._won:
            last = progress.results[-1]
            lines = [Line(last.name[:28], ink=theme.GREEN), *_tally(last), Line()]
            if self.app.console.size[1] < ROOMY_ROWS:
                lines.clear()
            lines += [
                Line("The dead stay dead.", ink=theme.GREEN),
                Line("Deaths", str(progress.deaths)),
            ]
        else:
            lines = [Line("Fell in", progress.place[:20])]
        return [
            *lines,
            Line("All kills", str(progress.kills)),
            Line("Whole time", clock(progress.time / TICK_RATE)),
            Line("Final score", f"{progress.score:,}", theme.YELLOW),
            Line(),
        ]

    def items(self) -> list[Item]:
        app = self.app
        items = [*filter(None, [self._quick_load]), Item("Back to the title", self.cancel)]
        if not self._progress.world.party:  # Only solo games are ranked.
            items += [Item("High scores", lambda: app.push(Scores(app, self._choice, self._score)))]
        return items

    def cancel(self) -> None:
        self.app.return_to_title()


def _tally(result: Result) -> list[Line]:
    def line(text: str, value: str, perfect: bool) -> Line:
        return Line(text, value, theme.YELLOW if perfect else theme.TEXT)

    tally, par = result.tally, f" (par {clock(result.par)})" if result.par else ""
    return [
        line("Kills", f"{tally.kills}/{tally.monsters}", tally.kills == tally.monsters),
        line(
            "Secrets",
            f"{tally.secrets_found}/{tally.secrets}",
            tally.secrets_found == tally.secrets,
        ),
        line("Time", clock(result.seconds) + par, result.seconds <= result.par),
        Line("Score", f"{tally.score:,}"),
    ]
