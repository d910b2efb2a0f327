"""Shares a limited number of bytes out over a demo, so that all of it looks equally good.

A rehearsal finds how much of the picture changes, and when. The export then learns what that
change costs as it goes, and squeezes just enough for the rest to fit in what is left.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from termrampage.engine.input import TICK_RATE

SPARE = 0.01  # The share of the bytes that is kept for surprises at the very end.
FIRST_WEIGHT = 5  # The first frame, whole and unsqueezed, counts for so many in learning the cost.


class Rung(NamedTuple):
    """One way to save bytes. The loss slides from each rung to the next; the gap steps."""

    squeeze: float  # It divides the bytes by about this.
    gap: float  # Between frames, as a multiple of the usual one.
    loss: float  # In whatever terms the format has.


class Survey(NamedTuple):
    """What a rehearsal found."""

    ticks: list[int]  # From 0 to the end.
    change: list[float]  # The share of the picture that was changing, summed over ticks until then.
    marker_bytes: int

    def change_after(self, tick: int) -> float:
        index = min(bisect_right(self.ticks, tick), len(self.ticks) - 1)
        around = slice(max(index - 1, 0), index + 1)
        return self.change[-1] - float(np.interp(tick, self.ticks[around], self.change[around]))


class Ration:
    def __init__(self, survey: Survey, ladder: Sequence[Rung], room: int, fps: int) -> None:
        self.left = room
        self.rung = ladder[0]
        self.latest = 0  # The size of the last frame.
        self._survey, self._ladder, self._fps = survey, ladder, fps
        self._spare = SPARE * room
        self._ahead = self._frames_after(0)
        # What unsqueezed frames would have taken so far, and for how many frames' worth of change.
        self._cost, self._frames = 0.0, float(FIRST_WEIGHT)

    @property
    def hopeless(self) -> bool:
        """Whether the bytes have all but run out, with more than a second's change to come."""
        return self.left <= self._spare + self.latest and self._ahead > self._fps

    def plan(self, tick: int) -> Rung:
        """Choose how to send a frame."""
        ahead = self._frames_after(tick)
        self._frames, self._ahead = self._frames + self._ahead - ahead, ahead
        needed = (ahead + 1) * self._cost / self._frames
        spare = self._spare * min(0.3 + ahead / self._fps, 1)  # The last second may have most.
        squeezes, gaps, losses = zip(*self._ladder, strict=True)
        squeeze = min(max(needed / max(self.left - spare, 1), 1), squeezes[-1])
        gap = gaps[bisect_right(squeezes, squeeze) - 1]
        self.rung = Rung(squeeze, gap, float(np.interp(squeeze, squeezes, losses)))
        return self.rung

    def spend(self, size: int) -> None:
        """Count a frame."""
        self._cost += size * (self.rung.squeeze if self.latest else FIRST_WEIGHT)
        self.left, self.latest = self.left - size, size

    def _frames_after(self, tick: int) -> float:
        return self._survey.change_after(tick) * self._fps / TICK_RATE
