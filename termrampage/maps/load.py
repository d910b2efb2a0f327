"""Level files of any format in, a checked pack out.

The campaign starts without the checker and the other formats, so those are imported on use.
"""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import overload

from termrampage.engine.level import Level
from termrampage.errors import UserError
from termrampage.maps.folder import MANIFEST
from termrampage.maps.pack import Draft, Pack
from termrampage.maps.report import Report
from termrampage.maps.toml_file import TomlFile
from termrampage.maps.toml_pack import Manifest
from termrampage.resources import shipped
from termrampage.text import printable


def load_pack(path: Path, codes: Sequence[str] | None = None) -> Pack:
    """Read and check a file or folder. Errors raise a UserError; warnings do not."""
    from termrampage.maps.checker import check_draft, refuse

    draft = read_draft(path, codes)
    check_draft(draft, advise=False)
    refuse(draft.all_errors, "; termrampage check lists them all")
    return draft.pack()


def read_draft(path: Path, codes: Sequence[str] | None = None) -> Draft:
    """Read a file or folder, unchecked. Whatever is wrong ends up in the draft's errors."""
    from termrampage.maps.codes import parse_codes
    from termrampage.maps.formats import read_any

    try:
        draft = read_any(path, parse_codes(codes or ()))
    except UserError as error:
        draft = Draft(printable(path.name), errors=[str(error)])
    draft.errors[:] = map(printable, draft.errors)
    return draft


def campaign() -> Pack:
    """Return the shipped levels. Each is read when first needed; the tests have checked them."""
    manifest = Manifest(TomlFile.read(shipped("levels") / MANIFEST))
    draft = manifest.draft()
    levels, arenas = _OnDemand(manifest.levels), _OnDemand(manifest.arenas)
    return Pack(draft.name, levels, arenas, draft.pictures, draft.sound_folder)


class _OnDemand(Sequence[Level]):
    def __init__(self, readers: list[Callable[[], Report]]) -> None:
        self._readers = [cache(read) for read in readers]

    def __len__(self) -> int:
        return len(self._readers)

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> list[Level]: ...
    def __getitem__(self, index: int | slice) -> Level | list[Level]:
        if isinstance(index, slice):
            return [self[it] for it in range(len(self))[index]]
        report = self._readers[index]()
        if report.errors or not report.level:
            raise UserError(report.errors[0])
        return report.level
