"""The status line, and the text that floats over play."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from termrampage.app import theme
from termrampage.app.lettering import Span, centred, clock, in_a_row, meter, width_of
from termrampage.color import Color
from termrampage.engine.actors.player import Player
from termrampage.engine.fixtures.pushwall import PushWall
from termrampage.engine.game import Game
from termrampage.engine.input import TICK_RATE
from termrampage.engine.modes.deathmatch import Deathmatch
from termrampage.engine.space.ray import cast
from termrampage.frame import Label
from termrampage.match.viewer import Viewer
from termrampage.terminal.input.events import Mouse, Size

KEY_INKS = {"gold": theme.YELLOW, "silver": theme.SILVER}
MUTE_SIGN_WIDTH = 7
MESSAGE_ROW = 2
HINT_RANGE = 4  # Tiles.


class Status(NamedTuple):
    health: int
    max_health: int
    armor: int
    weapon: str
    ammo: str
    keys: tuple[str, ...]
    details: tuple[str, ...]  # The most important first: the rest give way in a narrow window.
    sound: Span


def health_ink(health: int) -> Color:
    return theme.RED if health <= 10 else theme.YELLOW if health <= 30 else theme.GREEN


def sound_sign(audible: bool, muted: bool) -> Span:
    if muted:
        return " ♪ off ", theme.RED
    return " ♪ on  " if audible else "♪ none ", theme.FAINT


def hud(game: Game, viewer: Viewer, message: str, size: Size, sound: Span) -> list[Label]:
    world, (columns, _) = game.world, size
    labels = list(_status_line(_status(game, viewer.player, sound), size))
    if boss := world.boss:
        title = f" {boss.kind.title[: columns // 2]} "
        bar = meter(boss.health, boss.kind.health, min(columns // 3, 40), theme.RED)
        spans = [(title, theme.TEXT), *bar, (" ", theme.TEXT)]
        labels += in_a_row(spans, 1, (columns - width_of(spans)) // 2)
    if message:
        labels += centred(message, MESSAGE_ROW, columns, theme.TEXT)[:4]
    return labels


def odd_wall_hint(viewer: Viewer, size: Size) -> Sequence[Label]:
    """Point out a secret wall ahead. A line drawing has no textures to give it away."""
    player, terrain, (east, south) = viewer.player, viewer.world.terrain, viewer.player.facing
    inside = cast(terrain, player, (east, south), HINT_RANGE) + 0.01
    wall = terrain.fixtures.get(terrain.cell(player.x + east * inside, player.y + south * inside))
    if isinstance(wall, PushWall) and not (wall.spot.tag or wall.moving or wall.travelled):
        return centred("This wall looks odd", size[1] // 2 - 3, size[0], theme.TEXT)
    return ()


def clicks_mute_sign(mouse: Mouse, size: Size) -> bool:
    on_sign = mouse.row == size[1] - 1 and mouse.column >= size[0] - MUTE_SIGN_WIDTH
    return on_sign and mouse.action == "press"


def _status(game: Game, player: Player, sound: Span) -> Status:
    world = game.world
    arsenal, arena = player.arsenal, world.arena
    rounds, magazine = arsenal.ammo.get(arsenal.weapon, 0), arsenal.kind.magazine
    if arsenal.kind.capacity is None:
        ammo = "--"
    elif magazine:
        loaded = 0 if arsenal.reloading else min(magazine - arsenal.spent, rounds)
        ammo = f"{loaded}+{rounds - loaded}"
    else:
        ammo = str(rounds)
    details = [f"Score {game.progress.score}"]
    if isinstance(world.party, Deathmatch):
        rank = Deathmatch.rank(player)
        place = 1 + sum(Deathmatch.rank(it) < rank for it in world.players.values())
        details = [
            f"Frags {player.frags}/{world.party.frag_limit}",
            f"#{place} of {len(world.players)}",
            clock((world.party.time_limit - world.time) / TICK_RATE),
        ]
    elif arena:
        experience = f"XP {player.purse.experience}/{player.purse.experience_needed}"
        details[:0] = f"Wave {arena.wave or 1}", f"${player.purse.cash}", experience
    else:
        details.insert(0, f"Kills {world.tally.kills}/{world.tally.monsters}")
    return Status(
        player.health,
        player.max_health,
        player.armor,
        arsenal.weapon,
        ammo,
        tuple(player.keys),
        tuple(details),
        sound,
    )


@lru_cache(64)
def _status_line(status: Status, size: Size) -> tuple[Label, ...]:
    columns, rows = size
    ink, roomy = health_ink(status.health), columns >= 72
    left: list[Span] = [(f" ♥ {status.health:<3} ", ink)]
    if roomy:
        left += [*meter(status.health, status.max_health, 10, ink), (" ", ink)]
    if status.armor:
        left.append((f"+{status.armor} ", theme.BLUE))
    left += [(f" {status.weapon.title()} ", theme.TEXT), (f"{status.ammo} ", theme.YELLOW)]
    for key in status.keys:
        left.append((f" {key.title()} key" if roomy else f" {key[0].upper()}", KEY_INKS[key]))
    right: list[Span] = [status.sound]
    for detail in status.details:
        if width_of(left + right) + len(detail) + 2 <= columns:
            right.insert(-1, (f" {detail} ", theme.FAINT))
    return (*in_a_row(right, rows - 1, columns - width_of(right)), *in_a_row(left, rows - 1, 0))
