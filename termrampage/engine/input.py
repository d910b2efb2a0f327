"""All that a player can tell the world."""

from typing import NamedTuple

TICK_RATE = 60
TURN_SPEED = 180 / TICK_RATE  # Degrees a tick while a turn key is held.


class Input(NamedTuple):
    """One tick's command."""

    forward: float = 0.0  # -1 (back) to 1.
    strafe: float = 0.0  # -1 (left) to 1.
    turn: float = 0.0  # Degrees to the right. A mouse may exceed TURN_SPEED.
    fire: bool = False
    run: bool = False
    choice: int = 0  # From 1: a weapon's slot or, while the world offers some, an option.
    assist: bool = False  # Bend a near miss onto its target.


IDLE = Input()


def ticks(seconds: float) -> int:
    return round(seconds * TICK_RATE)


def reading_ticks(text: str) -> int:
    """Return how long a message stays on the screen."""
    return ticks(1.5 + len(text) / 15)
