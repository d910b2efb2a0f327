"""Writes that have yet to reach their storage. One that fails is kept and tried again."""

from functools import partial
from typing import Literal

from msgspec import Struct

from termrampage.app.storage.backend import Job, Storage, problem_text


class Write(Struct, eq=False):
    storage: Storage
    name: str  # Of a document, for messages.
    job: Job  # It may be run twice, to the same effect.
    contents: object
    state: Literal["waiting", "background", "foreground", "written"] = "waiting"
    problem: str = ""  # Why it last failed.


class WriteQueue:
    def __init__(self, problems: list[str]) -> None:
        self._problems = problems
        self._writes: list[Write] = []

    @property
    def unwritten(self) -> list[Write]:
        self._writes = [it for it in self._writes if it.state != "written"]
        return list(self._writes)

    def add(self, write: Write, replacing: list[Write]) -> None:
        write.problem = next((it.problem for it in replacing if it.problem), "")
        self._writes = [*(it for it in self._writes if it not in replacing), write]

    def flush(self, background: bool) -> None:
        """Start all that is unwritten. In the background, wait for a slow disk to catch up."""
        writes = self.unwritten
        if background and any(it.state != "waiting" for it in writes):
            return
        for write in writes:
            if write.state != "foreground":
                write.state = "background" if background else "foreground"
                write.storage.submit(write.job, partial(self._done, write, background), background)

    def _done(self, write: Write, background: bool, error: BaseException | None) -> None:
        """This may run on the storage's thread."""
        if error:
            problem = problem_text("save", write.storage.describe(write.name), error)
            is_news = not background or problem != write.problem
            if is_news and problem not in self._problems:
                self._problems.append(problem)
            write.problem = problem
            if write.state != "written":
                write.state = "waiting"
        else:
            self._problems[:] = [it for it in self._problems if it != write.problem]
            write.state = "written"
