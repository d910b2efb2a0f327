"""What reading and checking a level found out."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, field

from termrampage.engine.level import Level
from termrampage.text import printable

MAX_PROBLEMS = 500  # In one report. Any more are left out.
MAX_MESSAGE = 400
Cell = tuple[int, int]  # x, y


class Report(Struct):
    """A level and its problems. Each message starts with its place, and is safe to print."""

    file: str
    name: str = ""
    level: Level | None = None  # None if it could not be built at all.
    drawn_at: Cell | None = None  # The column and line of the map's first tile in the file.
    rows: list[str] = field(default_factory=list)  # As the author drew them, in a TOML file.
    legend: dict[str, Any] = field(default_factory=dict)  # The author's own entries for `rows`.
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # For each default picture, a function that searches for the file and line that name it.
    named_at: dict[str, Callable[[], str]] = field(default_factory=dict)

    def error(self, message: str, at: Cell | None = None, line: int | None = None) -> None:
        self._add(self.errors, message, self._place(at, line))

    def name_error(self, name: str, message: str, at: Cell | None) -> None:
        """Report a bad name at the setting that gives it, if one does, or else at `at`."""
        place = self.named_at[name]() if name in self.named_at else self._place(at, None)
        self._add(self.errors, message, place)

    def warn(self, message: str, at: Cell | None = None) -> None:
        self._add(self.warnings, message, self._place(at, None))

    def _add(self, problems: list[str], message: str, place: str) -> None:
        if len(problems) < MAX_PROBLEMS:
            problems.append(printable(f"{place}: {shortened(message)}"))
        elif len(problems) == MAX_PROBLEMS:
            problems.append(printable(f"{self.file}: and more; mend these first"))

    def _place(self, at: Cell | None, line: int | None) -> str:
        if line:
            return f"{self.file}:{line}"
        if at and self.drawn_at:
            return f"{self.file}:{self.drawn_at[1] + at[1]}:{self.drawn_at[0] + at[0]}"
        parts = [self.name[:MAX_MESSAGE]] if self.name else []
        if at:
            parts.append(row_and_column(at))
        return f"{self.file}: {', '.join(parts)}" if parts else self.file


def row_and_column(at: Cell) -> str:
    return f"row {at[1] + 1}, column {at[0] + 1}"


def shortened(message: str) -> str:
    """Cut the middle from a message that quotes something enormous."""
    half = MAX_MESSAGE // 2
    return message if len(message) <= MAX_MESSAGE else f"{message[:half]}...{message[-half:]}"
