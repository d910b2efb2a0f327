"""Levels drawn as text, built with the engine alone, and games that the autopilot plays on them."""

from termrampage.engine.game import Game
from termrampage.engine.input import ticks
from termrampage.engine.level import (
    DoorSpot,
    Level,
    MonsterSpot,
    PickupSpot,
    PropSpot,
    PushWallSpot,
    Start,
    SwitchSpot,
    Tile,
)
from termrampage.pilot.autopilot import Autopilot

WALLS = "#XP"
SIGNS = {
    "@": (Start, {}),
    "X": (SwitchSpot, {}),
    "P": (PushWallSpot, {}),
    "+": (DoorSpot, {}),
    "G": (DoorSpot, {"lock": "gold"}),
    "k": (PickupSpot, {"kind": "gold-key"}),
    "m": (PickupSpot, {"kind": "medkit"}),
    "$": (PickupSpot, {"kind": "coins"}),
    "2": (PickupSpot, {"kind": "shotgun"}),
    "3": (PickupSpot, {"kind": "minigun"}),
    "4": (PickupSpot, {"kind": "launcher"}),
    "o": (PropSpot, {"kind": "barrel"}),
    "I": (PropSpot, {"kind": "pillar"}),
    "z": (MonsterSpot, {}),
    "h": (MonsterSpot, {"kind": "hound"}),
    "s": (MonsterSpot, {"kind": "spitter"}),
    "b": (MonsterSpot, {"kind": "brute"}),
}


def sketch(drawing, name="Sketch", walls="", **signs):
    """`signs` adds letters, each with a spot's class and fields. `walls` says which are solid."""
    rows, signs = drawing.split(), SIGNS | signs
    things = tuple(
        signs[sign][0](x, y, **signs[sign][1])
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
        if sign not in "#."
    )
    cells = bytes(sign in WALLS + walls for sign in "".join(rows))
    return Level(name, len(rows[0]), (Tile(), Tile("brick")), cells, things)


def flight(game, pilot, seconds=600):
    """Yield each command, once it is played, until the game ends or the pilot is stuck."""
    for _ in range(ticks(seconds)):
        command = pilot.command(game.world)
        game.tick(command)
        yield command
        if game.progress.outcome or pilot.stuck:
            return


def fly(*levels, seed=0, seconds=600, secrets=True, **options):
    game, pilot = Game.start(levels, seed=seed, **options), Autopilot(seed, secrets)
    for _ in flight(game, pilot, seconds):
        pass
    return game, pilot
