"""The machine's speakers, through miniaudio."""

from collections.abc import Generator
from typing import Any

from termrampage.audio.outputs.line import Line, OutputError, Render

CHECK_EVERY = 0.25  # Seconds.
PATIENCE = 10  # Checks, not seconds, so that time spent stopped by Ctrl-Z does not count.


class Device:
    """The device calls for each block on its own thread. This one only watches that it does."""

    def __init__(self) -> None:
        self.name = "miniaudio"
        self._device: Any = None
        self._idle_checks = 0

    def open(self) -> None:
        import miniaudio

        from termrampage.audio.outputs.playback import PlaybackDevice

        try:
            self._device = PlaybackDevice()
        except miniaudio.MiniaudioError:
            raise OutputError("no audio device") from None

    def play(self, render: Render, line: Line) -> None:
        import miniaudio

        line.name = f"miniaudio ({self._device.backend})"
        blocks = self._blocks(render, line)
        next(blocks)
        try:
            self._device.start(blocks)
        except miniaudio.MiniaudioError:
            raise OutputError("the audio device would not start") from None
        # A dead sound server just stops calling, while the device still says that it is running.
        while not line.closing.wait(CHECK_EVERY):
            self._idle_checks += 1
            if self._idle_checks == PATIENCE:
                line.report(Line.STALLED)

    def close(self) -> None:
        if self._device is not None:
            self._device.close()

    def _blocks(self, render: Render, line: Line) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            self._idle_checks = 0
            line.report(None)
            frames = yield render(frames)
