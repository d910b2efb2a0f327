"""A script, once it has been read and checked."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from termrampage.app.library import FIRST_PACK, Library
from termrampage.app.storage.save import Save
from termrampage.demo.report import Expect
from termrampage.engine.actors.player import Player
from termrampage.engine.content.kinds import SkillName
from termrampage.engine.game import Game, Mode
from termrampage.engine.input import Command, Input, ticks
from termrampage.engine.level import Level
from termrampage.engine.space.geometry import Place
from termrampage.engine.world import World

VERSION = 2  # Of the language. The man page says what each version has.
TOGGLES = {"run": False, "assist": True, "god": False, "secrets": False}  # The starting values.
ENDING_SHOWN = ticks(3)  # The least time for which the end of a game shows.
LAYERS = ("map", "hud", "weapon", "hints")  # Toggles too, whose values a Presentation holds.


class LineError(Exception):
    """A mistake in one line. The catcher adds the file's name and the line's number."""


class SourceLine(NamedTuple):
    path: Path
    number: int
    text: str = ""

    def __str__(self) -> str:
        return f"{self.path}:{self.number}"


Target = str | Place  # The name of a thing, or a tile's centre.


class Move(NamedTuple):
    """Something that the player does. It yields an `Input` a tick, and reads the game between."""

    inputs: Callable[[Game], Iterator[Input]]
    controls: set[str]  # Moves that share one cannot be made together.
    ticks: int = 0  # 0 if it depends on the game.


class Moves(NamedTuple):
    """Moves that start together. The line lasts as long as the longest."""

    parts: tuple[Move, ...]

    @property
    def ticks(self) -> int:
        return max(part.ticks for part in self.parts)


class Wait(NamedTuple):
    ticks: int
    until: str | Expect | None = None  # With this, `ticks` is how long it may take.


class Autoplay(NamedTuple):
    ticks: int | None
    until: str | Expect | None = None


class Staging(NamedTuple):
    """A change to the world that no player could make."""

    apply: Callable[[World], None]


class Card(NamedTuple):
    ticks: int
    heading: str  # In large letters. Without one, the logo shows.
    subtitle: str


class Fade(NamedTuple):
    ticks: int
    out: bool


class Speed(NamedTuple):
    factor: float
    between_fights: bool = False


class Filming(NamedTuple):
    on: bool
    between_fights: bool = False


class CameraPose(NamedTuple):
    x: float
    y: float
    heading: float

    @classmethod
    def of(cls, player: Player) -> "CameraPose":
        return cls(player.x, player.y, player.heading)


class CameraMove(NamedTuple):
    """Given the player and the camera's pose, it yields a pose for each tick of the film."""

    poses: (
        Callable[[World, Player, CameraPose], Iterator[CameraPose]] | None
    )  # None goes back to the player.


class View(NamedTuple):
    name: str  # With none, the script's own player.


class RecordedInputs(NamedTuple):
    ticks: int
    commands: Callable[[], list[list[Command]]]  # Unpacks those of each tick.


class ShowTitle(NamedTuple):
    ticks: int


class Toggle(NamedTuple):
    name: str
    on: bool


class Caption(NamedTuple):
    text: str


class Marker(NamedTuple):
    label: str


class TakeScreenshot(NamedTuple):
    path: Path


class Check(NamedTuple):
    subject: str  # "level", "state" or "off".
    checksum: str = ""


Playing = Moves | Wait | Autoplay | RecordedInputs | Staging
Showing = ShowTitle | Card | Fade | Caption | Speed | Filming | CameraMove | View
Step = Playing | Showing | Toggle | Marker | TakeScreenshot | Expect | Check


class GameSetup(Struct):
    """How a game is to start."""

    pack: str = FIRST_PACK
    file: str = ""
    level: int = 1
    seed: int = 0
    skill: SkillName = "normal"
    mode: Mode = "campaign"
    codes: tuple[str, ...] = ()
    art: str = ""
    bots: int = 0
    state: Save | None = None  # A recorded match starts from this.
    lines: dict[str, SourceLine] = field(default_factory=dict)  # Where each command was given.


class Scene(NamedTuple):
    """One game: how it starts, and what happens in it."""

    library: Library
    setup: GameSetup
    steps: list[tuple[SourceLine, Step]]

    @property
    def levels(self) -> Sequence[Level]:
        if self.setup.file and self.setup.mode == "deathmatch":
            return self.library.pack.levels
        return self.library.levels(self.setup.mode, self.setup.seed)

    def start(self) -> Game:
        setup = self.setup
        if setup.state:
            return Game(self.levels, setup.state.progress)
        party = setup.bots > 0
        return Game.start(self.levels, setup.level - 1, setup.skill, setup.seed, setup.mode, party)


class Script(NamedTuple):
    path: Path
    scenes: list[Scene]
    ticks: int | None  # About how long it lasts, if that can be told without running it.
    warnings: list[str]
    included: list[Path]

    @property
    def has_until(self) -> bool:
        return any(isinstance(step, Wait | Autoplay) and step.until for step in self._steps())

    @property
    def has_screenshots(self) -> bool:
        return any(isinstance(step, TakeScreenshot) for step in self._steps())

    @property
    def sound_folders(self) -> list[Path]:
        folders = (scene.library.pack.sound_folder for scene in self.scenes)
        return list(dict.fromkeys(filter(None, folders)))

    def sources(self) -> list[Path]:
        """Return the files that a run reads, and so must not write."""
        libraries = dict.fromkeys(scene.library for scene in self.scenes)
        levels = (path for library in libraries for path in library.pack.sources())
        return [self.path, *self.included, *levels]

    def _steps(self) -> Iterator[Step]:
        return (step for scene in self.scenes for _, step in scene.steps)
