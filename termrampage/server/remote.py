"""A console whose keys wait their turn."""

from collections import deque
from collections.abc import Mapping

from termrampage.server.bucket import Bucket
from termrampage.server.config import KEY_BURST, KEY_RATE
from termrampage.terminal.console import Console
from termrampage.terminal.events import Event, Key, Mouse, Size
from termrampage.terminal.options import PictureOptions

EVENTS_A_STEP = 4  # Some keys take a millisecond or two, and a step should be short.
MOST_WAITING = 64


class RemoteConsole(Console):
    """Input is decoded as it arrives, and not at the next step.

    Otherwise, on a busy server, the wait for that step would look like a slow link.
    """

    def __init__(
        self, size: Size, environ: Mapping[str, str], options: PictureOptions, *, mouse: bool
    ) -> None:
        super().__init__(size, environ, options, mouse=mouse)
        self.waiting: deque[Event] = deque(maxlen=MOST_WAITING)
        self.holding = False  # While it is set, no key is handed on.
        self._allowance = Bucket(KEY_RATE, KEY_BURST)

    def hear(self, data: bytes, now: float) -> bool:
        """Take input, and return whether a person made any of it."""
        events = super().receive(data[: int(self._allowance.take(len(data), now))], now)
        for event in events:
            if self.waiting and _is_motion(event) and _is_motion(self.waiting[-1]):
                self.waiting.pop()
            self.waiting.append(event)
        return any(isinstance(event, Key | Mouse) for event in events)

    def receive(self, data: bytes, now: float) -> list[Event]:
        self.hear(data, now)
        count = 0 if self.holding else min(len(self.waiting), EVENTS_A_STEP)
        return [self.waiting.popleft() for _ in range(count)]


def _is_motion(event: Event) -> bool:
    return isinstance(event, Mouse) and event.action == "move"
