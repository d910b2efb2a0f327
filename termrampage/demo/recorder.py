"""Writes the games that a person plays as a script."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

from termrampage.demo.script import TOGGLES, VERSION
from termrampage.demo.words import duration_text, quoted
from termrampage.engine.game import Game
from termrampage.engine.input import IDLE, Input, ticks
from termrampage.errors import UserError
from termrampage.files import refuse_overwriting

LINE_TICKS = ticks(5)  # Each line is written as it ends, so even a kill loses no more than this.
MOST_ANGLES = 10  # In one line.
HEADING = "# Recorded by termrampage."


class Recorder:
    """Trouble with the file never stops the game: it is kept in `problem`."""

    def __init__(self, file: BinaryIO, levels: str = "", codes: Sequence[str] = ()) -> None:
        """`levels` is the path of the level file from the script's folder, if there is one."""
        self.games = 0
        self.problem: OSError | None = None
        self._file = file
        self._levels, self._codes = levels, codes
        self._setup: list[str] = []  # Of a game that is yet to have a tick.
        self._unwritten = b""
        self._toggles = dict(TOGGLES)
        self._held = IDLE  # The open line's command, with 1 for a turn of any angle.
        self._turns: list[float] = []  # One for each of the open line's ticks.
        self._angles = 0

    def begin(self, game: Game) -> None:
        self.end_line()
        progress, file = game.progress, f"{quoted(self._levels)} " if self._levels else ""
        self._setup = [
            f"\nlevel {file}{progress.index + 1}",
            *(f"code {quoted(code)}" for code in self._codes),
            f"mode {progress.mode}\nskill {game.world.skill}\nseed {progress.seed}\n",
        ]

    def add(self, command: Input) -> None:
        if self._setup:
            self._write_setup()
        held = command._replace(turn=bool(command.turn))
        full = len(self._turns) >= LINE_TICKS or self._angles >= MOST_ANGLES
        if held != self._held or command.choice or full:
            self.end_line()
        self._angles += self._turns[-1:] != [command.turn]
        self._held = held
        self._turns.append(command.turn)

    def end_line(self) -> None:
        turns, self._turns, self._angles = self._turns, [], 0
        if not turns:
            return
        for name, on in (("run", self._held.run), ("assist", self._held.assist)):
            if self._toggles[name] != on:
                self._toggles[name] = on
                self._write(f"{name} {'on' if on else 'off'}")
        self._write(" + ".join(_moves(self._held, turns)) or f"wait {duration_text(len(turns))}")

    def _write_setup(self) -> None:
        if not self.games:
            with suppress(OSError):  # A pipe has nothing to cut.
                self._file.truncate(0)
            self._write(f"{HEADING} Play it with: termrampage demo FILE")
            self._write(f"version {VERSION}")
        self._write("\n".join(self._setup))
        self.games, self._setup = self.games + 1, []

    def _write(self, line: str) -> None:
        self._unwritten += f"{line}\n".encode()
        try:
            while self._unwritten:  # What a full disk refuses now, it may take later.
                self._unwritten = self._unwritten[self._file.write(self._unwritten) :]
            self.problem = None
        except OSError as error:
            self.problem = error


@contextmanager
def recording(
    path: Path, levels: Path | None, codes: Sequence[str], inputs: Iterable[Path]
) -> Iterator[Recorder]:
    """Open a recording. An earlier one stays until play begins, and `inputs` are never replaced."""
    refuse_overwriting(path, inputs)
    folder = os.path.realpath(path.parent)
    place = os.path.relpath(os.path.realpath(levels), folder) if levels else ""
    if not all(text.isprintable() for text in (place, *codes)):
        raise UserError(f"{levels}: a script cannot name this file; give it a plainer name")
    existed = os.path.lexists(path)
    try:
        if _holds_something_else(path):
            raise UserError(f"{path}: already exists, and is not a recording; choose another name")
        file = path.open("ab", buffering=0)
    except OSError as error:
        raise UserError(f"{path}: cannot record here: {error.strerror}") from None
    recorder = Recorder(file, place, codes)
    with file:
        try:
            yield recorder
        finally:
            recorder.end_line()
            if not recorder.games and not existed:
                path.unlink(missing_ok=True)
    if recorder.problem:
        raise UserError(f"{path}: the recording is cut short: {recorder.problem.strerror}")


def _holds_something_else(path: Path) -> bool:
    """As when the file's name is forgotten, and `--record` takes the level's instead."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(HEADING)) not in (b"", HEADING.encode())


def _moves(held: Input, turns: list[float]) -> Iterator[str]:
    time = duration_text(len(turns))
    for amount, more, less in (
        (held.forward, "forward", "back"),
        (held.strafe, "strafe right", "strafe left"),
    ):
        if amount:
            pace = f" at {abs(amount):g}" if abs(amount) != 1 else ""
            yield f"{more if amount > 0 else less} {time}{pace}"
    if held.fire:
        yield f"fire {time}"
    if held.choice:
        yield f"choose {held.choice}"
    if held.turn:
        runs = [(angle, len(list(same))) for angle, same in groupby(turns)]
        yield "steer " + " ".join(f"{angle:g}x{n}" if n > 1 else f"{angle:g}" for angle, n in runs)
