"""The pause menu."""

from collections.abc import Callable
from functools import partial

from termrampage.app.screens.menu import Menu
from termrampage.app.screens.panel import Item
from termrampage.app.screens.settings import SettingsMenu
from termrampage.app.shell import Shell

SAVES = "Your game is saved as you leave"


class Pause(Menu):
    title = "Paused"

    def __init__(self, shell: Shell, act: Callable[[str], None]) -> None:
        """`act` does one of play's actions."""
        super().__init__(shell)
        self._act = act

    def act(self, action: str) -> None:
        if action in ("quick-save", "quick-load", "help"):
            self._act(action)
        else:
            super().act(action)

    def items(self) -> list[Item]:
        shell = self.shell
        return [
            Item("Resume", self.cancel),
            Item("Quick save", partial(self._act, "quick-save"), shell.key_for("quick-save")),
            Item("Quick load", partial(self._act, "quick-load"), shell.key_for("quick-load")),
            Item("Settings", lambda: shell.push(SettingsMenu(shell))),
            Item("Help", partial(self._act, "help"), shell.key_for("help")),
            Item("Back to the title", self.return_to_title, note=SAVES),
            Item("Quit", lambda: shell.show_only(None), note=SAVES),
        ]
