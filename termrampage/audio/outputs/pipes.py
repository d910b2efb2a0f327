"""Raw samples for another process: the reader of a FIFO, or the simpleaudio player."""

import errno
import os
import select
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from termrampage.audio.outputs.line import Line, OutputError, Render
from termrampage.errors import UserError
from termrampage.text import printable


class Pipe:
    """The writing end of a pipe. It drops whole blocks rather than wait for its reader."""

    def __init__(self, descriptor: int) -> None:
        os.set_blocking(descriptor, False)
        self.descriptor = descriptor
        self._unsent = b""  # Dropping part of a frame would turn all that follows to noise.

    def offer(self, block: bytes) -> bool:
        """Return whether there was any room. Raise BrokenPipeError if the reader has gone."""
        data = self._unsent or block
        try:
            self._unsent = data[os.write(self.descriptor, data) :]
        except BlockingIOError:
            return False
        return True


class Fifo:
    """Readers may come and go. Each hears the game from the moment it arrives."""

    def __init__(self, path: Path) -> None:
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        self.name = printable(f"FIFO {path}")
        self._path = path
        self._pipe: Pipe | None = None

    def open(self) -> None:
        pass

    def play(self, render: Render, line: Line) -> None:
        for block in line.blocks(render):
            line.report(None if self._offer(block) else "No sound: nothing is reading the FIFO")

    def close(self) -> None:
        if self._pipe is not None:
            os.close(self._pipe.descriptor)
            self._pipe = None

    def _offer(self, block: bytes) -> bool:
        try:
            self._pipe = self._pipe or Pipe(os.open(self._path, os.O_WRONLY | os.O_NONBLOCK))
            return self._pipe.offer(block)
        except OSError:
            self.close()
            return False


class SimpleAudio:
    """simpleaudio holds the GIL while it waits for a sound server, so it gets its own process."""

    PLAYER = (sys.executable, "-P", "-m", "termrampage.audio.outputs.takes")
    OPEN_TIMEOUT = 3.0

    def __init__(self) -> None:
        if find_spec("simpleaudio") is None:
            cure = "pip install simpleaudio-patched"
            raise UserError(f"--audio simpleaudio: it is not installed; run {cure}")
        self.name = "simpleaudio"
        self._player: subprocess.Popen[bytes] | None = None

    def open(self) -> None:
        # In its own session, Ctrl-C and Ctrl-Z pass it by. It ends when its input does.
        self._player = subprocess.Popen(
            self.PLAYER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        assert self._player.stdout
        answered, _, _ = select.select([self._player.stdout], [], [], self.OPEN_TIMEOUT)
        if not answered or not self._player.stdout.readline():
            raise OutputError("no audio device")

    def play(self, render: Render, line: Line) -> None:
        assert self._player
        assert self._player.stdin
        pipe = Pipe(self._player.stdin.fileno())
        try:
            for block in line.blocks(render):
                line.report(None if pipe.offer(block) else Line.STALLED)
        except BrokenPipeError:
            line.report(Line.STALLED)

    def close(self) -> None:
        if self._player is not None:
            with suppress(OSError), self._player:
                self._player.kill()
