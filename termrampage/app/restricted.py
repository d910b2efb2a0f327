"""Play for a stranger, who comes by way of sshd or a BBS."""

from termrampage.app.session import Session


class RestrictedSession(Session):
    """Ignores Ctrl-Z, which would hand the player whatever started the game."""

    def step(self, data: bytes, now: float) -> bytes:
        output = super().step(data, now)
        if self.console.interrupt == "ctrl-z":
            self.console.interrupt = None
        return output
