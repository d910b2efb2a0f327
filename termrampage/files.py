"""Writing a file so that a failure never damages what was there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path, locked: bool = False) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` only if all goes well.

    The draft has the same suffix, for programs that go by it. A link is followed, not replaced.
    Writers that hold a lock share one draft, so one that is killed leaves no litter for long.
    """
    path = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():  # A pipe or a device, such as /dev/stdout.
        yield path
        return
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
