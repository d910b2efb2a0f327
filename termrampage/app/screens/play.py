"""The screen on which a person plays."""

from __future__ import annotations

from termrampage.app import theme
from termrampage.app.hud import clicks_mute_sign
from termrampage.app.lettering import centred
from termrampage.app.screens.confirm import ask_before
from termrampage.app.screens.help import Help
from termrampage.app.screens.menu import navigate
from termrampage.app.screens.pause import Pause
from termrampage.app.screens.results import Ending, LevelDone
from termrampage.app.screens.screen import LONG_REST, Screen
from termrampage.app.shell import Shell
from termrampage.app.storage.store import Save, Score, Slot
from termrampage.app.view import GameView
from termrampage.engine.arsenal import SLOTS
from termrampage.engine.game import Game
from termrampage.engine.input import IDLE, ticks
from termrampage.frame import Bitmap, Frame
from termrampage.terminal.events import Event, Key, Mouse, Size


class Play(Screen):
    def __init__(self, shell: Shell, game: Game, slot: Slot, melting: Bitmap | None = None) -> None:
        super().__init__(shell)
        self.game = game
        self.view = GameView(shell, game, melting)
        self._slot: Slot = slot
        self._saved_time = game.progress.time or None  # A new game is not saved yet.
        self._always_run = self._running = shell.settings.game.always_run
        self._choice = 0
        self._briefing_ticks = 0
        self._waiting = False  # For the player's first move, in a fight that was loaded.

    @classmethod
    def new(cls, shell: Shell, level: int | None = None, melting: Bitmap | None = None) -> Play:
        """Start a game as the shell's `launch` says. `level` counts from 0."""
        mode, skill, seed = shell.launch
        shell.launch = shell.launch._replace(seed=seed + 1)
        game = Game.start(shell.library.levels(mode, seed), level or 0, skill, seed, mode)
        if shell.recorder:
            shell.recorder.begin(game)
        play = cls(shell, game, mode if level is None else "visit", melting)
        if level is None:
            play._briefing_ticks = ticks(3 + len(game.world.level.briefing) / 25)
        return play

    @classmethod
    def resumed(cls, shell: Shell, save: Save, melting: Bitmap | None = None) -> Play:
        progress = save.progress
        game = Game(shell.library.levels(progress.mode, progress.seed), progress)
        return cls(shell, game, save.home, melting)

    @property
    def rest(self) -> int:
        return LONG_REST if self.game.world.calm else super().rest

    @classmethod
    def load(cls, shell: Shell, save: Save, melting: Bitmap | None = None) -> None:
        def proceed() -> None:
            play, world = cls.resumed(shell, save, melting), save.progress.world
            fighting = any(monster.state != "idle" for monster in world.living())
            offered = world.arena and world.arena.offer
            play._waiting = bool(fighting and world.player.health and not offered)
            shell.show_only(play)
            if save.slot == "quick":
                shell.notify("Loaded")

        ask_before(shell, proceed, save)

    @property
    def music(self) -> str:
        return self.view.music

    def draw(self, size: Size) -> Frame:
        frame, level = self.view.draw(size), self.game.world.level
        if self._waiting:
            hint = centred("Move or fire to go on", size[1] - 3, size[0], theme.GREEN)
            return Frame(frame.pixels, [*frame.labels, *hint])
        if self._briefing_ticks <= 0 or self.game.world.message:
            return frame
        name = centred(level.name, 1, size[0], theme.GREEN)[:1]
        briefing = centred(level.briefing, 2, size[0], theme.TEXT)[:4]
        return Frame(frame.pixels, [*frame.labels, *name, *briefing])

    def handle(self, event: Event, now: float) -> None:
        shell, arena = self.shell, self.game.world.arena
        if isinstance(event, Mouse) and clicks_mute_sign(event, shell.console.size):
            shell.act("mute")
        elif arena and arena.offer:
            self._handle_offer(event)
        else:
            self.act(shell.controls.handle(event, now, shell.console.has_releases))

    def _handle_offer(self, event: Event) -> None:
        self.shell.controls.clear()
        action = navigate(self.shell, self.view.offer, event)
        if action.startswith("choice-"):
            self._choice = int(action[-1])
        elif action != "choose":
            self.act(action)
        elif event != Key("space"):  # The fire key may still be held.
            self._choice = self.view.offer.chosen + 1

    def act(self, action: str | None) -> None:
        shell, arsenal = self.shell, self.game.world.player.arsenal
        match action:
            case "pause":
                self.interrupt()
            case "help":
                shell.push(Help(shell))
            case "map":
                self.view.showing_map = not self.view.showing_map
            case "run":
                self._running = not self._running
                shell.notify("Running" if self._running else "Walking")
            case "next-weapon":
                usable, held = (
                    [SLOTS.index(it) for it in arsenal.usable()],
                    SLOTS.index(arsenal.weapon),
                )
                self._choice = 1 + next((slot for slot in usable if slot > held), usable[0])
            case "quick-save":
                self._quick_save()
            case "quick-load":
                self._quick_load()
            case _:
                shell.act(action)

    def tick(self, now: float) -> None:
        shell, progress = self.shell, self.game.progress
        if self._always_run != shell.settings.game.always_run:
            self._always_run = self._running = not self._always_run
        command = shell.controls.input(now)
        if self._waiting and command == IDLE:
            self.view.melt()
            return
        self._waiting = False
        command = command._replace(
            run=self._running,
            choice=self._choice or command.choice,
            assist=shell.settings.game.aim_assist,
        )
        self._choice, finished, deaths = 0, len(progress.results), progress.deaths
        self._briefing_ticks -= 1
        if shell.recorder:
            shell.recorder.add(command)
        if shell.on_command:
            shell.on_command(self.game, command)
        self.view.tick(command)
        if progress.outcome:
            self._end()
        elif len(progress.results) > finished:
            self.leave()
            shell.push(LevelDone(shell, progress.results[-1], self.game.world.level))
        elif progress.deaths > deaths:
            shell.notify("You died. The level starts again.")

    def interrupt(self) -> None:
        self.shell.push(Pause(self.shell, self.act))

    def leave(self) -> None:
        progress = self.game.progress
        if progress.time != self._saved_time:
            self._saved_time = progress.time
            self.shell.store.save(self.shell.library.key, progress, self._slot)

    def revise(self) -> None:
        progress = self.game.progress
        self.game.revise(self.shell.library.levels(progress.mode, progress.seed))

    def _end(self) -> None:
        shell, progress = self.shell, self.game.progress
        skill, now = progress.world.skill, shell.store.clock()
        reached = "Victory" if progress.outcome == "won" else progress.place
        score = Score(progress.score, shell.player_name, skill, reached, now)
        shell.store.add_score(shell.library.key, progress.mode, score)
        shell.show_only(Ending(shell, progress, score))

    def _quick_save(self) -> None:
        shell = self.shell
        if not self.game.world.player.health:
            shell.notify("Too late to save")
        elif shell.store.save(shell.library.key, self.game.progress, self._slot, quick=True):
            shell.notify("Saved")

    def _quick_load(self) -> None:
        shell = self.shell
        if shell.recorder:
            shell.notify("A game that is being recorded cannot load a save")
        elif save := shell.store.load(shell.library.key, "quick"):
            Play.load(shell, save)
        else:
            shell.notify(f"There is no quick save: {shell.key_for('quick-save')} makes one")
