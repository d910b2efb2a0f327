"""Frames to bytes: the changes that take a terminal from what it shows to the next frame."""

import numpy as np

from termrampage.frame import Frame
from termrampage.terminal.cells import (
    ERASED,
    GLYPH,
    INK,
    NO_INK,
    SPACE,
    UNKNOWN,
    Cells,
    Runs,
    differ,
)
from termrampage.terminal.lettering import Lettering
from termrampage.terminal.palettes import PLAIN
from termrampage.terminal.profile import Profile
from termrampage.terminal.shown import Shown, show
from termrampage.terminal.styles import style_for
from termrampage.terminal.thrift import Offer, Thrift, weigh
from termrampage.terminal.writer import Writer

RECORDING_LOSS = 30.0  # At most half of a plain diff's bytes, at 30 dB or better.
CLEAR = b"\x1b[m\x1b[2J"

# The price of a byte when a frame is twice its budget, and how steeply it rises from there.
SQUEEZE_PRICE = 30.0
SQUEEZE_POWER = 1.5


class Encoder:
    """Remembers what one terminal shows. It assumes nothing of the cursor or the pen."""

    def __init__(self, profile: Profile, columns: int, rows: int) -> None:
        self.profile, self.columns, self.rows = profile, columns, rows
        self.settled = False  # Whether the terminal shows the last frame exactly.
        self._draw = style_for(profile)
        self._lettering = Lettering(profile, columns, rows)
        self._writer = Writer(profile, columns, rows)
        self._thrift = Thrift(profile, self._writer)
        self._shown = np.full((3, rows * columns), UNKNOWN, np.uint16)
        self._fresh = True

    def shown(self) -> Shown:
        """Return what the terminal shows once it has every byte so far."""
        return show(self.profile, self._shown, self.columns)

    def encode(self, frame: Frame, budget: int | None = None, loss: float = 0.0) -> bytes:
        """Return the bytes that bring the terminal to `frame`, or as near as the limits allow.

        `budget` caps the bytes, though one run is always sent. `loss` is the squared error that a
        byte has to remove to be worth sending.
        """
        opening = b""
        if self._fresh and self.profile.color == "none":
            opening, self._shown[:] = CLEAR, [[SPACE], [NO_INK], [PLAIN]]
        fresh, self._fresh = self._fresh, False

        wanted = _compose(self.profile, self._draw(frame.pixels), self._lettering, frame)
        runs = self._writer.runs(wanted, differ(wanted, self._shown))
        squeeze = 0.0
        if budget is not None:
            budget = max(budget - len(CLEAR) * fresh, 1)
            squeeze = int(self._thrift.estimate(wanted, runs).sum()) / budget
        if not len(runs.starts) or (not loss and squeeze < 1.2):
            data = self._writer.write(wanted, runs)
            if budget is None or len(data) <= budget:
                if not self.settled:
                    self._thrift.forget()
                self._shown, self.settled = wanted, True
                return opening + data

        price = max(loss, SQUEEZE_PRICE * max(squeeze - 1, 0) ** SQUEEZE_POWER)
        weights = weigh(frame.pixels, self._lettering.covered)
        offer = self._thrift.offer(wanted, self._shown, weights, price)
        runs, data = self._buy(offer, budget, loss)
        painted = runs.indices()
        self._shown[:, painted] = offer.cells.take(painted, axis=1)
        self._thrift.note(self._shown, painted)
        self.settled = not differ(wanted, self._shown).any()
        return (CLEAR if fresh and UNKNOWN in self._shown[GLYPH] else opening) + data

    def _buy(self, offer: Offer, budget: int | None, loss: float) -> tuple[Runs, bytes]:
        """Write the runs that are worth their bytes, best first, as far as the budget goes."""
        worthy = (offer.worths > loss).nonzero()[0]
        if budget is None or not len(worthy):
            runs = offer.runs.pick(worthy)
            return runs, self._writer.write(offer.cells, runs)
        ranked = worthy.take((-offer.worths.take(worthy)).argsort(kind="stable"))
        spending = offer.costs.take(ranked).cumsum()
        allowance = float(budget)
        while True:
            count = max(int(spending.searchsorted(allowance, "right")), 1)
            runs = offer.runs.pick(np.sort(ranked[:count]))
            data = self._writer.write(offer.cells, runs)
            if len(data) <= budget or count == 1:
                return runs, data
            allowance = 0.97 * spending[count - 1] * budget / len(data)


def preview(profile: Profile, frame: Frame) -> Shown:
    """Return what a terminal shows once it has all of `frame`."""
    height, columns = frame.pixels.shape
    lettering = Lettering(profile, columns, height // 2)
    cells = _compose(profile, style_for(profile)(frame.pixels), lettering, frame)
    return show(profile, cells, columns)


def _compose(profile: Profile, cells: Cells, lettering: Lettering, frame: Frame) -> Cells:
    lettering.write(cells, frame.labels)
    if profile.wraps_early:
        cells[GLYPH, -1], cells[INK, -1] = ERASED, NO_INK
    return cells
