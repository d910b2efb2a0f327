"""Reads a pack's own pictures: text grids, and PNG files."""

import io
import re
import warnings
from pathlib import Path

import numpy as np

from termrampage.errors import UserError
from termrampage.maps.folder import Folder, listing
from termrampage.maps.limits import MAX_FILE, MAX_PIXELS
from termrampage.render.grids import MAX_PICTURES, MAX_SIDE, SOLID, Picture, parse_grids
from termrampage.text import read_bytes, read_text


def read_art(folder: Folder, errors: list[str]) -> dict[str, Picture]:
    """Return the pictures in art/, and add to `errors` a line for each file that is wrong."""
    pictures: dict[str, Picture] = {}
    art = folder.subfolder("art")
    paths = [it for it in listing(art) if it.suffix.lower() in (".png", ".txt")] if art else []
    pixels = 0
    for path in paths:
        try:
            found = _read_file(folder.file(str(path.relative_to(folder.root))))
        except UserError as error:
            errors.append(str(error))
            found = {}
        errors += [
            f"{path}: another file also draws {name!r}" for name in found if name in pictures
        ]
        pictures |= found
        pixels += sum(picture.shape[0] * picture.shape[1] for picture in found.values())
        if max(len(paths), len(pictures)) > MAX_PICTURES or pixels > MAX_PIXELS:
            raise UserError(
                f"{art}: the limit is {MAX_PICTURES} pictures and {MAX_PIXELS:,} pixels"
            )
    return pictures


def _read_file(path: Path) -> dict[str, Picture]:
    if path.suffix.lower() == ".txt":
        return parse_grids(read_text(path, MAX_FILE), str(path))
    if not re.fullmatch(r"[\w-]+", path.stem):
        raise UserError(f"{path}: name a picture with letters, digits and hyphens only")
    return {path.stem.lower(): read_png(read_bytes(path, MAX_FILE), path)}


def read_png(data: bytes, path: Path) -> Picture:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=["PNG"])
            if max(image.size) > MAX_SIDE:
                raise Image.DecompressionBombError
            if image.mode == "I;16":  # Pillow would clip it to white instead of scaling it.
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))  # type: ignore[assignment]
            picture = np.array(image.convert("RGBA"))
    except Image.DecompressionBombError:
        raise UserError(f"{path}: a picture is at most {MAX_SIDE} pixels each way") from None
    except Exception:  # Pillow has no one error for a damaged file.
        raise UserError(f"{path}: not a PNG file, or a damaged one") from None
    picture[..., 3] = np.where(picture[..., 3] >= 128, SOLID, 0)
    return picture
