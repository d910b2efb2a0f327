"""Writing files without damaging what is there, and keeping paths to their folders."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from termrampage.errors import UserError


@contextmanager
def replacing(path: Path, locked: bool = False) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` only if all goes well.

    The draft has the same suffix, for programs that go by it. A link is followed, not replaced.
    Writers that hold a lock share one draft, so one that is killed leaves no litter for long.
    """
    if path.exists() and not path.is_file():  # A pipe or a device, such as /dev/stdout.
        yield path.absolute()
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{path.stem[:64]}-{'draft' if locked else os.getpid()}{path.suffix}")
    try:
        draft.touch()
        with suppress(FileNotFoundError):
            draft.chmod(path.stat().st_mode)
        yield draft
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_overwriting(output: Path, inputs: Iterable[Path]) -> None:
    """Raise UserError if `output` is one of `inputs`, under any name."""
    for source in inputs:
        with suppress(OSError):  # A file that is not there cannot be lost.
            if output.samefile(source):
                raise UserError(f"{output}: this command reads that file; write to another")


def lies_within(path: Path, folder: Path) -> bool:
    """Whether a path is in a folder once all links are followed. Neither need exist."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
