"""Frames to bytes."""

import numpy as np

from termrampage.frame import Frame
from termrampage.terminal.cells import *
from termrampage.terminal.lettering import write_labels
from termrampage.terminal.profile import Profile
from termrampage.terminal.shown import Shown, show
from termrampage.terminal.styles import draw
from termrampage.terminal.writer import Writer

RECORDING_LOSS = 100.0  # At most half of a plain diff's bytes, at 30 dB or better.


def compose(profile: Profile, frame: Frame) -> Cells:
    cells = draw(profile, frame.pixels)
    write_labels(profile, cells, frame.pixels.shape[1], frame.labels)
    return cells


def preview(profile: Profile, frame: Frame) -> Shown:
    """Return what a terminal shows once it has all of `frame`."""
    return show(profile, compose(profile, frame), frame.pixels.shape[1])


class Encoder:
    def __init__(self, profile: Profile, columns: int, rows: int) -> None:
        self.profile, self.columns, self.rows = profile, columns, rows
        self.settled = False
        self._cells = np.zeros((3, rows * columns), np.uint16)
        self._writer = Writer(profile, columns, rows)
        self._cuts = np.arange(rows * columns + 1) % columns == 0

    def shown(self) -> Shown:
        return show(self.profile, self._cells, self.columns)

    def encode(self, frame: Frame, budget: int | None = None, loss: float = 0.0) -> bytes:
        wanted = compose(self.profile, frame)
        runs = find_runs(wanted, differ(wanted, self._cells), self._cuts)
        data = self._writer.write(wanted, runs)
        self.settled = True
        while budget is not None and len(data) > budget and len(runs.starts) > 1:
            runs = runs.pick(np.arange(max(1, len(runs.starts) * budget // len(data))))
            data, self.settled = self._writer.write(wanted, runs), False
        self._cells[:, runs.indices()] = wanted[:, runs.indices()]
        return data
