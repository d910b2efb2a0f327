"""What playing in a room and watching one have in common."""

import time
from abc import abstractmethod
from collections.abc import Iterator
from textwrap import wrap

from termrampage.app import theme
from termrampage.app.lettering import centred, in_a_row
from termrampage.app.screens.results import GameEnd
from termrampage.app.screens.screen import Screen, blank
from termrampage.app.state import AppState
from termrampage.app.view import GameView
from termrampage.engine.actors.player import Player
from termrampage.frame import Frame, Label
from termrampage.match.match import Match
from termrampage.server.messages import RoomKey
from termrampage.server.rooms.seat import Seat
from termrampage.terminal.input.events import Size

CHAT_SECONDS = 10.0
CHAT_ROWS = 4
CHAT_MARGIN = 6  # Rows below the chat, for the captions and the HUD.


class RoomScreen(Screen):
    """The room runs the match. This looks at it through one player's eyes, once there is one."""

    def __init__(self, app: AppState, seat: Seat, target: RoomKey | int) -> None:
        super().__init__(app)
        self.seat = seat
        self.view: GameView | None = None
        self._own_library = app.library
        seat.enter(target, app.launch.skill, self.on_tick)

    @abstractmethod
    def subject(self, players: dict[int, Player]) -> Player | None:
        """Choose whose eyes to look through."""

    @abstractmethod
    def open_view(self, match: Match, player_id: int) -> GameView: ...

    @property
    def music(self) -> str:
        return self.view.music if self.view else "menu"

    def on_tick(self) -> None:
        room = self.seat.room
        match = room and room.match
        player = match and self.subject(match.game.world.players)
        if self.view and not (self.view.match is match and self.view.viewer.player is player):
            self._close_view()
        if room and match and player and not self.view:
            self.app.library = room.library
            self.view = self.open_view(match, player.id)
        if self.view:
            self.view.viewer.listening = self.app.audible or self.app.settings.game.captions

    def end(self, cause: str) -> None:
        """The hub has refused the player, or has ended the room."""
        app, progress = self.app, self.view and self.view.game.progress
        if progress and progress.outcome:
            app.show_only(GameEnd(app, progress))
        else:
            app.return_to_title()
        app.notify(cause)

    def leave(self) -> None:
        self._close_view()
        self.seat.leave()
        self.app.library = self._own_library

    def draw(self, size: Size) -> Frame:
        if not self.view:
            waiting = centred(
                "Waiting for the game · Esc leaves", size[1] // 2, size[0], theme.TEXT
            )
            return Frame(blank(size, self.app.console.geometry), waiting)
        frame = self.view.draw(size)
        if self.seat.chat and time.monotonic() < self.seat.chat[-1].at + CHAT_SECONDS:
            return Frame(frame.pixels, [*frame.labels, *self._chat_labels(size)])
        return frame

    def _chat_labels(self, size: Size) -> Iterator[Label]:
        """Only a speaker's name is green, so nothing that is typed can pass for one."""
        columns, rows = size
        lines = []
        for name, text, at in self.seat.chat:
            if time.monotonic() < at + CHAT_SECONDS:
                speaker = f" {name}: " if name else " "
                for part in wrap(text, columns - len(speaker) - 1):
                    ink = theme.TEXT if name else theme.YELLOW
                    lines.append([(speaker, theme.GREEN), (f"{part} ", ink)])
                    speaker = " " * len(speaker)
        lines = lines[-CHAT_ROWS:]
        for row, spans in enumerate(lines, rows - CHAT_MARGIN - len(lines)):
            yield from in_a_row(spans, row, 0)

    def _close_view(self) -> None:
        if self.view:
            self.view.close()
            self.view = None
