"""Users' text: reading it from a file, keeping it harmless, and guessing at typos."""

from collections.abc import Iterable
from pathlib import Path

from termrampage.errors import UserError

LONGEST_TYPO = 40  # Comparing words takes time in the square of their length.


def printable(text: str) -> str:
    """Replace whatever a terminal would obey rather than show."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return " (did you mean x?)" for the closest known word, or nothing."""
    from difflib import get_close_matches  # Only mistakes pay for the import.

    close = get_close_matches(word[:LONGEST_TYPO].lower(), list(known), n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    if len(data) > limit:
        raise UserError(f"{path}: larger than the limit of {limit:,} bytes")
    return data


def read_text(path: Path, limit: int) -> str:
    return decode_text(read_bytes(path, limit), path)


def decode_text(data: bytes, path: Path | str) -> str:
    """Decode UTF-8, with or without a BOM, and with any line endings."""
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None
