"""A parsed TOML file that can still say on which line something was written."""

import re
import tomllib
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from msgspec import Struct

from termrampage.errors import UserError
from termrampage.maps.formats.tables import OnError, Table
from termrampage.maps.limits import MAX_FILE, MAX_NESTING, MAX_VALUES
from termrampage.maps.report import MAX_PROBLEMS, Report, shortened
from termrampage.text import CURLY_QUOTE, pasting_hint, printable, read_text

VERSION = 1
SEARCH_BUDGET = 10_000_000  # Characters to scan for the lines of mistakes.

# An unclosed string runs to the end of its line or file, so no text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r"""'{3}(?:[^']++|'(?!''))*+'{0,5}|"{3}(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}"""
    r"""|'[^'\n]*+'?|"(?:[^"\\\n]++|\\.?)*+"?|#[^\n]*+""",
    re.DOTALL,
)
_CURLY_ENDING = re.compile(rf"{CURLY_QUOTE.pattern}{{3}}|{CURLY_QUOTE.pattern}\s*+\Z")
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_NESTING}}}")


class TomlFile(Struct):
    path: Path
    text: str
    table: Table
    mistakes: int = 0

    @classmethod
    def read(cls, path: Path) -> "TomlFile":
        return cls.parse(path, read_text(path, MAX_FILE))

    @classmethod
    def parse(cls, path: Path, text: str) -> "TomlFile":
        table = parse_toml(text, path)
        versions = [table.pop(key) for key in list(table) if key.lower() == "version"]
        if not versions:
            raise UserError(f"{path}:1: the file must start with the line: version = {VERSION}")
        if versions not in ([VERSION], [str(VERSION)]):
            raise UserError(
                f"{path}: this termrampage reads version {VERSION}, "
                f"not {shortened(repr(versions[0]))}; a newer one may read it"
            )
        return cls(path, text, table)

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def find_key(self, key: str, start: int = 0) -> int | None:
        """Return where a key is next written. tomllib keeps no places, so this is a search."""
        name = re.escape(key[:100])
        comment, written = r"^[ \t]*+#.*", rf"""(?<![^\s{{,.\[])["']?{name}["']?[ \t]*+[=\].]"""
        matches = re.compile(f"{comment}|({written})", re.MULTILINE).finditer(self.text, start)
        return next((found.start() for found in matches if found[1]), None)

    def find_path(self, keys: Iterable[str], start: int = 0) -> int | None:
        """Follow keys, each after the one before, and return where the last to be found is."""
        offset = None
        for key in filter(None, keys):
            found = self.find_key(key, offset or start)
            offset = offset if found is None else found
        return offset

    def place_of(self, key: str, start: int) -> str:
        offset = self.find_key(key, start)
        return str(self.path) if offset is None else f"{self.path}:{self.line(offset)}"

    def error_handler(self, report: Report, start: int = 0, *within: str) -> OnError:
        """Return what reports mistakes in a table, found from `start` by the keys `within`."""

        def on_error(key: str, message: str) -> None:
            self.mistakes += 1
            within_budget = self.mistakes * len(self.text) < SEARCH_BUDGET
            offset = self.find_path((*within, key), start) if within_budget else None
            if within:
                message = f"{'.'.join(within[:-1])} {within[-1]!r}: {message}"
            report.error(message, line=None if offset is None else self.line(offset))
            if self.mistakes > MAX_PROBLEMS:
                raise UserError(f"{report.errors[0]}; and over {MAX_PROBLEMS} mistakes in all")

        return on_error


def parse_toml(text: str, path: Path) -> Table:
    _require_within_limits(text, path)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise UserError(printable(_syntax_error(str(error), text, path))) from None


def _require_within_limits(text: str, path: Path) -> None:
    """Refuse what would cost tomllib too much: it recurses, and is quadratic in a dotted key."""
    bare, strings = _STRING_OR_COMMENT.subn("s", text, count=2 * MAX_VALUES)
    bare = CURLY_QUOTE.split(bare, maxsplit=1)[0]  # tomllib stops there, with a better message.
    if strings == 2 * MAX_VALUES or sum(map(bare.count, "[{,=.")) > MAX_VALUES:
        raise UserError(f"{path}: more than {MAX_VALUES:,} values, the limit")
    depths = accumulate(1 if it in "[{" else -1 for it in re.findall(r"[][{}]", bare))
    if max(depths, default=0) > MAX_NESTING or _LONG_KEY.search(bare):
        raise UserError(f"{path}: nested deeper than the limit of {MAX_NESTING}")


def _syntax_error(message: str, text: str, path: Path) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL)
    place, cause = (f"{path}:{found[2]}:{found[3]}", found[1]) if found else (path, message)
    if found:
        line, column = text.split("\n", int(found[2]))[int(found[2]) - 1], int(found[3]) - 1
        # At the end of a line, the fault is a string's closing quote.
        hint = pasting_hint(line[column:] or line.rstrip(" \t,]}")[-1:])
    else:
        hint = pasting_hint(closing[0]) if (closing := _CURLY_ENDING.search(text)) else ""
    if hint:
        cause = hint
    elif cause.startswith("Unescaped '\\'"):
        cause += "; put the map between ''' and '''"
    elif cause.startswith(("Invalid statement", "Invalid value")):
        cause += '; text, and keys such as "%", go in quotes'
    return f"{place}: not valid TOML: {shortened(cause)}"
