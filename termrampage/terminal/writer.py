"""Runs of cells to the fewest bytes.

Naming a truecolor pen takes up to 38 bytes and moving the cursor takes 3 to 10, so a frame is
painted pen by pen, like a screen print, and not row by row.
"""

import numpy as np

from termrampage.terminal.cells import (
    GLYPH,
    INK,
    PAPER,
    SPACE,
    WIPED,
    Cells,
    Indices,
    Mask,
    Runs,
    differ,
    paint,
)
from termrampage.terminal.palettes import PLAIN
from termrampage.terminal.profile import Profile
from termrampage.terminal.tokens import LONGEST_RUN, NO_WAY, tokens_for

SHORTEST_REPEAT = 6
SHORTEST_WIPE = 4
WIDEST_GAP = 3  # Skipping more cells is shorter than typing them.
LENGTH_BITS = 11  # Which leaves 21 for a cell's number.


class Writer:
    def __init__(self, profile: Profile, columns: int, rows: int) -> None:
        self._table = table = tokens_for(profile, columns, rows)
        self._repeats = profile.repeats
        self._monochrome = profile.color == "none"
        self._blocks = profile.encoding == "utf-8"
        self._shape = rows, columns
        row, column = np.divmod(np.arange(rows * columns + 1), columns)
        self.row_starts: Mask = column == 0
        self._slot_starts: Mask = column % LONGEST_RUN == 0
        self._jumps = table.jumps + row * table.columns + column
        self._places = row * 2 * table.columns + column
        # Terminals disagree on where the cursor is left after the last column.
        self._places_after = np.where(self.row_starts, -NO_WAY, self._places - 1)
        self._sections = np.array([[table.glyphs], [table.inks], [table.papers]])

    def runs(self, cells: Cells, among: Mask, parted: Mask | None = None) -> Runs:
        """Group the cells marked in `among` into runs that a token can hold.

        `parted` (cells - 1) marks cells that must not be in one run with the next.
        """
        if self._repeats:
            edges = self.row_starts.copy()
            edges[:-1] |= self._slot_starts[:-1] & (cells[GLYPH] != SPACE)
        else:
            edges = self._slot_starts.copy()
        inner = edges[1:-1]
        inner |= differ(cells[:, 1:], cells[:, :-1])
        inner |= among[1:] ^ among[:-1]
        if parted is not None:
            inner |= parted
        starts = (edges[:-1] & among).nonzero()[0]
        lasts = (edges[1:] & among).nonzero()[0]
        return Runs(starts, lasts - starts + 1)

    def write(self, shown: Cells, cells: Cells, runs: Runs) -> bytes:
        """Paint runs of `cells` over `shown`, wherever the cursor is and whatever its pen."""
        if not len(runs.starts):
            return b""
        if self._monochrome:
            return self._spell(*self._by_row(shown, cells, runs))
        return self._spell(cells, _by_pen(cells, runs))

    def _by_row(self, shown: Cells, cells: Cells, runs: Runs) -> tuple[Cells, Runs]:
        """Without pens to save on, save on moves: type over short gaps, and wipe blank tails."""
        after = shown.copy()
        painted = paint(after, cells, runs)
        joins = (after[PAPER, 1:] == after[PAPER, :-1]) & ~self.row_starts[1:-1]
        if self._blocks:
            joins &= after[GLYPH, 1:] < 128  # A block is as long as a move.
        painted = _bridge(painted, joins)

        blank = ((after[GLYPH] == SPACE) & (after[PAPER] == PLAIN)).reshape(self._shape)
        tails = np.logical_and.accumulate(blank[:, ::-1], axis=1)[:, ::-1].ravel() & painted
        counts = tails.reshape(self._shape).cumsum(axis=1)
        tails &= (counts[:, -1:] >= SHORTEST_WIPE).repeat(self._shape[1])
        wipes = tails & (counts.ravel() == 1)
        after[GLYPH, wipes] = WIPED
        return after, self.runs(after, painted & ~tails | wipes)

    def _spell(self, cells: Cells, runs: Runs) -> bytes:
        """Each run is four tokens: its paper and its ink where they are new, a move and glyphs."""
        table = self._table
        starts, lengths = runs
        heads = cells.take(starts, axis=1) + self._sections
        glyphs, pens = heads[GLYPH], heads[INK:]
        pens[:, 1:] *= pens[:, 1:] != pens[:, :-1]  # Token 0 is empty.
        moves = self._moves(starts, lengths)
        if self._repeats:
            long = ((glyphs == table.glyphs + SPACE) & (lengths >= SHORTEST_REPEAT)).nonzero()[0]
            lengths = lengths.copy()
            glyphs[long], lengths[long] = table.repeated_spaces + lengths.take(long), 1

        tokens = np.empty(4 * len(starts), np.intp)
        tokens[::4], tokens[1::4] = heads[PAPER], heads[INK]
        tokens[2::4], tokens[3::4] = moves, glyphs
        sizes = table.sizes.take(tokens, mode="wrap")
        sizes[3::4] *= lengths
        return table.spell(tokens, sizes)

    def _moves(self, starts: Indices, lengths: Indices) -> Indices:
        advances = self._places.take(starts[1:]) - self._places_after.take((starts + lengths)[:-1])
        moves: Indices = self._jumps.take(starts)
        # Steps have lower numbers than jumps, so the minimum takes a step where there is one.
        np.minimum(moves[1:], self._table.steps.take(advances, mode="clip"), out=moves[1:])
        return moves


def _by_pen(cells: Cells, runs: Runs) -> Runs:
    """Sort by paper, then ink, then place. With all of them in one key, there is no argsort."""
    pens = cells[INK:].take(runs.starts, axis=1).astype(np.intp)
    keys = pens[1] << 48 | pens[0] << 32 | runs.starts << LENGTH_BITS | runs.lengths
    keys.sort()
    return Runs((keys & 0xFFFFFFFF) >> LENGTH_BITS, keys & (1 << LENGTH_BITS) - 1)


def _bridge(among: Mask, joins: Mask) -> Mask:
    """Also mark short gaps in `among`, where `joins` (cells - 1) links each cell to the next."""
    marked = among.nonzero()[0]
    breaks = np.concatenate([[0], (~joins).cumsum()]).take(marked)
    strides = np.diff(marked)
    gaps = ((strides > 1) & (strides <= WIDEST_GAP + 1) & (breaks[1:] == breaks[:-1])).nonzero()[0]
    bridged = among.copy()
    bridged[Runs(marked.take(gaps), strides.take(gaps)).indices()] = True
    return bridged
