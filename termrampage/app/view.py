"""One viewer's side of a match, as a frame: the picture, the HUD and the captions."""

from collections.abc import Iterable

import numpy as np

from termrampage.app import theme
from termrampage.app.hud.map import Minimap, draw_map, minimap_size
from termrampage.app.hud.objective import Objective
from termrampage.app.hud.panel import PANEL_ROWS, draw_panel, has_panel
from termrampage.app.hud.party import name_tags, party_labels, scoreboard
from termrampage.app.hud.status import hud, odd_wall_hint, sound_sign
from termrampage.app.lettering import centred
from termrampage.app.line_drawing import draw_tagged
from termrampage.app.panel import Item, Panel
from termrampage.app.state import AppState
from termrampage.audio.captions import caption
from termrampage.engine.actors.player import Player
from termrampage.engine.content.wares import Ware
from termrampage.engine.input import ticks
from termrampage.engine.modes.arena import can_take, is_wanted
from termrampage.engine.modes.deathmatch import Deathmatch
from termrampage.engine.world import World
from termrampage.frame import Bitmap, Frame, Label
from termrampage.match.effect import Effect, aged
from termrampage.match.match import Match
from termrampage.render.effects import draw_effect
from termrampage.render.renderer import Renderer, Style
from termrampage.terminal.input.events import Size

CAPTION_TICKS = ticks(2)
CAPTION_LINES = 3
MELT_TICKS = ticks(1)


