"""A pack's folder: the only place from which it may read."""

import os
from pathlib import Path

from msgspec import Struct, field

from termrampage.errors import UserError
from termrampage.files import lies_within
from termrampage.folders import find, listing
from termrampage.maps.limits import MAX_PACK
from termrampage.maps.report import shortened
from termrampage.text import suggestion

MANIFEST = "pack.toml"
JSON_SUFFIXES = (".json", ".jsonc", ".json5")
LEVEL_SUFFIXES = (".toml", *JSON_SUFFIXES)


class Folder(Struct):
    root: Path
    used: list[Path] = field(default_factory=list)
    size: int = 0

    def file(self, name: str) -> Path:
        """Return a file that the pack names, if it is a plain file and really lies inside."""
        sane = len(name) <= 255 and "\0" not in name
        if not sane or not lies_within(path := self._in_any_case(name), self.root):
            raise UserError(f"{shortened(repr(name))} is not in the pack's folder, {self.root}")
        self.used.append(path)
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise.)
            others = (it.name for it in listing(path.parent))
            raise UserError(f"{path}: no such file{suggestion(path.name, others)}")
        self.size += path.stat().st_size
        if self.size > MAX_PACK:
            raise UserError(f"{path}: the pack is larger than the limit of {MAX_PACK:,} bytes")
        return path

    def _in_any_case(self, name: str) -> Path:
        """Find a file as Windows and macOS would, where the pack may have been made."""
        path = self.root
        for part in Path(name.replace("\\", "/")).parts:
            exact = path / part
            search = not os.path.lexists(exact) and lies_within(path, self.root)
            path = (search and find(path, part)) or exact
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
