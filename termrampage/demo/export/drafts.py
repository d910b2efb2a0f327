"""Files that are written under other names, and take their places only if all goes well."""

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from termrampage.errors import UserError
from termrampage.files import refuse_overwriting, replacing


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report any trouble as being with this file."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: cannot write: {error.strerror or error}") from None


class Drafts(ExitStack):
    def __init__(self, sources: Sequence[Path]) -> None:
        """None of `sources` may be written."""
        super().__init__()
        self._sources = sources
        self._drafts: dict[str, Path] = {}

    def of(self, path: Path) -> Path:
        """Return where to write, which is the same place each time."""
        real = os.path.realpath(path)
        if real not in self._drafts:
            refuse_overwriting(path, self._sources)
            self._drafts[real] = self.enter_context(_drafting(path))
        return self._drafts[real]


@contextmanager
def _drafting(path: Path) -> Iterator[Path]:
    with ExitStack() as stack:
        with writing(path):
            if path.is_dir():
                raise OSError(errno.EISDIR, "it is a folder")
            draft = stack.enter_context(replacing(path))
        yield draft
        with writing(path):
            stack.close()
