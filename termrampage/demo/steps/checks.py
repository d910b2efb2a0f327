"""The `check` lines of a recording, which stop a replay that has become another game."""

from termrampage.demo.checksums import level_checksum, state_checksum
from termrampage.demo.script import Check, LineError, SourceLine
from termrampage.engine.game import Game

_CURE = 'put "check off" above this line'


class Checker:
    """Follows one game."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._on = True
        self._passed_on = 0  # The line of the last check that held.
        self._checked_level: int | None = None  # How many levels came before it.

    def verify(self, check: Check, line: SourceLine) -> None:
        self._on &= check.subject != "off"
        if not self._on:
            return
        if check.subject == "level":
            self._verify_level(check.checksum)
        elif state_checksum(self._game) != check.checksum:
            raise self._diverged()
        self._passed_on = line.number

    def _verify_level(self, checksum: str) -> None:
        level, finished = self._game.world.level, len(self._game.progress.results)
        # A match checks its level at each new round, and each time that the whole party has died.
        stayed = finished == self._checked_level and not self._game.world.party
        if self._game.progress.outcome or stayed:
            raise self._diverged()  # The recorded player went on to a new level here.
        if level_checksum(level) != checksum:
            raise LineError(
                f"{level.name} is not the level that was recorded: its map or monsters differ.\n"
                f"Go back to that level or, to play this one anyway, {_CURE}."
            )
        self._checked_level = finished

    def _diverged(self) -> LineError:
        since = f"since line {self._passed_on}" if self._passed_on else "above"
        return LineError(
            f"this is no longer the recorded game: a move {since}, or the set-up, has changed.\n"
            f'If you meant that, {_CURE}. To skip a part, use "camera off" instead of deleting it.'
        )
