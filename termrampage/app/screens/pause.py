"""The pause menu."""

from collections.abc import Callable
from functools import partial

from termrampage.app.screens.help import Help
from termrampage.app.screens.menu import Menu
from termrampage.app.screens.panel import Item
from termrampage.app.screens.settings import SettingsMenu
from termrampage.app.shell import Shell


class Pause(Menu):
    title = "Paused"

    def __init__(self, shell: Shell, act: Callable[[str], None]) -> None:
        """`act` does one of play's actions."""
        super().__init__(shell)
        self._act = act

    def items(self) -> list[Item]:
        shell = self.shell
        return [
            Item("Resume", self.cancel),
            Item("Quick save", partial(self._act, "quick-save"), shell.key_for("quick-save")),
            Item("Quick load", partial(self._act, "quick-load"), shell.key_for("quick-load")),
            Item("Settings", lambda: shell.push(SettingsMenu(shell))),
            Item("Help", lambda: shell.push(Help(shell))),
            Item("Back to the title", self.return_to_title),
            Item("Quit", lambda: shell.show_only(None)),
        ]
