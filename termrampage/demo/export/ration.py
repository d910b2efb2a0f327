"""Shares a limited number of bytes out over a demo, so that all of it looks equally good.

A rehearsal finds how much of the picture changes, and when. The export then learns what that
change costs as it goes, and squeezes just enough for the rest to fit in what is left.
"""

from bisect import bisect_right
from math import log
from typing import NamedTuple

import numpy as np

from termrampage.engine.input import TICK_RATE

# To divide the bytes of exact frames by about the first, use the loss and the share of frames.
_SQUEEZES, _LOSSES, _FRAME_SHARES = zip(
    (1, 0, 1),
    (1.5, 12, 1),
    (2, 30, 1),
    (3, 70, 1),
    (4.5, 110, 0.8),
    (8, 170, 0.5),
    (20, 400, 0.33),
    (60, 1200, 0.2),
    (300, 5000, 0.07),
    strict=True,
)
MOST_SQUEEZE = _SQUEEZES[-1]
SPARE = 0.01  # The share of the bytes that is kept for surprises at the very end.
TRUSTED_FRAMES = 3  # The first guess at the cost counts for as much as so many whole frames.


class Survey(NamedTuple):
    """What a rehearsal found."""

    ticks: list[int]  # From 0 to the end.
    change: list[float]  # Until each of those: the share of the picture that changed, each tick.
    marker_bytes: int

    def change_after(self, tick: int) -> float:
        index = min(bisect_right(self.ticks, tick), len(self.ticks) - 1)
        around = slice(max(index - 1, 0), index + 1)
        return self.change[-1] - float(np.interp(tick, self.ticks[around], self.change[around]))


class Ration:
    def __init__(self, survey: Survey, room: int, fps: int, frame_guess: float) -> None:
        """`frame_guess` is about what one exact frame takes if all of it changes."""
        self.left = room
        self.loss = 0.0
        self._survey = survey
        self._spare = SPARE * room
        self._ticks_a_frame = TICK_RATE / fps
        self._squeeze = 1.0
        self._owed = 1.0  # Frames.
        # What exact frames would have taken so far, and for how many frames' worth of change.
        self._cost, self._frames = frame_guess * TRUSTED_FRAMES, TRUSTED_FRAMES + 1.0
        self._ahead = survey.change_after(0) / self._ticks_a_frame

    @property
    def hopeless(self) -> bool:
        """Whether the bytes have run out with more than a moment still to show."""
        return self.left <= self._spare and self._ahead > TICK_RATE / self._ticks_a_frame

    def admits(self, tick: int) -> bool:
        """Set `loss` for a frame, and say whether to send it at all."""
        ahead = self._survey.change_after(tick) / self._ticks_a_frame
        self._frames, self._ahead = self._frames + self._ahead - ahead, ahead
        needed = (ahead + 1) * self._cost / self._frames
        self._squeeze = min(max(needed / max(self.left - self._spare, 1), 1), MOST_SQUEEZE)
        place, places = log(self._squeeze), np.log(_SQUEEZES)
        self.loss = float(np.interp(place, places, _LOSSES))
        due = self._owed >= 1
        self._owed += float(np.interp(place, places, _FRAME_SHARES)) - due
        return due

    def spend(self, size: int) -> None:
        self.left -= size
        self._cost += size * self._squeeze
