"""Decides who a client is, and what they may ask for. asyncssh refuses all that is not here."""

from __future__ import annotations

from typing import TYPE_CHECKING

import asyncssh

from termrampage.server import endings
from termrampage.server.ssh import Connection

if TYPE_CHECKING:
    from termrampage.server.visit import Visit


class Doorman(asyncssh.SSHServer):
    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        assert isinstance(conn, Connection)
        self._visit: Visit = conn.get_extra_info("visit")
        self._connection = conn
        self._guest_list = self._visit.venue.guest_list
        # A client may offer a key without proving it, so each attempt replaces the one before.
        self._offered: str | None = None
        self._had_session = False

    def connection_lost(self, exc: Exception | None) -> None:
        self._visit.end(endings.DROPPED if self._visit.name else endings.NO_LOGIN)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = key.get_fingerprint()
        address = self._connection.get_extra_info("peername")[0].removeprefix("::ffff:")
        return not self._guest_list or self._guest_list.admits(key, address)

    def kbdint_auth_supported(self) -> bool:
        return not self._guest_list

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """On a public server, someone with no key comes in as a guest, with no questions."""
        self._offered = None
        return not self._guest_list

    def auth_completed(self) -> None:
        self._visit.identify(self._connection.get_extra_info("username"), self._offered)

    def session_requested(self) -> Usher | bool:
        first, self._had_session = not self._had_session, True
        return first and Usher(self._visit)


class Usher(asyncssh.SSHServerSession[bytes]):
    """Passes the events of a connection's one channel on to its visit."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        chan.set_write_buffer_limits(0)
        self._channel = self._visit.channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self._visit.end(endings.DROPPED)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # So that a wrong one can be answered in words.

    def subsystem_requested(self, subsystem: str) -> bool:
        self._visit.end(endings.NO_SUBSYSTEM)
        return False

    def session_started(self) -> None:
        visit, term = self._visit, self._channel.get_terminal_type()
        match self._channel.get_command():
            case None if term is None:
                visit.end(endings.NO_TERMINAL)
            case None if term == "dumb":
                visit.end(endings.NO_CURSOR)
            case None:
                visit.claim("play")
            case "sound" if term is not None:
                visit.end(endings.NOT_A_PIPE)
            case "sound" if not visit.key:
                visit.end(endings.NO_KEY)
            case "sound":
                visit.claim("sound")
            case _:
                visit.end(endings.NO_COMMAND)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._visit.hear(data)

    def eof_received(self) -> bool:
        return True  # A sound line has no input, and plays on.

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._visit.wake()

    def resume_writing(self) -> None:
        self._visit.wake()
