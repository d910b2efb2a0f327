"""An animated GIF, written a frame at a time. Each frame has its own palette."""

import struct

import numpy as np
from numpy.typing import NDArray

from termrampage.demo.export.exporter import Exporter, Job
from termrampage.demo.export.raster import CELL_HEIGHT, CELL_WIDTH, packed, paint
from termrampage.demo.export.ration import Ration
from termrampage.engine.input import TICK_RATE
from termrampage.frame import Frame
from termrampage.terminal.encoder import preview
from termrampage.terminal.shown import Shown

LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
SHORTEST_DELAY, LONGEST_DELAY = 2, 0xFFFF  # Hundredths. Browsers show a shorter one for ten.
KEEP = 1 << 2  # The next frame is drawn over this one.
COLORS = 255  # One more is clear.
FEWEST_COLORS = 32
CELL_BYTES = 8  # About what a cell takes.


class Gif(Exporter):
    fps = 20
    samples = "1"

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        columns, rows = job.order.size
        self._file = job.cleanup.enter_context(job.draft.open("wb"))
        screen = struct.pack("<HHBBB", columns * CELL_WIDTH, rows * CELL_HEIGHT, 0x70, 0, 0)
        self._file.write(b"GIF89a" + screen + LOOP_FOREVER)
        self._cells = np.zeros((3, rows, columns), np.uint32)  # Character, ink and paper, as shown.
        self._waiting: tuple[bytes, int] | None = None  # A frame whose delay is not yet known,
        self._since = 0  # and when it appears, in hundredths of a second.
        self._ration = None
        if job.survey and job.order.max_size and not job.order.picture.exact:
            room = job.order.max_size - 100
            self._ration = Ration(job.survey, room, self.fps, CELL_BYTES * columns * rows)

    def show(self, frame: Frame, tick: int) -> None:
        now, ration = round(tick * 100 / TICK_RATE), self._ration
        if ration and ration.hopeless:
            raise self.job.too_large()
        if ration and not ration.admits(tick):
            return
        if self._waiting and now - self._since < SHORTEST_DELAY:
            return
        shown = preview(self.job.profile, frame)
        cells = np.array([shown.characters.view(np.uint32), packed(shown.ink), packed(shown.paper)])
        changed = (cells != self._cells).any(axis=0)
        if now - self._since > LONGEST_DELAY - 100:
            changed[0, 0] = True
        if not changed.any():
            return
        colors = max(round(COLORS / (1 + ration.loss / 15)), FEWEST_COLORS) if ration else COLORS
        image, clear = _image(shown, changed, colors)
        if ration:
            if self._waiting and len(image) + 8 > ration.left:
                return
            ration.spend(len(image) + 8)
        self._write_waiting(now)
        self._cells, self._waiting, self._since = cells, (image, clear), now

    def finish(self, last: Frame, tick: int) -> None:
        self.show(last, tick)
        self._write_waiting(round(tick * 100 / TICK_RATE))
        self._file.write(b";")
        self._file.close()

    def _write_waiting(self, now: int) -> None:
        if self._waiting:
            image, clear = self._waiting
            delay = max(now - self._since, SHORTEST_DELAY)
            self._file.write(b"!\xf9\x04" + struct.pack("<BHBB", KEEP | 1, delay, clear, 0) + image)


def _image(shown: Shown, changed: NDArray[np.bool_], colors: int) -> tuple[bytes, int]:
    """Encode the box around the changed cells. Return it, and the index that is clear."""
    from PIL import GifImagePlugin, Image

    (top, bottom), (left, right) = (np.flatnonzero(changed.any(axis))[[0, -1]] for axis in (1, 0))
    box = np.s_[top : bottom + 1, left : right + 1]
    # Choosing the palette from the cells' pens, not their pixels, is 36 times less work.
    pens = Image.fromarray(np.concatenate([shown.ink[box], shown.paper[box]]))
    indexed = pens.quantize(colors, Image.Quantize.MAXCOVERAGE, kmeans=0, dither=Image.Dither.NONE)
    ink, paper = np.split(np.array(indexed), 2)
    clear = int(max(ink.max(), paper.max())) + 1
    if changed[box].mean() < 0.5:  # Where most cells change, holes would only break up the runs.
        ink[~changed[box]] = paper[~changed[box]] = clear
    image = Image.fromarray(paint(shown.characters[box], ink, paper))
    image.putpalette([*(indexed.getpalette() or [])[: 3 * clear], 0, 0, 0])
    corner = int(left) * CELL_WIDTH, int(top) * CELL_HEIGHT
    return b"".join(GifImagePlugin.getdata(image, corner, include_color_table=True)), clear
