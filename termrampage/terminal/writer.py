"""Runs of cells to bytes."""

import numpy as np

from termrampage.terminal.cells import *
from termrampage.terminal.palettes import palette
from termrampage.terminal.profile import Profile


class Writer:
    def __init__(self, profile: Profile, columns: int, rows: int) -> None:
        self.profile, self.columns = profile, columns

    def _color(self, base: int, number: int) -> bytes:
        if self.profile.color == "none":
            return (b"\x1b[m", b"\x1b[0;1m", b"\x1b[0;7m")[number]
        if self.profile.color == "16":
            return b"\x1b[%dm" % (base + number % 8 + number // 8 * 60)
        if self.profile.color == "256":
            return b"\x1b[%d;5;%dm" % (base + 8, number)
        return b"\x1b[%d;2;%d;%d;%dm" % (base + 8, *palette("truecolor")[number].tolist())

    def write(self, cells: Cells, runs: Runs) -> bytes:
        out, pen, at = [], [-1, -1], -1
        for start, n, (glyph, ink, paper) in zip(runs.starts.tolist(), runs.lengths.tolist(), cells[:, runs.starts].T.tolist()):
            if start != at or start % self.columns == 0:
                out.append(b"\x1b[%d;%dH" % (start // self.columns + 1, start % self.columns + 1))
            if paper != pen[1]:
                out.append(self._color(40, paper))
                pen[1] = paper
            if ink not in (NO_INK, pen[0]):
                out.append(self._color(30, ink))
                pen[0] = ink
            out.append((chr(glyph) * n).encode(self.profile.encoding))
            at = start + n
        return b"".join(out)
