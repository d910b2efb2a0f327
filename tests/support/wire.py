"""One direction of a slow link with a bottomless buffer, on whatever clock its user keeps."""

import math
import random
from collections import deque

PACKET_TIME = 0.005


class Wire:
    def __init__(self, bytes_a_second, delay, jitter=0.0):
        self.rate, self.delay, self.jitter = bytes_a_second, delay, jitter
        self._chance = random.Random(1)
        self._waiting = deque()  # (time put, bytes), not yet on their way.
        self._flying = deque()  # (time of arrival, bytes).
        self._free_at = -math.inf

    @property
    def backlog(self):
        return sum(len(data) for _, data in self._waiting)

    def reconnect(self, bytes_a_second, now):
        """Start to send what is waiting, after a time in which nothing could be."""
        self.rate, self._free_at = bytes_a_second, now

    def put(self, data, now):
        if data:
            self._waiting.append((now, memoryview(data)))

    def take(self, now):
        """Return the bytes that have arrived by now."""
        while self._waiting and self._leaves_at() <= now:
            self._free_at = self._leaves_at()
            arrival = self._free_at + self.delay + self._chance.random() * self.jitter
            put_at, data = self._waiting.popleft()
            self._flying.append((arrival, data[: self._packet]))
            if rest := data[self._packet :]:
                self._waiting.appendleft((put_at, rest))
        arrived = []
        while self._flying and self._flying[0][0] <= now:
            arrived.append(self._flying.popleft()[1])
        return b"".join(arrived)

    def _leaves_at(self):
        put_at, data = self._waiting[0]
        return max(self._free_at, put_at) + min(len(data), self._packet) / self.rate

    @property
    def _packet(self):
        return int(max(self.rate * PACKET_TIME, 1))

    @property
    def wake_at(self):
        leaves_at = self._leaves_at() if self._waiting else math.inf
        return min(leaves_at, self._flying[0][0] if self._flying else math.inf)
