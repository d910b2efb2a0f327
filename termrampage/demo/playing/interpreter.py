"""Runs a script's steps, and turns them into instructions. It draws nothing."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import repeat

from termrampage.demo.conditions import in_fight, watch
from termrampage.demo.limits import MOST_TICKS, TOO_LONG
from termrampage.demo.playing.film import Film
from termrampage.demo.playing.roster import Roster
from termrampage.demo.playing.stage import GameTick, Instruction, Stage
from termrampage.demo.report import DemoReport, Expect, Totals
from termrampage.demo.script import (
    ENDING_SHOWN,
    LAYERS,
    TOGGLES,
    Autoplay,
    CameraMove,
    CameraPose,
    Caption,
    Card,
    Check,
    Fade,
    Filming,
    LineError,
    Marker,
    Moves,
    RecordedInputs,
    Scene,
    Script,
    ShowTitle,
    SourceLine,
    Speed,
    Staging,
    Step,
    TakeScreenshot,
    Toggle,
    View,
    Wait,
)
from termrampage.demo.steps import moves, staging
from termrampage.demo.steps.checks import Checker
from termrampage.demo.values import duration_text
from termrampage.engine.input import IDLE, Command, Input
from termrampage.errors import UserError


class Interpreter:
    def __init__(self, script: Script, stage: Stage) -> None:
        self.line = SourceLine(script.path, 1)  # The one that is running.
        self.film = Film(stage)
        self._script, self._stage = script, stage
        self._ticks = 0
        self._earlier = Totals()
        self._toggles = dict(TOGGLES)

    @property
    def report(self) -> DemoReport:
        progress, player = self._stage.game.progress, self._roster.viewed
        return DemoReport.of(progress, player, self._earlier, self._ticks, self.film.ticks)

    def instructions(self) -> Iterator[Instruction]:
        """Whatever takes no time, such as a caption, comes before the next tick of the film."""
        try:
            for number, scene in enumerate(self._script.scenes):
                if number:
                    self._earlier = self._earlier.including(self._stage.game.progress)
                yield from self._play_scene(scene)
        except LineError as error:
            raise UserError(f"{self.line}: {error}") from None

    def _play_scene(self, scene: Scene) -> Iterator[Instruction]:
        stage, film = self._stage, self.film
        yield stage.apply(scene)
        self._checker = Checker(stage.game)
        self._roster = Roster(stage.game, scene.setup)
        self._is_recording = self._roster.recorded or any(
            isinstance(step, Check) for _, step in scene.steps
        )
        self._ending_age = 0
        self._autoplaying = False  # Whether that is what the player did last.
        for commands in self._roster.arrivals():
            yield stage.apply(GameTick(commands))
        yield from film.move_camera(None)
        yield from film.cut(viewed=self._roster.viewed_id, title=stage.presentation.title)
        for self.line, step in scene.steps:
            yield self.line
            yield from self._do(step)
        self.line = self._roster.unseen_view or self.line
        self._roster.require_view()
        shown = stage.presentation
        if stage.game.progress.outcome and not (shown.title or shown.card or shown.darkness):
            yield from film.hold(ENDING_SHOWN - self._ending_age)

    def _do(self, step: Step) -> Iterator[Instruction]:
        match step:
            case Moves() | Wait() | Autoplay() | Staging():
                if self._roster.recorded and not isinstance(step, Wait):
                    raise LineError("a recorded match has no player for the script to move")
                yield from self._act(step)
            case RecordedInputs():
                yield from self._play(step.commands())
            case Toggle(name, on) if name not in LAYERS:
                self._toggles[name] = on
            case Marker() | TakeScreenshot():
                yield step
            case Check():
                self._checker.verify(step, self.line)
            case Expect():
                if failure := step.failure(self.report):
                    raise LineError(failure)
            case _:
                yield from self._show(step)

    def _act(self, step: Moves | Wait | Autoplay | Staging) -> Iterator[Instruction]:
        game, toggles = self._stage.game, self._toggles
        match step:
            case Moves(parts):
                run, assist = toggles["run"], toggles["assist"]
                commands = moves.together(parts, game)
                yield from self._play([it._replace(run=run, assist=assist)] for it in commands)
            case Wait(count, until) if until:
                yield from self._play_until(until, count, repeat(IDLE))
            case Wait(count):
                yield from self._play(repeat([IDLE], count), past_the_end=True)
            case Autoplay(int(limit), until) if until:
                yield from self._play_until(until, limit, self._autoplay(None))
            case Autoplay(time):
                yield from self._play([it] for it in self._autoplay(time))
            case Staging() if not game.progress.outcome:
                yield self._stage.apply(step)
                self._roster.pilots.clear()  # Their plans may start from where the player was.
        self._autoplaying = isinstance(step, Autoplay)

    def _autoplay(self, count: int | None) -> Iterator[Input]:
        pilot = self._roster.pilot(self._toggles["secrets"])
        return moves.autoplay(pilot, count, self._stage.game)

    def _show(self, step: Step) -> Iterator[Instruction]:
        film, roster = self.film, self._roster
        match step:
            case ShowTitle(count) | Card(count):
                card = step if isinstance(step, Card) else None
                yield from film.cut(title=not card, card=card)
                self._count(count)
                yield from film.hold(count)
            case Fade():
                yield from film.start_fade(step)
                yield from self._fade_out(step.ticks) if step.out else ()
            case Caption(text):
                yield from film.present(caption=text)
            case Toggle(name, on):
                yield from film.present(**{name: on})
            case Speed():
                film.set_speed(step)
            case Filming():
                film.filming = step
            case CameraMove(poses):
                player = roster.viewed
                pose = self._stage.presentation.pose or CameraPose.of(player)
                yield from film.move_camera(poses and poses(self._stage.game.world, player, pose))
            case View(name):
                roster.view(name, self.line)
                yield from film.move_camera(None)
                yield from film.present(viewed=roster.viewed_id)

    def _fade_out(self, count: int) -> Iterator[Instruction]:
        """Whatever was going on goes on, until it is dark. A recording has no tick to spare."""
        film, shown = self.film, self._stage.presentation
        if shown.title or shown.card or self._is_recording or not film.filming.on:
            yield from film.hold(count)
        else:
            commands = self._autoplay(MOST_TICKS) if self._autoplaying else repeat(IDLE)
            while film.fading:
                yield from self._advance([next(commands)])
        film.fading = None
        yield from film.present(darkness=1.0)

    def _play_until(
        self, test: str | Expect, limit: int, commands: Iterator[Input]
    ) -> Iterator[Instruction]:
        game = self._stage.game
        if isinstance(test, str):
            has_come = watch(test, game, lambda: self._roster.viewed)
        else:
            has_come = (not test.failure(self.report) for _ in repeat(None))
        for count, come in enumerate(has_come):
            if come:
                return
            if outcome := game.progress.outcome:
                raise LineError(f"the game was {outcome}, and what this waits for never came")
            if count == limit:
                raise LineError(f"what this waits for did not come within {duration_text(limit)}")
            yield from self._advance([next(commands)])

    def _play(
        self, each_tick: Iterable[list[Command]], past_the_end: bool = False
    ) -> Iterator[Instruction]:
        progress, each_tick = self._stage.game.progress, iter(each_tick)
        while (past_the_end or not progress.outcome) and (it := next(each_tick, None)) is not None:
            yield from self._advance(it)

    def _advance(self, commands: list[Command]) -> Iterator[Instruction]:
        stage, film, roster = self._stage, self.film, self._roster
        game, world = stage.game, stage.game.world
        yield from film.before_game_tick(film.watches_fights and in_fight(game, roster.viewed))
        self._count(1)
        if not roster.recorded and world.players[0].immortal != self._toggles["god"]:
            yield stage.apply(Staging(partial(staging.make_immortal, self._toggles["god"])))
        self._ending_age += bool(game.progress.outcome)
        player = roster.viewed
        deaths = player.deaths  # Only a party counts these, and it starts again in each round.
        yield stage.apply(GameTick(commands + roster.bots() if roster.bots else commands))
        if player.deaths > deaths:
            self._earlier = self._earlier._replace(deaths=self._earlier.deaths + 1)
        if world.party and (viewed := roster.viewed_id) != stage.presentation.viewed:
            yield from film.present(viewed=viewed)
        if game.world is not world:
            yield from film.move_camera(None)

    def _count(self, count: int) -> None:
        self._ticks += count
        if self._ticks > MOST_TICKS:
            raise LineError(TOO_LONG)


def play_unseen(script: Script) -> DemoReport:
    interpreter = Interpreter(script, Stage())
    for _ in interpreter.instructions():
        pass
    return interpreter.report


def rehearse(script: Script) -> Iterator[tuple[int, Instruction]]:
    """Run a script unseen, and yield each instruction with the film's time."""
    interpreter = Interpreter(script, Stage())
    return ((interpreter.film.ticks, it) for it in interpreter.instructions())
