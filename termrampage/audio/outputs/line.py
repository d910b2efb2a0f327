"""What an output is, and what it shares with the game's thread."""

import time
from collections.abc import Callable, Iterator
from threading import Event
from typing import Protocol

from termrampage.audio.pcm import PACKET, RATE

Render = Callable[[int], bytes]  # Mixes so many frames.

LONGEST_CATCH_UP = 0.5  # Seconds. After a longer stop, such as Ctrl-Z, the time is dropped.


class OutputError(Exception):
    """An output cannot play. The message is a few words, for the screen."""


class Line:
    """The state of an output, for the game to read, and the game's signal to stop."""

    STALLED = "No sound: the audio device stopped"

    def __init__(self, name: str) -> None:
        self.name = name
        self.notice: str | None = None
        self.settled = Event()
        self.closing = Event()

    def report(self, notice: str | None) -> None:
        """Say what is wrong or, with None, that sound is playing."""
        self.notice = notice
        if not self.settled.is_set():
            self.settled.set()

    def blocks(self, render: Render) -> Iterator[bytes]:
        """Yield blocks in real time until closing, for outputs with no clock of their own."""
        due = time.monotonic()
        while not self.closing.wait(max(due - time.monotonic(), 0)):
            yield render(PACKET)
            due += PACKET / RATE
            if time.monotonic() > due + LONGEST_CATCH_UP:
                due = time.monotonic()


class Output(Protocol):
    """Made on the game's thread, so quickly. Its methods run on the sound thread, and may hang."""

    name: str

    def open(self) -> None:
        """Get ready to play, or raise OutputError."""

    def play(self, render: Render, line: Line) -> None:
        """Play until the line is closing, or raise OutputError."""

    def close(self) -> None:
        """Release everything, whether or not it was opened."""
