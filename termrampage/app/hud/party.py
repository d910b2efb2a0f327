"""The other players: their names, their health, the news of them, and the scores."""

from collections.abc import Iterator
from functools import cache, lru_cache

from termrampage.app import theme
from termrampage.app.lettering import Span, centred, in_a_row, meter, width_of
from termrampage.app.names import NAME_LENGTH
from termrampage.color import Color, rgb
from termrampage.engine.events import PartyNews
from termrampage.engine.input import TICK_RATE
from termrampage.engine.modes.coop import RETURN_TICKS, REVIVE_TICKS, Coop
from termrampage.engine.modes.deathmatch import Deathmatch
from termrampage.engine.space.geometry import distance
from termrampage.engine.space.ray import in_sight
from termrampage.frame import Bitmap, CellGeometry, Label
from termrampage.match.viewer import Viewer
from termrampage.render.camera import project
from termrampage.render.player_colors import PLAYER_COLORS
from termrampage.terminal.input.events import Size
from termrampage.text import printable

LEAST_LIGHT = 150  # Of 255.
MOST_NAMES = 5  # Over the nearest heads. Each costs a slow line its bytes whenever it moves.
NEWS_LINES = 4
RIVAL_NAME_RANGE = 12  # Tiles.
OVERHEAD, ON_THE_FLOOR = 0.42, -0.15  # Tiles above eye level.
NEWS = {
    "joined": "{who} joined",
    "left": "{who} left",
    "fell": "{who} fell",
    "fragged": "{by} fragged {who}",
    "revived": "{by} revived {who}",
    "won": "{who} won",
}


@cache
def ink_of(player_id: int) -> Color:
    """Return a player's colour, made pale enough to read on black, and under it."""
    channels = PLAYER_COLORS[player_id].to_bytes(3)
    lift = max(LEAST_LIGHT - (2 * channels[0] + 5 * channels[1] + channels[2]) // 8, 0)
    return rgb(int.from_bytes(bytes(min(it + lift, 255) for it in channels)))


def name_tags(viewer: Viewer, view: Bitmap, geometry: CellGeometry) -> list[Label]:
    """Name the rivals in sight, and every friend, so that a party can find each other."""
    world, eye = viewer.world, viewer.player
    rivals = (it for it in world.rivals(eye) if distance(eye, it) < RIVAL_NAME_RANGE)
    others = sorted([*world.friends(eye), *rivals], key=lambda it: distance(eye, it))
    labels: list[Label] = []
    for other in others:
        spot = project(eye, other, OVERHEAD if other.health else ON_THE_FLOOR, view.shape)
        if spot and (
            isinstance(world.party, Coop) or in_sight(world.terrain, eye, other.x, other.y)
        ):
            state = " is down" if not other.health else " (away)" * other.away
            text = f" {_name(other.name)}{state} "
            row, middle = max(int(spot[1] / geometry.down) - 1, 0), int(spot[0] / geometry.across)
            labels.append(Label(row, middle - len(text) // 2, text, theme.PAPER, ink_of(other.id)))
            if len(labels) == MOST_NAMES:
                break
    return labels[::-1]


def party_labels(viewer: Viewer, size: Size, news_row: int, friends_row: int) -> Iterator[Label]:
    """Yield the news at the right, friends at the left, and the player's fate."""
    world, player, (columns, rows) = viewer.world, viewer.player, size
    for row, news in enumerate(viewer.news(min(max(rows // 6, 1), NEWS_LINES)), news_row):
        yield from _news_line(news, row, columns)
    if isinstance(world.party, Coop):
        for row, friend in enumerate(world.friends(player)[: rows // 3], friends_row):
            state = "away" if friend.away else f"{friend.health:<4}" if friend.health else "down"
            spans = [(f" {_name(friend.name)} ", ink_of(friend.id)), (state, theme.TEXT)]
            yield from in_a_row(spans, row, 0)
        yield from _revival(viewer, world.party, size)


def scoreboard(viewer: Viewer, size: Size) -> list[Label]:
    """List a deathmatch's players, best first. The viewer's own line always shows."""
    world, (columns, rows) = viewer.world, size
    ranked = list(enumerate(Deathmatch.ranking(world), 1))
    shown = ranked[: rows - 5]
    shown[-1:] = [it for it in ranked[len(shown) :] if it[1] is viewer.player] or shown[-1:]
    over = world.state != "playing" and ranked
    title = f"{_name(ranked[0][1].name)} wins" if over else printable(world.level.name)[:30]
    width, top = NAME_LENGTH + 20, (rows - len(shown) - 2) // 2
    left = (columns - width) // 2
    heading = f"{'Frags Deaths':>{width - 1}} "
    labels = [Label(top, left, title.center(width), theme.GREEN, theme.PAPER)]
    labels.append(Label(top + 1, left, heading, theme.FAINT, theme.PAPER))
    for row, (place, it) in enumerate(shown, top + 2):
        text = f" {place:>2}  {_name(it.name):<{NAME_LENGTH}} {it.frags:>6} {it.deaths:>6} "
        own, ink = it is viewer.player, ink_of(it.id)
        inks = (theme.PAPER, ink) if own else (ink, theme.PAPER)
        labels.append(Label(row, left, text, *inks, strong=own))
    return labels


def _revival(viewer: Viewer, party: Coop, size: Size) -> Iterator[Label]:
    world, player, (columns, rows) = viewer.world, viewer.player, size
    helped = [world.players[it] for it in party.reviving if it in world.players]
    if fallen := next((it for it in helped if distance(it, player) < 2), None):
        who = "Getting up" if fallen is player else f"Reviving {_name(fallen.name)}"
        bar = meter(party.reviving[fallen.id], REVIVE_TICKS, 10, theme.GREEN)
        spans = [(f" {who} ", theme.TEXT), *bar, (" ", theme.TEXT)]
        yield from in_a_row(spans, rows // 3, (columns - width_of(spans)) // 2)
    elif not player.health and any(it.health for it in world.friends(player)):
        seconds = max(player.fell_at + RETURN_TICKS - world.time, 0) // TICK_RATE + 1
        text = f"You are down. A friend can revive you, or you are back in {seconds} s."
        yield from centred(text, rows // 3, columns, theme.TEXT)


@lru_cache(64)
def _news_line(news: PartyNews, row: int, columns: int) -> list[Label]:
    spans = list(_news_spans(news))
    return in_a_row(spans, row, columns - width_of(spans))


def _news_spans(news: PartyNews) -> Iterator[Span]:
    people = {"{who}": news.who, "{by}": news.by}
    for word in NEWS[news.kind].split():
        person = people.get(word)
        yield (f" {_name(person[1])}", ink_of(person[0])) if person else (f" {word}", theme.TEXT)
    yield " ", theme.TEXT


@lru_cache(256)
def _name(name: str) -> str:
    return printable(name[:NAME_LENGTH])
