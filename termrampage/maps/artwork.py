"""Reads a pack's own pictures: text grids, and PNG files."""

import io
import re
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from termrampage.errors import UserError
from termrampage.folders import listing
from termrampage.maps.folder import Folder
from termrampage.maps.limits import MAX_FILE
from termrampage.maps.pack import Draft
from termrampage.render.grids import (
    GLOWING,
    MAX_PICTURES,
    MAX_PIXELS,
    MAX_SIDE,
    SOLID,
    Picture,
    parse_grids,
)
from termrampage.text import read_bytes, read_text

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

SUFFIXES = (".png", ".txt")
GLOWING_ALPHA = 254  # All but opaque, so it looks no different in an editor.
BIT_DEPTH_AT = 24  # In a PNG file.


def read_art(folder: Folder, draft: Draft) -> None:
    """Add to a draft the pictures in art/, and an error for each file that is wrong."""
    pictures, errors = draft.pictures, draft.errors
    art = folder.subfolder("art")
    paths = [it for it in listing(art) if it.suffix.lower() in SUFFIXES] if art else []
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
        draft.art[path] = list(found)
        pixels += sum(picture.shape[0] * picture.shape[1] for picture in found.values())
        if max(len(paths), len(pictures)) > MAX_PICTURES or pixels > MAX_PIXELS:
            raise UserError(
                f"{art}: the limit is {MAX_PICTURES} pictures and {MAX_PIXELS:,} pixels"
            )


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
            picture = _to_rgba(image, data[BIT_DEPTH_AT])
    except Image.DecompressionBombError:
        raise UserError(f"{path}: a picture is at most {MAX_SIDE} pixels each way") from None
    except Exception:  # Pillow has no one error for a damaged file.
        raise UserError(f"{path}: not a PNG file, or a damaged one") from None
    alpha = picture[..., 3]
    picture[..., 3] = np.where(alpha == GLOWING_ALPHA, GLOWING, np.where(alpha >= 128, SOLID, 0))
    return picture


def png_bytes(picture: Picture) -> bytes:
    """Return a file that reads back as the picture."""
    from PIL import Image

    rgba = picture.copy()
    rgba[..., 3] = np.where(picture[..., 3] == GLOWING, GLOWING_ALPHA, 255 * picture[..., 3])
    Image.fromarray(rgba).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _to_rgba(image: "PillowImage", bits: int) -> Picture:
    """Pillow clips 16-bit grey, and does not always scale the transparent colour with the rest."""
    clear = image.info.get("transparency")
    if image.mode == "I;16":
        samples = np.asarray(image)
        grey = samples >> 8
        return np.dstack([grey, grey, grey, 255 * (samples != clear)]).astype(np.uint8)
    if clear is not None and image.mode == "L":
        white = 2**bits - 1  # Scaling repeats a level's bits, so the low ones give it either way.
        image.info["transparency"] = (clear & white) * 255 // white
    elif clear is not None and image.mode == "RGB" and bits == 16:
        image.info["transparency"] = tuple(sample >> 8 for sample in clear)
    return np.array(image.convert("RGBA"))
