"""Levels to play in order, with whatever art and sound they bring."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct, field

from termrampage.engine.level import Level
from termrampage.folders import listing
from termrampage.maps.limits import require_small_pack
from termrampage.maps.names import sounds_of
from termrampage.maps.report import Report
from termrampage.render.grids import Picture


class Pack(Struct, frozen=True):
    name: str
    levels: Sequence[Level]
    arenas: Sequence[Level] = ()  # None or one: a sequence, so that it too can be read on demand.
    pictures: dict[str, Picture] = field(default_factory=dict)  # On top of the shipped art.
    sound_folder: Path | None = None
    files: tuple[Path, ...] = ()  # A change to any of these files or folders changes the pack.
    warnings: tuple[str, ...] = ()  # Of files that have no effect. A player is told these.
    sound_names: frozenset[str] = frozenset()  # Those that its levels ask for.

    @property
    def arena(self) -> Level | None:
        """Return the level that is meant for waves."""
        return self.arenas[0] if self.arenas else None

    def sources(self) -> list[Path]:
        """Return `files`, and what the folder of sounds now holds."""
        return [*self.files, *(listing(self.sound_folder) if self.sound_folder else ())]


class Draft(Struct):
    """A pack as it was read, with its errors and warnings. `pack` gives what can be played."""

    name: str
    levels: list[Report] = field(default_factory=list)
    arena: Report | None = None
    errors: list[str] = field(default_factory=list)  # Those that belong to no one level.
    warnings: list[str] = field(default_factory=list)  # Likewise.
    folder: Path | None = None  # The one that was named, or that holds the file that was.
    whole_folder: bool = False  # Whether all the levels in it are meant to play.
    has_manifest: bool = False
    art: dict[Path, list[str]] = field(default_factory=dict)  # The names that each file draws.
    unread: dict[str, str] = field(default_factory=dict)  # For a picture or sound, why it is not.
    pictures: dict[str, Picture] = field(default_factory=dict)
    sound_folder: Path | None = None
    files: list[Path] = field(default_factory=list)
    excerpt: bool = False  # One level of a pack: its exits may name levels that are not here.

    def add(self, report: Report, source: Path) -> None:
        """Add a level, and refuse the pack as soon as it grows past a limit."""
        self.levels.append(report)
        levels = [it.level for it in self.levels if it.level]
        require_small_pack(
            source,
            levels=len(self.levels),
            tiles=sum(len(level.cells) for level in levels),
            things=sum(len(level.things) for level in levels),
        )

    @property
    def has_own_files(self) -> bool:
        return bool(self.pictures or self.sound_folder)

    def pack(self) -> Pack:
        levels = [report.level for report in self.levels if report.level]
        arenas = [self.arena.level] if self.arena and self.arena.level else []
        return Pack(
            self.name,
            levels,
            arenas,
            self.pictures,
            self.sound_folder,
            tuple(self.files),
            tuple(self.warnings),
            self.sound_names,
        )

    @property
    def sound_names(self) -> frozenset[str]:
        return frozenset(name for it in self.reports if it.level for name in sounds_of(it.level))

    @property
    def reports(self) -> list[Report]:
        return [*self.levels, self.arena] if self.arena else self.levels

    @property
    def all_errors(self) -> list[str]:
        found = self.errors + [error for report in self.reports for error in report.errors]
        return list(dict.fromkeys(found))