class GameView:
    """Shows a match and passes its sounds on, whoever is playing."""

    guiding = False  # Whether to help a player who is lost.

    def __init__(
        self, app: AppState, match: Match, melting: Bitmap | None = None, player_id: int = 0
    ) -> None:
        """`melting` is a picture that slides away to uncover the game."""
        self.app = app
        self.match, self.game = match, match.game
        self.viewer = match.add_viewer(player_id)
        self.audible = True
        match.after_tick.append(self._after_tick)
        self.showing_map = False
        self.showing_hud = self.showing_weapon = self.showing_hints = True  # A script hides them.
        self.offer = Panel()
        self._objective, self._minimap = Objective(), Minimap()
        self._renderer = Renderer(app.library.gallery)
        self._captions: dict[str, int] = {}  # Until when each shows.
        self.melt_from(melting)

    @property
    def music(self) -> str:
        world = self.game.world
        return "boss" if world.boss else world.level.music

    @property
    def message(self) -> str:
        return self.viewer.message

    def close(self) -> None:
        """Stop following a match that goes on."""
        self.match.viewers.remove(self.viewer)
        self.match.after_tick.remove(self._after_tick)

    def _after_tick(self) -> None:
        sounds = self.viewer.take_sounds()
        self.melt()
        if self.audible:
            self.app.sounds += sounds
        if sounds and self.app.settings.game.captions:
            self._remember(filter(None, map(caption, sounds)))

    def melt_from(self, picture: Bitmap | None) -> None:
        self._old_picture = picture
        self._melts = [] if picture is None else [Effect("melt", 0, MELT_TICKS)]

    def melt(self) -> None:
        self._melts = aged(self._melts)

    def draw(self, size: Size) -> Frame:
        app, viewer, (columns, rows) = self.app, self.viewer, size
        geometry, gallery = app.console.geometry, app.library.gallery
        if self._renderer.gallery is not gallery:
            self._renderer = Renderer(gallery)
        paneled = self.showing_hud and has_panel(size) and not app.console.profile.needs_tags
        pixels = np.empty(geometry.shape(columns, rows), np.uint32)
        hud_top, _ = geometry.shape(columns, rows - (PANEL_ROWS if paneled else self.showing_hud))
        mapped = self.showing_map and viewer.player.health and viewer.world.state == "playing"
        labels = (self._draw_map if mapped else self._draw_view)(pixels[:hud_top], size)
        if paneled:
            labels += draw_panel(viewer, gallery, pixels[hud_top:], size)
        else:
            pixels[hud_top:] = theme.PAPER
        if self.showing_hud:
            sound = sound_sign(app.audible, app.settings.sound.muted)
            message = self.message if self.showing_hints and not mapped else ""
            labels += hud(self.game, viewer, message, size, sound)
        for melt in self._melts:
            draw_effect(pixels, melt, self._old_picture)

        if self._captions:
            now = self.game.progress.time
            lines = [f" [{text}] " for text, until in self._captions.items() if until > now]
            for row, line in enumerate(lines, rows - 2 - len(lines)):
                labels.append(Label(row, 1, line, theme.TEXT, theme.PAPER))
        if viewer.player.purse.offer:
            self.offer.title, self.offer.items = _offer(viewer.world, viewer.player)
            labels += self.offer.labels(size)
        return Frame(pixels, labels)

    def _draw_view(self, view: Bitmap, size: Size) -> list[Label]:
        viewer, world, settings = self.viewer, self.viewer.world, self.app.settings.game
        display, geometry = self.app.console.display, self.app.console.geometry
        style = Style(
            display.samples,
            settings.death,
            settings.reduce_flashing,
            sway=not display.cramped,
            overlay=self.showing_weapon,
            pixel_aspect=geometry.pixel_aspect,
            lit=not display.cramped,
            colors="truecolor" if display.images_mode else display.profile.color,
        )
        labels: list[Label] = []
        if display.profile.needs_tags:
            labels += draw_tagged(self._renderer, viewer, view, style, display.shrunk_to)
            labels += odd_wall_hint(viewer, size)
        else:
            self._renderer.draw(viewer, view, style)
        if settings.minimap:
            labels += self._minimap.draw(viewer, view, geometry)
        if world.party and self.showing_hints and not display.shrunk_to:
            labels[:0] = name_tags(viewer, view, geometry)
        if world.party and self.showing_hud:
            news_row = int(bool(self.app.notice))  # A notice takes the top row.
            friends_row = minimap_size(geometry.size_of(view))[1] if settings.minimap else 0
            labels += party_labels(viewer, size, news_row, friends_row)
            if isinstance(world.party, Deathmatch) and not (
                viewer.player.health and world.state == "playing"
            ):
                labels += scoreboard(viewer, size)
        if self.guiding and self._objective.is_lost(world):
            labels += centred(self._objective.text(world, viewer.player), 1, size[0], theme.GREEN)
        return labels

    def _draw_map(self, view: Bitmap, size: Size) -> list[Label]:
        """A deathmatch has no way to find, so there the scores show instead."""
        viewer = self.viewer
        if isinstance(viewer.world.party, Deathmatch):
            return [*self._draw_view(view, size), *scoreboard(viewer, size)]
        task = self._objective.text(viewer.world, viewer.player)
        return [
            *draw_map(viewer, view, self.app.console.geometry),
            *centred(task, 0, size[0], theme.GREEN)[:1],
        ]

    def _remember(self, captions: Iterable[str]) -> None:
        self._captions |= dict.fromkeys(captions, self.game.progress.time + CAPTION_TICKS)
        latest = sorted(self._captions.items(), key=lambda entry: entry[1])[-CAPTION_LINES:]
        self._captions = dict(latest)


def _offer(world: World, player: Player) -> tuple[str, list[Item]]:
    purse = player.purse
    items = [
        Item(
            f"{number} {ware.title}",
            value=_price(world, player, ware),
            faint=not can_take(world, player, ware),
        )
        for number, ware in enumerate(purse.wares, 1)
    ]
    if purse.offer == "upgrade":
        return f"Rank {purse.rank}! Choose an upgrade", items
    return f"Supplies: you have ${purse.cash}", items


def _price(world: World, player: Player, ware: Ware) -> str:
    if not ware.price:
        return ""
    return f"${ware.price}" if is_wanted(world, player, ware) else "full"
