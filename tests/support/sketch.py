"""Levels drawn as text, built with the engine alone, and games that the autopilot plays on them."""

from termrampage.engine.game import Game
from termrampage.engine.input import ticks
from termrampage.engine.level import DoorSpot, MonsterSpot, PickupSpot, PropSpot
from termrampage.pilot.autopilot import Autopilot
from tests.support.worlds import level

SIGNS = {  # Over those of `worlds`.
    "+": (DoorSpot, {}),
    "G": (DoorSpot, {"lock": "gold"}),
    "k": (PickupSpot, {"kind": "gold-key"}),
    "m": (PickupSpot, {"kind": "medkit"}),
    "$": (PickupSpot, {"kind": "coins"}),
    "2": (PickupSpot, {"kind": "shotgun"}),
    "3": (PickupSpot, {"kind": "minigun"}),
    "4": (PickupSpot, {"kind": "launcher"}),
    "I": (PropSpot, {"kind": "pillar"}),
    "s": (MonsterSpot, {"kind": "spitter"}),
}


def sketch(drawing, name="Sketch", **signs):
    """`signs` adds letters, each with a spot's class and fields."""
    return level(drawing, SIGNS | signs, name)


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
