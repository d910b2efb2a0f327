"""Runs of cells to the fewest bytes.

Naming a truecolor pen takes up to 36 bytes and moving the cursor takes 3 to 10, so a frame is
painted pen by pen, like a screen print, and not row by row.
"""

import numpy as np
from numpy.typing import NDArray

from termrampage.terminal.cells import (
    GLYPH,
    INK,
    NO_INK,
    PAPER,
    SPACE,
    Cells,
    Indices,
    Mask,
    Runs,
    changes,
    find_runs,
)
from termrampage.terminal.profile import Profile
from termrampage.terminal.tokens import (
    HEAD_COUNT,
    LONGEST_RUN,
    TAIL_BITS,
    shared_tokens,
)

SHORTEST_REPEAT = 6
TAIL_MASK = (1 << TAIL_BITS) - 1
PEN_SLOTS = np.arange(4)[:, None]


class Writer:
    def __init__(self, profile: Profile, columns: int, rows: int) -> None:
        self._tokens = shared_tokens(profile, columns, rows)
        self._repeats = profile.repeats
        self._by_pen = profile.color in ("truecolor", "256")
        column = np.arange(rows * columns + 1) % columns
        self.row_starts: Mask = column == 0
        self._slot_starts: Mask = column[:-1] % LONGEST_RUN == 0

    def runs(self, cells: Cells, among: Mask) -> Runs:
        """Group the cells marked in `among` into runs that a token can hold."""
        cuts = self.row_starts.copy()
        cuts[:-1] |= self._slot_starts & (cells[GLYPH] != SPACE)
        return find_runs(cells, among, cuts)

    def write(self, cells: Cells, runs: Runs) -> bytes:
        """Paint the runs, wherever the cursor is and whatever its pen."""
        count = len(runs.starts)
        if not count:
            return b""
        counting = np.arange(count)
        pens = cells[PAPER].take(runs.starts).astype(np.intp) << 16
        pens |= cells[INK].take(runs.starts)
        if self._by_pen:
            keys = pens << 31 | counting  # Sorting with the index inside beats argsort.
            keys.sort()
            pens, runs = keys >> 31, runs.pick(keys & (1 << 31) - 1)

        # A run takes two tokens, a move and its glyphs; a new pen puts four before them.
        new_pen = changes(pens)
        firsts = new_pen.nonzero()[0]
        move_slots = (new_pen.cumsum() * 2 + counting) * 2
        glyph_slots = move_slots + 1
        tokens = np.empty(glyph_slots[-1] + 1, np.intp)
        tokens[move_slots.take(firsts) - 4 + PEN_SLOTS] = self._pens(pens.take(firsts))
        tokens[move_slots] = self._moves(runs)
        glyphs, copies = self._glyphs(cells[GLYPH].take(runs.starts), runs.lengths)
        tokens[glyph_slots] = glyphs
        sizes = self._tokens.sizes.take(tokens)
        sizes[glyph_slots] *= copies
        return self._tokens.spell(tokens, sizes)

    def _pens(self, pens: Indices) -> tuple[Indices, ...]:
        """Spell the part of each pen that the one before it lacks."""
        table = self._tokens
        paper, ink = pens >> 16, pens & 0xFFFF
        new_paper, new_ink = changes(paper), ink != NO_INK
        new_ink[new_ink.nonzero()] = changes(ink.compress(new_ink))
        ink_heads = table.ink_heads + HEAD_COUNT * new_paper + (ink >> TAIL_BITS)
        return (  # Token 0 is empty.
            (table.paper_heads + (paper >> TAIL_BITS)) * new_paper,
            (table.paper_tails + (paper & TAIL_MASK)) * new_paper,
            np.where(new_ink, ink_heads, table.pen_end * new_paper),
            (table.ink_tails + (ink & TAIL_MASK)) * new_ink,
        )

    def _moves(self, runs: Runs) -> Indices:
        table = self._tokens
        starts, lengths = runs
        advances = table.places.take(starts[1:]) - table.places_after.take((starts + lengths)[:-1])
        moves = starts + table.jumps
        # Steps have lower numbers than jumps, so the minimum takes a step where there is one.
        np.minimum(moves[1:], table.steps.take(advances, mode="clip"), out=moves[1:])
        return moves

    def _glyphs(self, glyphs: NDArray[np.uint16], lengths: Indices) -> tuple[Indices, Indices]:
        """Return each run's token, and how many times over to take its size."""
        tokens = np.add(glyphs, self._tokens.glyphs, dtype=np.intp)
        if self._repeats:
            repeated = ((glyphs == SPACE) & (lengths >= SHORTEST_REPEAT)).nonzero()[0]
            tokens[repeated] = self._tokens.repeated_spaces + lengths.take(repeated)
            lengths = lengths.copy()
            lengths[repeated] = 1
        return tokens, lengths
