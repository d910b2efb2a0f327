"""Trading detail for bytes.

Everything here weighs squared error, times how much a cell matters, against bytes at a price.
Error is measured from what the terminal really shows, so it never builds up.
"""

from typing import NamedTuple

import numpy as np

from termrampage.frame import SUBJECT_SHIFT, Bitmap, Subject
from termrampage.terminal.cells import (
    GLYPH,
    INK,
    LOWER,
    NO_INK,
    SPACE,
    UNKNOWN,
    UPPER,
    Cells,
    Floats,
    Indices,
    Mask,
    Runs,
    differ,
    find_runs,
)
from termrampage.terminal.profile import Profile
from termrampage.terminal.shown import Appearance
from termrampage.terminal.writer import Writer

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

RUN_BYTES = {"truecolor": 13, "256": 10, "16": 8, "none": 4}  # A move and a share of a pen.
MERGE_PASSES = 6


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
        self._run_bytes = RUN_BYTES[profile.color]
        self._block_bytes = 3 if profile.encoding == "utf-8" else 1
        count = len(writer.row_starts) - 1
        self._ages = np.zeros(count, np.uint8)  # Frames for which each cell has been left wrong.
        self._shown_weights = np.zeros(count, np.float32)
        self._weights = self._shown_weights
        self._wanted = np.zeros((3, count), np.uint16)
        self._moved = np.ones(count, np.bool_)

    def estimate(self, cells: Cells, runs: Runs) -> Indices:
        """Guess the bytes that each run takes."""
        extra = (cells[GLYPH].take(runs.starts) != SPACE) * (self._block_bytes - 1)
        costs: Indices = self._run_bytes + runs.lengths * (1 + extra)
        return costs

    def offer(self, wanted: Cells, shown: Cells, weights: Floats, price: float) -> Offer:
        self._moved, self._wanted = differ(wanted, self._wanted), wanted
        self._weights = weights
        urgency = URGENCY.take(self._ages)
        simple = self._simplify(wanted, weights * urgency, price)

        changed = differ(simple, shown)
        runs, at = self._writer.runs(simple, changed), changed.nonzero()[0]
        truth, before, after = (cells.take(at, axis=1) for cells in (wanted, shown, simple))
        looks = self._appearance.of(truth)
        gains = _distance(looks, self._appearance.of(before))
        gains -= _distance(looks, self._appearance.of(after))
        gains += np.float32(LEAST_ERROR) * ~differ(after, truth)
        gains += np.float32(UNKNOWN_ERROR) * (before[GLYPH] == UNKNOWN)
        # Wiping away what is left of a monster matters as much as drawing one.
        gains *= (np.maximum(weights, self._shown_weights) * urgency).take(at)
        costs = self.estimate(simple, runs)
        return Offer(simple, runs, costs, np.add.reduceat(gains, runs.offsets()) / costs)

    def note(self, shown: Cells, painted: Indices) -> None:
        """Learn what came of the last offer."""
        self._shown_weights[painted] = np.minimum(self._weights.take(painted), GHOST_WEIGHT)
        wrong = differ(shown, self._wanted)
        self._ages += wrong & (self._ages < len(URGENCY) - 1)
        # Only movement makes a cell young again, or two still runs could swallow each other in turn.
        wrong[painted] = False
        self._ages *= wrong | ~self._moved

    def forget(self) -> None:
        """Learn that the screen is exact."""
        self._ages.fill(0)

    def _simplify(self, wanted: Cells, weights: Floats, price: float) -> Cells:
        """Flatten faint half-blocks, and let runs swallow lighter neighbours that look alike."""
        everything = np.ones(len(weights), np.bool_)
        starts, lengths = find_runs(wanted, everything, self._writer.row_starts)
        cells, masses = wanted.take(starts, axis=1), np.add.reduceat(weights, starts)
        looks = self._appearance.of(cells)

        halved = (cells[GLYPH] == UPPER) | (cells[GLYPH] == LOWER)
        saving = lengths * (self._block_bytes - 1) + self._run_bytes // 2
        faint = (halved & (_distance(looks[:3], looks[3:6]) * masses < price * saving)).nonzero()[0]
        cells[GLYPH, faint], cells[INK, faint] = SPACE, NO_INK
        looks = self._appearance.of(cells)

        # Text neither swallows nor is swallowed, and no run leaves its row.
        fixed = self._weights.take(starts) >= LABEL_WEIGHT
        walled = self._writer.row_starts.take(starts) | fixed
        walled[1:] |= fixed[:-1]
        sources = np.arange(len(starts))
        for _ in range(MERGE_PASSES):
            errors = _distance(looks[:, 1:], looks[:, :-1]) * np.minimum(masses[1:], masses[:-1])
            lefts = _best_pairs(np.where(walled[1:], np.inf, errors), price * self._run_bytes)
            if len(lefts) * 16 < len(starts):
                break
            heirs = np.arange(len(starts))
            heirs[lefts] += masses.take(lefts + 1) > masses.take(lefts)
            masses[lefts] += masses.take(lefts + 1)
            stays = np.ones(len(starts), np.bool_)
            stays[lefts + 1] = False
            kept = stays.nonzero()[0]
            starts, masses, walled, heirs = (a.take(kept) for a in (starts, masses, walled, heirs))
            looks, sources = looks.take(heirs, axis=1), sources.take(heirs)
        return cells.take(sources.repeat(np.diff(starts, append=len(weights))), axis=1)


def weigh(pixels: Bitmap, lettered: Indices) -> Floats:
    """Say how much each cell matters."""
    subjects = (pixels >> SUBJECT_SHIFT).astype(np.uint8)
    weights = WEIGHTS.take(np.maximum(subjects[::2], subjects[1::2]).ravel(), mode="clip")
    weights[lettered] = LABEL_WEIGHT
    return weights


def _distance(these: Floats, those: Floats) -> Floats:
    difference = these - those
    distances: Floats = np.einsum("ij,ij->j", difference, difference)
    return distances


def _best_pairs(errors: Floats, limit: float) -> Indices:
    """Choose neighbours to merge: those under the limit that cost less than both their rivals."""
    chosen: Mask = errors < limit
    rising = errors[:-1] <= errors[1:]
    chosen[:-1] &= rising
    chosen[1:] &= ~rising
    return chosen.nonzero()[0]
