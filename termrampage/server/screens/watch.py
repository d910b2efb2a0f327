"""The screen for watching a game, drawn for the watcher's own terminal."""

import time

from termrampage.app import theme
from termrampage.app.lettering import centred
from termrampage.app.panel import Panel
from termrampage.app.screens.menu import VALUE_STEPS, navigate
from termrampage.app.state import AppState
from termrampage.app.view import GameView
from termrampage.engine.actors.player import Player
from termrampage.engine.sound import STOP_LOOPS
from termrampage.frame import Frame
from termrampage.match.match import Match
from termrampage.server.messages import Listing
from termrampage.server.rooms.seat import Seat
from termrampage.server.screens.room import RoomScreen
from termrampage.terminal.input.events import Event, Size

QUIET_SECONDS = 0.75  # With no tick for this long, a solo player has paused.


class Watch(RoomScreen):
    def __init__(self, app: AppState, seat: Seat, listing: Listing) -> None:
        super().__init__(app, seat, listing.room)
        self.live, self._ticked_at = False, 0.0
        self._listing = listing
        self._watched = 0

    def subject(self, players: dict[int, Player]) -> Player | None:
        player = players.get(self._watched) or players.get(min(players, default=0))
        self._watched = player.id if player else 0
        return player

    def open_view(self, match: Match, player_id: int) -> GameView:
        return GameView(self.app, match, player_id=player_id)

    def on_tick(self) -> None:
        super().on_tick()
        self.live, self._ticked_at = True, time.monotonic()

    def tick(self, now: float) -> None:
        if self.live and time.monotonic() >= self._ticked_at + QUIET_SECONDS:
            self.live = False
            self.app.sounds.append(STOP_LOOPS)

    def handle(self, event: Event, now: float) -> None:
        action = navigate(self.app, Panel(), event)
        if action == "pause":
            self.app.return_to_title()
        elif action == "chat":
            self.app.notify("Watchers cannot chat")
        elif action == "map" and self.view:
            self.view.showing_map = not self.view.showing_map
        elif action in VALUE_STEPS and self.view:
            ids = sorted({self._watched, *self.view.game.world.players})
            self._watched = ids[(ids.index(self._watched) + VALUE_STEPS[action]) % len(ids)]
        else:
            self.app.act(action)

    def draw(self, size: Size) -> Frame:
        frame = super().draw(size)
        if not self.view:
            return frame
        name = self.view.viewer.player.name or self._listing.players[0]
        keys = "← → others · Esc stops" if self._listing.key else "Esc stops"
        text = f"{'Watching' if self.live else 'Waiting for'} {name} · {keys}"
        return Frame(
            frame.pixels, [*frame.labels, *centred(text, size[1] - 2, size[0], theme.GREEN)[:1]]
        )
