"""Reads pictures that are drawn as text, one character a pixel."""

import re
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from termrampage.color import channels
from termrampage.errors import UserError
from termrampage.render.palette import CLEAR, COLORS, GLOWS

# (height, width, 4): red, green, blue, and 0 for clear, SOLID or GLOWING.
Picture = NDArray[np.uint8]
SOLID, GLOWING = 1, 2
MAX_SIDE = 256
MAX_PICTURES = 1000
MAX_PIXELS = 8 << 20

_HEADER = re.compile(
    r"\[(?P<name>[\w-]+)\]"
    r"(?:\s+from\s+(?P<source>[\w-]+)(?P<mirror>\s+mirror)?(?:\s+swap\s+(?P<old>\S+)\s+(?P<new>\S+))?)?",
    re.IGNORECASE,
)
_UNKNOWN = re.compile(f"[^{re.escape(CLEAR + ''.join(COLORS))}]")
_TEXELS = np.zeros((128, 4), np.uint8)
for _letter, _code in COLORS.items():
    _TEXELS[ord(_letter)] = (*channels(_code), GLOWING if _letter in GLOWS else SOLID)


def parse_grids(text: str, file: str) -> dict[str, Picture]:
    """Return each picture of an art file by name. `file` is for messages."""
    grids: dict[str, list[str]] = {}
    pixels = 0
    for number, header, rows in _sections(text, file):
        name = header["name"].lower()
        if name in grids:
            raise UserError(f"{file}:{number}: [{name}] is drawn twice")
        if len(grids) == MAX_PICTURES:
            raise UserError(f"{file}:{number}: more than {MAX_PICTURES} pictures")
        if bool(rows) == bool(header["source"]):
            raise UserError(f"{file}:{number}: [{name}] needs either rows or 'from OTHER'")
        grids[name] = rows or _derive(header, grids, f"{file}:{number}")
        pixels += len(grids[name]) * len(grids[name][0])
        if pixels > MAX_PIXELS:
            raise UserError(f"{file}:{number}: more than {MAX_PIXELS:,} pixels in all")
    return {name: _picture(rows) for name, rows in grids.items()}


def _sections(text: str, file: str) -> Iterator[tuple[int, re.Match[str], list[str]]]:
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    lines = [(number, line) for number, line in numbered if line and line[0] != "#"]
    if not lines or lines[0][1].lower().split() != ["version", "1"]:
        raise UserError(f"{file}:{lines[0][0] if lines else 1}: the first line must be 'version 1'")
    sections: list[tuple[int, re.Match[str], list[str]]] = []
    for number, line in lines[1:]:
        if sections and line[0] != "[":
            rows = sections[-1][2]
            if fault := _fault(line, rows):
                raise UserError(f"{file}:{number}:{fault}")
            rows.append(line)
        elif header := _HEADER.fullmatch(line):
            sections.append((number, header, []))
        else:
            raise UserError(
                f"{file}:{number}: expected [name] or [name] from OTHER [mirror] [swap OLD NEW]"
            )
    return iter(sections)


def _fault(row: str, above: list[str]) -> str | None:
    """Say what is wrong with a row, as the end of a message that starts with its line."""
    if unknown := _UNKNOWN.search(row):
        return f"{unknown.end()}: {unknown[0]!r} is not in the palette"
    if above and len(row) != len(above[0]):
        return f" this row has {len(row)} pixels, the first has {len(above[0])}"
    if len(row) > MAX_SIDE or len(above) == MAX_SIDE:
        return f" a picture is at most {MAX_SIDE} pixels each way"
    return None


def _derive(header: re.Match[str], grids: Mapping[str, list[str]], place: str) -> list[str]:
    source, old, new = header["source"].lower(), header["old"] or "", header["new"] or ""
    if source not in grids:
        raise UserError(f"{place}: [{source}] is not drawn above in this file")
    if len(old) != len(new) or _UNKNOWN.search(old + new):
        raise UserError(f"{place}: swap takes two equally long runs of palette characters")
    swap = str.maketrans(old, new)
    return [row[:: -1 if header["mirror"] else 1].translate(swap) for row in grids[source]]


def _picture(rows: list[str]) -> Picture:
    letters = np.frombuffer("".join(rows).encode(), np.uint8)
    return _TEXELS.take(letters, axis=0).reshape(len(rows), -1, 4)
