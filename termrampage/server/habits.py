"""What the server remembers of a player, besides their saves and settings."""

from contextlib import suppress

from msgspec import Struct

from termrampage.app.storage.envelope import UnreadableError, seal, unseal
from termrampage.app.storage.shelf import Shelf

DOCUMENT = "habits.json"


class Habits(Struct, frozen=True):
    interrupted: bool = False  # The last connection ended in the middle of a game.
    watchable: bool = False


def read_habits(shelf: Shelf) -> Habits:
    with suppress(UnreadableError, OSError):
        return unseal(shelf.read(DOCUMENT), Habits)
    return Habits()


def write_habits(shelf: Shelf, habits: Habits) -> None:
    if habits != read_habits(shelf):
        shelf.update(DOCUMENT, lambda _: seal(habits))
