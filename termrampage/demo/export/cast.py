"""An asciicast, version 2 or 3: a header, then one line of JSON for each event."""

import json

from termrampage.demo.export.exporter import Exporter, Job
from termrampage.demo.export.ration import Ration
from termrampage.engine.input import TICK_RATE
from termrampage.frame import Frame
from termrampage.terminal import modes
from termrampage.terminal.encoder import RECORDING_LOSS, Encoder
from termrampage.terminal.pacer import BITS_PER_BYTE

MODES = [modes.PEN, modes.NO_WRAP, modes.NO_CURSOR]
EVENT_BYTES = 24  # Around an event's data.
CLOSING_BYTES = 100
MOST_SWELLING = 3  # JSON takes six bytes for an escape, and the shortest sequence has three.
CELL_BYTES = 10  # About what an exact cell takes.


class Cast(Exporter):
    fps = 30
    samples = "1"

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        order, (columns, rows) = job.order, job.order.size
        self._file = job.cleanup.enter_context(job.draft.open("wb"))
        self._encoder = Encoder(job.profile, columns, rows)
        self._modes = modes.Modes()
        self._milliseconds = 0
        self._link_free_at = 0.0  # In ticks.
        self._ration = None
        if job.survey and order.max_size and not order.picture.exact:
            room = order.max_size - job.survey.marker_bytes - CLOSING_BYTES
            self._ration = Ration(job.survey, room, self.fps, CELL_BYTES * columns * rows)
        header: dict[str, object] = {"version": order.cast_version}
        if order.cast_version == 2:
            header |= {"width": columns, "height": rows, "env": {"TERM": "xterm-256color"}}
        else:
            header["term"] = {"cols": columns, "rows": rows, "type": "xterm-256color"}
        self._spend(self._line(header))
        self._output(self._modes.switch_to(MODES) + modes.CLEAR, 0)

    def show(self, frame: Frame, tick: int) -> None:
        picture, ration = self.job.order.picture, self._ration
        budgets, loss = [], 0.0 if picture.exact else RECORDING_LOSS
        if ration:
            if ration.hopeless:
                raise self.job.too_large()
            budgets.append((ration.left - EVENT_BYTES) // MOST_SWELLING)
            if not ration.admits(tick) or budgets[0] < CLOSING_BYTES:
                return
            loss = ration.loss
        if tick < self._link_free_at:
            return
        bytes_a_second = (picture.bandwidth or 0) / BITS_PER_BYTE
        if bytes_a_second and not picture.exact:
            budgets.append(int(bytes_a_second / min(self.fps, 12)))
        data = self._encoder.encode(frame, min(budgets, default=None), loss)
        if bytes_a_second:
            self._link_free_at = tick + len(data) / bytes_a_second * TICK_RATE
        self._output(data, tick)

    def mark(self, label: str, tick: int) -> None:
        self._event(tick, "m", label)

    def ring(self, tick: int) -> None:
        if not self._ration or self._ration.left > CLOSING_BYTES:
            self._output(b"\a", tick)

    def finish(self, last: Frame, tick: int) -> None:
        # A player stops on the last frame, so that one is exact if there is room.
        budget = (self._ration.left - EVENT_BYTES) // MOST_SWELLING if self._ration else None
        if self.job.order.picture.bandwidth:
            self.show(last, tick)
        elif budget is None or budget >= CLOSING_BYTES:
            self._output(self._encoder.encode(last, budget), tick)
        below = b"\x1b[%dH" % (self.job.order.size[1] + 1)  # For a prompt. It cannot scroll.
        self._output(self._modes.switch_to([]) + below, tick)
        self._file.close()

    def _output(self, data: bytes, tick: int) -> None:
        if data:
            self._spend(self._event(tick, "o", data.decode(self.job.profile.encoding)))

    def _spend(self, size: int) -> None:
        if self._ration:
            self._ration.spend(size)

    def _event(self, tick: int, code: str, data: str) -> int:
        since = self._milliseconds if self.job.order.cast_version == 3 else 0
        self._milliseconds = round(tick * 1000 / TICK_RATE)
        return self._line([(self._milliseconds - since) / 1000, code, data])

    def _line(self, value: object) -> int:
        return self._file.write(f"{json.dumps(value, ensure_ascii=False)}\n".encode())
