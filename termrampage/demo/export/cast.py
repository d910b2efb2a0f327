"""An asciicast, version 2 or 3: a header, then one line of JSON for each event."""

import json
from collections.abc import Callable
from math import prod

import msgspec

from termrampage.demo.export.exporter import SMOOTH_FPS, Exporter, ExportTarget
from termrampage.demo.export.size_budget import EVENT_BYTES, QualityStep
from termrampage.engine.input import TICK_RATE
from termrampage.errors import UserError
from termrampage.frame import Frame
from termrampage.terminal.cells.encoder import RECORDING_LOSS, CellEncoder
from termrampage.terminal.dialects.ansi import ANSI
from termrampage.terminal.graphics.support import PIXEL_GLYPHS
from termrampage.terminal.link.pacer import BITS_PER_BYTE

# Each frame ends these itself, since a player may be stopped after any. The cursor stays hidden.
FRAME_START, FRAME_END = ANSI.no_wrap.on, ANSI.no_wrap.off + ANSI.pen.off
CLOSING_BYTES = 100  # Kept for the event that restores the terminal.
MOST_CELL_BYTES = 64  # A pen, a move and a glyph take less.
MOST_JSON_GROWTH = 3  # JSON spells ESC in six bytes, so a 3-byte sequence grows to 8.
QUALITY_STEPS = [
    QualityStep(1.0, 1, 0),
    QualityStep(1.2, 1, 50),
    QualityStep(1.45, 1, 200),
    QualityStep(1.85, 1, 500),
    QualityStep(1.9, 1.5, 200),
    QualityStep(2.8, 1.5, 800),
    QualityStep(2.85, 2, 400),
    QualityStep(3.9, 2, 1000),
    QualityStep(4.0, 3, 500),
    QualityStep(6.0, 3, 1400),
    QualityStep(6.1, 5, 600),
    QualityStep(12, 5, 2500),
    QualityStep(12.1, 10, 1000),
    QualityStep(40, 10, 8000),
]
# With --fps, detail goes first, and frames only once there is hardly any left.
STEADY_STEPS = [
    *QUALITY_STEPS[:4],
    QualityStep(2.2, 1, 1000),
    QualityStep(2.7, 1, 2000),
    QualityStep(3.4, 1, 4000),
    QualityStep(4.8, 1, 9000),
    QualityStep(4.9, 2, 1500),
    QualityStep(9, 2, 8000),
    *QUALITY_STEPS[-2:],
]


class Cast(Exporter):
    fps = 30
    samples = "1"

    def __init__(self, target: ExportTarget) -> None:
        super().__init__(target)
        if self.options.picture.glyphs in PIXEL_GLYPHS:
            cure = "leave out --glyphs, or write a .gif or an .mp4"
            raise UserError(f"{target.path}: asciinema's players cannot show real pixels; {cure}")
        columns, rows = self.options.size
        self._file = target.open()
        self._encoder = CellEncoder(target.profile, columns, rows)
        self._milliseconds = 0
        self._link_free_at = 0.0  # In ticks.
        header: dict[str, object] = {"version": self.options.cast_version}
        if self.options.cast_version == 2:
            header |= {"width": columns, "height": rows, "env": {"TERM": "xterm-256color"}}
        else:
            header["term"] = {"cols": columns, "rows": rows, "type": "xterm-256color"}
        self._file.write(f"{json.dumps(header)}\n".encode())
        self._output(ANSI.no_cursor.on + ANSI.clear, 0)
        markers = target.motion.marker_bytes if target.motion else 0
        steps = STEADY_STEPS if self.options.fps else QUALITY_STEPS
        if not self.options.fps:
            self.cheaper = f"--fps {SMOOTH_FPS}, which gives up detail instead"
        self.limit_size(steps, reserved=self._file.tell() + markers + CLOSING_BYTES)

    @property
    def dimensions(self) -> str:
        return "{}x{} cells".format(*self.options.size)

    def show(self, frame: Frame, tick: int) -> None:
        usual = 0.0 if self.options.picture.exact else RECORDING_LOSS
        if tick >= self._link_free_at:
            self.frames += self._send(
                frame, tick, self.budget.quality.loss if self.budget else usual
            )

    def mark(self, label: str, tick: int) -> None:
        self._event(tick, "m", label)

    def ring(self, tick: int) -> None:
        if not self.budget:
            self._output(b"\a", tick)
        elif self.budget.left > CLOSING_BYTES:
            self.budget.left -= self._output(b"\a", tick)

    def finish(self, draw_last: Callable[[], Frame], tick: int) -> None:
        self._send(draw_last(), tick, loss=0)  # Exact, since it stays on the screen.
        below = ANSI.jump(self.options.size[1], 0)  # For the prompt; LF would scroll.
        self._output(ANSI.no_cursor.off + below, tick)
        self._file.close()

    def _send(self, frame: Frame, tick: int, loss: float) -> bool:
        """Return False if there was no room for it."""
        picture, limits = self.options.picture, []
        if self.budget and self.budget.last_size:  # The first frame must be whole.
            room = (self.budget.left - EVENT_BYTES) // MOST_JSON_GROWTH
            room -= len(FRAME_START + FRAME_END)
            if room < CLOSING_BYTES:
                return False
            if room < MOST_CELL_BYTES * prod(self.options.size):  # Fitting a limit takes time.
                limits.append(room)
        bytes_a_second = (picture.bandwidth or 0) / BITS_PER_BYTE
        if bytes_a_second and not picture.exact:
            limits.append(int(bytes_a_second / min(self.fps, SMOOTH_FPS)))
        if data := self._encoder.encode(frame, min(limits, default=None), loss):
            data = FRAME_START + data + FRAME_END
            if bytes_a_second:
                self._link_free_at = tick + len(data) / bytes_a_second * TICK_RATE
            size = self._output(data, tick)
            if self.budget:
                self.budget.spend(size)
        return True

    def _output(self, data: bytes, tick: int) -> int:
        return self._event(tick, "o", data.decode(self.target.profile.encoding))

    def _event(self, tick: int, code: str, data: str) -> int:
        since = self._milliseconds if self.options.cast_version == 3 else 0
        self._milliseconds = round(tick * 1000 / TICK_RATE)
        fields = (self._milliseconds - since) / 1000, code, data
        return self._file.write(b"[%b, %b, %b]\n" % tuple(map(msgspec.json.encode, fields)))
