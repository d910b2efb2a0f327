"""Finds the files in and beside a pack that have no effect, and says how to give them one."""

import os
from collections.abc import Iterator
from pathlib import Path

from termrampage.audio.files import SUFFIXES as SOUND_SUFFIXES
from termrampage.audio.files import unused_sounds
from termrampage.folders import find, listing, unreadable_files
from termrampage.maps.artwork import SUFFIXES as ART_SUFFIXES
from termrampage.maps.folder import LEVEL_SUFFIXES, MANIFEST
from termrampage.maps.formats.wolf import map_files
from termrampage.maps.names import pictures_of
from termrampage.maps.pack import Draft
from termrampage.text import printable, suggestion

MAX_SUGGESTIONS = 20  # Each searches every name.


def find_unused(draft: Draft, shipped_pictures: frozenset[str]) -> None:
    """Add a warning to the draft for each such file."""
    if not draft.folder or not draft.levels:
        return
    found = [*_levels(draft, draft.folder)] if draft.whole_folder else []
    # Without every level, it is not known which names they use.
    complete = not draft.excerpt and all(report.level for report in draft.reports)
    if not draft.has_manifest:
        found += _without_manifest(draft, draft.folder)
    else:
        found += _art(draft, draft.folder, shipped_pictures, complete)
        if draft.sound_folder:
            found += unused_sounds(draft.sound_folder, draft.sound_names, complete)
    draft.warnings += map(printable, found)


def _levels(draft: Draft, root: Path) -> Iterator[str]:
    used = {os.path.realpath(it).lower() for it in draft.files}
    folders = {it.parent for it in draft.files if it.suffix.lower() in LEVEL_SUFFIXES}
    for folder in sorted({root, *folders}):
        games = map_files(folder)
        for path in listing(folder):
            suffix = path.suffix.lower()
            if os.path.realpath(path).lower() in used:
                continue
            if suffix == ".txt" and path.stem.lower().endswith(LEVEL_SUFFIXES):
                yield f"{path}: not played; rename it {path.stem}"
            elif draft.has_manifest and suffix == ".toml":
                yield f"{path}: not played; add it to levels in {MANIFEST}, or move it away"
            elif suffix in LEVEL_SUFFIXES or path in games:
                yield f"{path}: not played with this folder's levels; play it by its own name"


def _without_manifest(draft: Draft, root: Path) -> Iterator[str]:
    for name, suffixes in (("art", ART_SUFFIXES), ("sounds", SOUND_SUFFIXES)):
        folder = find(root, name)
        if folder and (paths := [it for it in listing(folder) if it.suffix.lower() in suffixes]):
            warning = f"{folder}: not used; it needs a {MANIFEST} beside it that lists the levels"
            draft.unread |= dict.fromkeys((it.stem.lower() for it in paths), printable(warning))
            yield warning


def _art(draft: Draft, root: Path, shipped: frozenset[str], complete: bool) -> Iterator[str]:
    for path in listing(root):  # No warning: one that no level asks for may be a screenshot.
        if path.suffix.lower() == ".png":
            draft.unread[path.stem.lower()] = printable(f"move {path} into art/")
    if folder := find(root, "art"):
        for path, warning in unreadable_files(listing(folder), ART_SUFFIXES, "PNG").items():
            draft.unread[path.stem.lower()] = warning
            yield warning
    if not complete:
        return
    wanted = shipped.union(*(pictures_of(it.level) for it in draft.reports if it.level))
    rows = {name for it in draft.reports if it.level for _, name, _ in it.level.own_rows()}
    unused = [(path, it[0]) for path, it in draft.art.items() if it and wanted.isdisjoint(it)]
    for count, (path, name) in enumerate(unused):
        hint = suggestion(name, wanted) if count < MAX_SUGGESTIONS else ""
        if name in rows:
            hint = f'; add pictures = "{name}" to the table of that name'
        yield f"{path}: not used; no level shows a picture named {name!r}{hint}"
