"""Shares one core fairly, so that a costly player slows only their own game."""

import asyncio
import math
import time
from collections.abc import Callable

from termrampage.server.bucket import Bucket

ORDINARY_STEP = 0.004  # Seconds of CPU.
# A rare long step, such as loading a level, is not held against a player.
PARDON_RATE, PARDON_BURST = 0.01, 0.25
SHORTEST_REST = 0.001


class Job:
    """`step` takes the time, and returns when it next wants a turn."""

    def __init__(self, step: Callable[[float], float]) -> None:
        self.step = step
        self.due_at = 0.0
        self.spent = 0.0  # Seconds of CPU, on the scheduler's scale.
        self.pardon = Bucket(PARDON_RATE, PARDON_BURST)


class Scheduler:
    """Of the jobs that are due, the one that has had least CPU goes next.

    It runs one step for each pass of the event loop, so input never waits for a whole round. With
    too much to do, everyone's steps come less often: frames are skipped, and nothing queues.
    """

    def __init__(self, cpu_clock: Callable[[], float] = time.thread_time) -> None:
        self._loop = asyncio.get_running_loop()
        self._cpu_clock = cpu_clock
        self._jobs: list[Job] = []
        self._floor = 0.0  # Resting earns no credit: a job that wakes starts from here.
        self._alarm: asyncio.Handle | None = None
        self._alarm_at = math.inf

    def __len__(self) -> int:
        return len(self._jobs)

    def add(self, job: Job) -> None:
        self._jobs.append(job)
        self.wake(job)

    def remove(self, job: Job) -> None:
        if job in self._jobs:
            self._jobs.remove(job)

    def wake(self, job: Job, at: float = 0.0) -> None:
        """Give a job a turn no later than then."""
        job.due_at = min(job.due_at, at)
        self._set_alarm(at)

    def _set_alarm(self, at: float) -> None:
        if at < self._alarm_at:
            if self._alarm:
                self._alarm.cancel()
            self._alarm, self._alarm_at = self._loop.call_at(at, self._run), at

    def _run(self) -> None:
        now = self._loop.time()
        if due := [job for job in self._jobs if job.due_at <= now]:
            self._give_turn(min(due, key=lambda job: job.spent), now)
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, math.inf
        self._set_alarm(min((job.due_at for job in self._jobs), default=math.inf))

    def _give_turn(self, job: Job, now: float) -> None:
        self._floor = max(self._floor, job.spent)
        start = self._cpu_clock()
        job.due_at = max(job.step(now), now + SHORTEST_REST)
        cost = self._cpu_clock() - start
        job.spent = self._floor + cost - job.pardon.take(max(cost - ORDINARY_STEP, 0), now)
