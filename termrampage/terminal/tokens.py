"""Every piece of output that a screen can need, numbered, so that numpy can spell a frame."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from termrampage.color import LEVELS
from termrampage.terminal.cells import ERASED, GLYPH_COUNT, SPACE, Indices
from termrampage.terminal.profile import Profile

WIDTH = 32  # Bytes in a token's slot; numpy moves 32 as fast as 8.
LONGEST_RUN = WIDTH // 3  # Glyphs that fit in a slot, at three bytes each.
NOTHING = 0
NO_WAY = 1 << 30  # Beyond any token, and any distance on a screen.

# A colour is spelled as a head and a tail, which keeps truecolor's tables small.
TAIL_BITS = 10
HEAD_COUNT = 32

Strings = NDArray[np.bytes_]


class Tokens:
    """The table, and where each of its sections starts."""

    def __init__(self, profile: Profile, columns: int, rows: int) -> None:
        self._sections: list[Strings] = []
        self._add([b""])
        self.glyphs = self._add(_glyphs(profile.encoding))
        self.repeated_spaces = self._add([b" \x1b[%db" % (n - 1) for n in range(columns + 1)])

        self.paper_heads = self._add(_heads(profile, b"\x1b[", 48))
        self.paper_tails = self._add(_tails(profile, 40))
        self.pen_end = self._add([b"m"])
        self.ink_heads = self._add(_heads(profile, b"\x1b[", 38) + _heads(profile, b";", 38))
        self.ink_tails = self._add([tail + b"m" for tail in _tails(profile, 30)])

        # Places count twice the columns to a row, so that a difference of two names one move.
        row, column = np.divmod(np.arange(rows * columns + 1), columns)
        self.places = row * 2 * columns + column
        # In the last column, terminals disagree on where the cursor is left.
        self.places_after = np.where(column == 0, -NO_WAY, self.places - 1)
        steps = _steps(columns)
        self.steps = np.full(max(steps) + 3, NO_WAY)  # By the difference of places; ends are NO_WAY.
        self.steps[np.array(list(steps)) + 1] = self._add(list(steps.values())) + np.arange(len(steps))
        self.jumps = self._add(_jumps(columns, rows))

        strings = np.concatenate(self._sections)
        self._sections.clear()
        self.sizes = np.strings.str_len(strings).astype(np.intp)
        self.sizes[self.glyphs : self.glyphs + GLYPH_COUNT] //= LONGEST_RUN
        strings[self.glyphs + SPACE] = b" " * WIDTH
        self._slots = strings.view(f"V{WIDTH}")

    def _add(self, strings: Sequence[bytes] | Strings) -> int:
        start = sum(map(len, self._sections))
        self._sections.append(np.asarray(strings, f"S{WIDTH}"))
        return start

    def spell(self, tokens: Indices, sizes: Indices) -> bytes:
        """Join the first `sizes` bytes of each token. Past its slot, a token goes on in spaces."""
        ends = sizes.cumsum()
        total = int(ends[-1])
        output = np.full(total + WIDTH, SPACE, np.uint8)
        # A window at every byte: whole slots go in, in order, each over the last one's excess.
        windows = np.ndarray(total + 1, self._slots.dtype, output, strides=(1,))
        windows[ends - sizes] = self._slots.take(tokens)
        return output[:total].tobytes()


shared_tokens = lru_cache(maxsize=4)(Tokens)


@cache
def _glyphs(encoding: str) -> Strings:
    """Spell each glyph LONGEST_RUN times over, so that a run is a prefix of its token."""
    spellings = "\0".join(map(chr, range(1, GLYPH_COUNT))).encode(encoding, "ignore").split(b"\0")
    glyphs = np.array([b"", *spellings])
    glyphs = glyphs.astype("S3")
    glyphs[ERASED] = b"\x1b[K"
    return np.strings.multiply(glyphs, LONGEST_RUN)


def _heads(profile: Profile, opening: bytes, selector: int) -> list[bytes]:
    if profile.color == "truecolor":
        return [b"%b%d;2;%d;" % (opening, selector, red) for red in LEVELS.tolist()]
    return [b"%b%d;5;" % (opening, selector) if profile.color == "256" else opening] * HEAD_COUNT


def _tails(profile: Profile, first: int) -> list[bytes]:
    if profile.color == "truecolor":
        levels = LEVELS.tolist()
        return [b"%d;%d" % (green, blue) for green in levels for blue in levels]
    if profile.color == "256":
        return [b"%d" % number for number in range(256)]
    if profile.color == "none":
        return [b"", b"0;1", b"0;7"]  # A VT100 can turn an attribute off only by resetting all.
    dim = range(first, first + 8)
    if profile.bright_is_bold and first == 30:
        return [b"%d;%d" % (weight, code) for weight in (22, 1) for code in dim]
    return [b"%d" % (code + lift) for lift in (0, 60) for code in dim]


def _steps(columns: int) -> dict[int, bytes]:
    """List the relative moves that are shorter than a jump, by how many places they advance."""
    steps = {right: _motion(right, b"C") for right in range(columns)}
    for down in range(1, 10):
        for left in range(min(columns, 5 if down == 1 else 4)):
            steps[down * 2 * columns - left] = _motion(down, b"B") + b"\b" * left
    return steps


def _motion(count: int, final: bytes) -> bytes:
    return b"\x1b[%d%b" % (count, final) if count > 1 else (b"\x1b[" + final) * count


def _jumps(columns: int, rows: int) -> Strings:
    downs = np.array([b"\x1b[%d" % (row + 1) for row in range(rows)])
    acrosses = np.array([b";%dH" % (column + 1) if column else b"H" for column in range(columns)])
    return np.strings.add(downs[:, None], acrosses).ravel()
