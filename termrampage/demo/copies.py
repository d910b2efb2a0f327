"""The copies of a player's own levels that a recording holds, and the art that it borrows.

A copy is a `copy` line, and then a level file with a bar in front of each of its lines.
"""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from termrampage.demo.script import LineError
from termrampage.demo.values import file_and_rest, quoted, whole
from termrampage.engine.game import Game
from termrampage.engine.level import Level
from termrampage.errors import UserError
from termrampage.maps.artwork import read_art
from termrampage.maps.check.validate import find_errors
from termrampage.maps.folder import Folder
from termrampage.maps.formats.toml_file import TomlFile
from termrampage.maps.formats.toml_level import LevelStyle, read_level
from termrampage.maps.formats.toml_writer import level_text
from termrampage.maps.limits import MAX_LEVELS
from termrampage.maps.pack import Draft, Pack

BAR = "|"
ARENA = 0  # The number of the level for waves.
_NOT_PLAYED = Level("", 1, (), b"", (), secret=True)  # Keeps the numbers. No exit leads to it.


class Copy(NamedTuple):
    level: Level
    pictures: set[str]  # The names of those that it shows.


def copy_number(game: Game, pack: Pack) -> int:
    """Return the number under which the level in play is copied."""
    return ARENA if game.progress.mode == "waves" and pack.arena else game.progress.index + 1


def copy_lines(file: str, number: int, level: Level) -> Iterator[str]:
    yield f"copy {quoted(file)} {number}"
    for line in level_text(level).rstrip("\n").split("\n"):
        yield f"{BAR} {line}".rstrip()


def copy_name(rest: str) -> tuple[str, int]:
    """Return the file and the level's number from the rest of a `copy` line."""
    file, number = file_and_rest(rest)
    if not file:
        raise LineError("a copy needs the name of its file, as on the level line")
    return file, whole(number, "the level", ARENA, MAX_LEVELS)


def read_copy(lines: list[str], first_line: int, script: Path) -> Copy:
    """Raise UserError, with the place in the script, if the level cannot be played."""
    text = "\n".join(line.replace(BAR, " ", 1) for line in lines)
    try:
        return _read_level(text, script)
    except UserError:  # Fail again, with each line where it is in the script.
        return _read_level("\n" * (first_line - 1) + text, script)


def _read_level(text: str, script: Path) -> Copy:
    file, pictures = TomlFile.parse(script, text), _AnyPictures()
    report = read_level(file, file.table, "Level", {"": LevelStyle()})
    if report.level:
        find_errors(report.level, pictures, report, {})
    if report.errors or not report.level:
        raise UserError(report.errors[0])
    return Copy(report.level, set(pictures))


class _AnyPictures(set[str]):
    """Admits every name, and remembers it. A missing picture has a stand-in."""

    def __contains__(self, name: object) -> bool:
        self.add(str(name))
        return True


def pack_of(name: str, copies: Mapping[int, Copy]) -> Pack:
    numbers = range(1, max(1, *copies) + 1)
    levels = [copies[it].level if it in copies else _NOT_PLAYED for it in numbers]
    return Pack(name, levels, [copies[ARENA].level] if ARENA in copies else [])


def with_art(pack: Pack, root: Path, problems: list[str]) -> Pack:
    """Return a pack with the pictures and sounds of a folder. What is wrong goes in `problems`."""
    folder, draft = Folder(root), Draft(pack.name, errors=problems)
    try:
        if not os.path.isdir(root):  # noqa: PTH112 (Path's may raise.)
            raise UserError(f"there is no folder {root}; give the pack's new place on this line")
        read_art(folder, draft)
        sounds = folder.subfolder("sounds")
    except UserError as error:
        problems.append(str(error))
        return pack
    files = (*pack.files, *folder.used)
    return replace(pack, pictures=draft.pictures, sound_folder=sounds, files=files)
