"""A pack's folder: the only place from which it may read."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from termrampage.errors import UserError
from termrampage.files import lies_within
from termrampage.maps.limits import MAX_PACK
from termrampage.maps.report import shortened
from termrampage.text import suggestion

MANIFEST = "pack.toml"


@dataclass
class Folder:
    root: Path
    used: list[Path] = field(default_factory=list)
    size: int = 0

    def file(self, name: str) -> Path:
        """Return a file that the pack names, if it is a plain file and really lies inside."""
        path = self.root / name.replace("\\", "/")
        if len(name) > 255 or not name.isprintable() or not lies_within(path, self.root):
            raise UserError(f"{shortened(repr(name))} is not in the pack's folder, {self.root}")
        self.used.append(path)
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise.)
            others = (it.name for it in listing(path.parent))
            raise UserError(f"{path}: no such file{suggestion(path.name, others)}")
        self.size += path.stat().st_size
        if self.size > MAX_PACK:
            raise UserError(f"{path}: the pack is larger than the limit of {MAX_PACK:,} bytes")
        return path

    def subfolder(self, name: str) -> Path | None:
        path = find(self.root, name) or self.root / name
        self.used.append(path)
        if not path.is_dir():
            return None
        for inner in (path, *listing(path)):
            if not lies_within(inner, self.root):
                raise UserError(f"{inner}: a link that leads out of the pack; copy the file in")
        return path


def listing(folder: Path) -> list[Path]:
    """Return what is in a folder, in order and without hidden files."""
    try:
        return sorted(it for it in folder.iterdir() if not it.name.startswith("."))
    except OSError:
        return []


def find(folder: Path, name: str) -> Path | None:
    """Return the file of this name, in any letter case."""
    return next((it for it in listing(folder) if it.name.lower() == name.lower()), None)
