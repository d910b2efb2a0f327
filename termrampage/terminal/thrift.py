"""Trading detail for bytes.

Everything here weighs squared error, times how much a cell matters, against bytes at a price.
Error is measured from what the terminal really shows, so it never builds up.
"""

from typing import NamedTuple

import numpy as np

from termrampage.frame import SUBJECT_SHIFT, Bitmap, Subject
from termrampage.terminal import simplify
from termrampage.terminal.cells import (
    ERASED,
    GLYPH,
    SPACE,
    UNKNOWN,
    Cells,
    Floats,
    Indices,
    Mask,
    Runs,
    bridge,
    differ,
    put,
)
from termrampage.terminal.profile import Profile
from termrampage.terminal.shown import Appearance, distance
from termrampage.terminal.writer import WIDEST_GAP, Writer

IMPORTANCE = {
    Subject.BACKDROP: 1,
    Subject.CEILING: 0.7,
    Subject.FLOOR: 0.7,
    Subject.WALL: 1,
    Subject.DARK_WALL: 1,
    Subject.DOOR: 2,
    Subject.SWITCH: 3,
    Subject.PROP: 1.5,
    Subject.PICKUP: 4,
    Subject.MONSTER: 8,
    Subject.WEAPON: 1.5,
    Subject.SIGN: 30,
}
WEIGHTS = np.array([IMPORTANCE[subject] for subject in Subject], np.float32)
LABEL_WEIGHT = 1e12
GHOST_WEIGHT = 30  # The most that a cell matters for what it still shows.
UNKNOWN_ERROR = 1e9
LEAST_ERROR = 16  # Cells that differ at all differ by this much.

# A wrong cell matters more with every frame, so nothing stays stale and a still picture settles.
URGENCY = (1 + (np.arange(256) / 6) ** 3).astype(np.float32)
URGENCY[-1] = 1e9

RUN_BYTES = {"truecolor": 13, "256": 10, "16": 8, "none": 2}  # A move and a share of a pen.


class Offer(NamedTuple):
    """A simpler picture, and the runs of it that would improve the screen."""

    cells: Cells
    runs: Runs
    costs: Indices  # Estimated bytes for each run.
    worths: Floats  # Error removed for each of those bytes.


class Thrift:
    def __init__(self, profile: Profile, writer: Writer) -> None:
        self._writer = writer
        self._appearance = Appearance(profile)
        self._truecolor = profile.color == "truecolor"
        self._run_bytes = RUN_BYTES[profile.color]
        self._block_bytes = 3 if profile.encoding == "utf-8" else 1
        count = len(writer.row_starts) - 1
        self._ages = np.zeros(count, np.uint8)  # Frames for which each cell has been left wrong.
        self._shown_weights = np.zeros(count, np.float32)
        self._weights = self._shown_weights
        self._wanted = np.zeros((3, count), np.uint16)
        self._moved = np.ones(count, np.bool_)

    def estimate(self, runs: Runs) -> int:
        """Guess the bytes that exact runs take."""
        return len(runs.starts) * (self._run_bytes + self._block_bytes)

    def _costs(self, cells: Cells, runs: Runs) -> Indices:
        """Guess the bytes that each run takes."""
        extra = (cells[GLYPH].take(runs.starts) != SPACE) * (self._block_bytes - 1)
        costs: Indices = self._run_bytes + runs.lengths * (1 + extra)
        return costs

    def offer(
        self, wanted: Cells, shown: Cells, runs: Runs, weights: Floats, price: float
    ) -> Offer:
        """`runs` are those in which `wanted` differs from `shown`."""
        self._moved, self._wanted = differ(wanted, self._wanted), wanted
        self._weights = weights
        at, of_run = runs.indices(), np.arange(len(runs.starts)).repeat(runs.lengths)
        urgency = URGENCY.take(self._ages.take(at))
        weights = weights.take(at)
        heads = wanted.take(runs.starts, axis=1)
        truth = self._appearance.of(heads)
        masses = np.add.reduceat(weights * urgency, runs.offsets())
        simple = self._simplify(heads, truth, runs, masses, price)
        errors = distance(truth, self._appearance.of(simple)) - LEAST_ERROR * ~differ(simple, heads)

        before = shown.take(at, axis=1)
        removed = distance(truth.take(of_run, axis=1), self._appearance.of(before))
        removed += (before[GLYPH] == UNKNOWN) * np.float32(UNKNOWN_ERROR) - errors.take(of_run)
        gains = np.zeros(wanted.shape[1], np.float32)
        # Wiping away what is left of a monster matters as much as drawing one.
        gains[at] = removed * np.maximum(weights, self._shown_weights.take(at)) * urgency

        cells = wanted.copy()
        put(cells, at, simple.take(of_run, axis=1))
        changed = differ(cells, shown)
        gains *= changed
        # One run of spaces over several stale specks is cheaper than a move to each.
        joins = (cells[GLYPH, 1:] == SPACE) & ~differ(cells[:, 1:], cells[:, :-1])
        changed = bridge(changed, joins & ~self._writer.row_starts[1:-1], WIDEST_GAP)
        runs = self._writer.runs(cells, changed)
        costs = self._costs(cells, runs)
        return Offer(cells, runs, costs, np.add.reduceat(gains, runs.starts) / costs)

    def note(self, painted: Indices, wrong: Mask) -> None:
        """Learn what came of the last offer."""
        self._shown_weights[painted] = np.minimum(self._weights.take(painted), GHOST_WEIGHT)
        self._ages += wrong & (self._ages < len(URGENCY) - 1)
        self._ages *= wrong
        self._ages[painted] *= ~self._moved.take(painted)  # A still cell goes on to be exact.

    def forget(self) -> None:
        """Learn that the screen is exact."""
        self._ages.fill(0)

    def _simplify(
        self, heads: Cells, looks: Floats, runs: Runs, masses: Floats, price: float
    ) -> Cells:
        heads = heads.copy()
        tolerances = price * self._run_bytes / masses
        simplify.flatten(heads, looks, tolerances)
        if self._truecolor:
            simplify.pool(heads, masses, tolerances, self._appearance)
        # Text never merges, a figure keeps its outline, and no run leaves its row.
        figure = self._weights.take(runs.starts) >= IMPORTANCE[Subject.PICKUP]
        text = (masses >= LABEL_WEIGHT) | (heads[GLYPH] == ERASED)
        apart = self._writer.row_starts.take(runs.starts) | text
        apart[1:] |= text[:-1] | (figure[1:] ^ figure[:-1])
        apart[1:] |= runs.starts[1:] != (runs.starts + runs.lengths)[:-1]
        return heads.take(simplify.merge(looks, masses, apart, price * self._run_bytes), axis=1)


def weigh(pixels: Bitmap, lettered: Indices) -> Floats:
    """Say how much each cell matters."""
    subjects = (pixels >> SUBJECT_SHIFT).astype(np.uint8)
    weights = WEIGHTS.take(np.maximum(subjects[::2], subjects[1::2]).ravel(), mode="clip")
    weights[lettered] = LABEL_WEIGHT
    return weights
