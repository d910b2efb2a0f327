"""How asyncssh is set up, and the places where we go around it."""

import asyncio
import socket
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncssh
from asyncssh import compression
from asyncssh.constants import MSG_IGNORE

from termrampage.server.bucket import Bucket
from termrampage.server.config import WIRE_BURST, WIRE_RATE

ZLIB = "zlib@openssh.com"  # It starts only after the client has logged in.
TERMINAL_VARIABLES = ("COLORTERM", "LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR", "TERM_PROGRAM")
VERSION_WAIT = 1.0


class Deflater(compression.Compressor):
    """asyncssh's own never matches repeated strings, and so does not even halve our stream.

    It is guarding one channel's secrets from another. We allow one channel, which has none.
    """

    def __init__(self) -> None:
        self._stream = zlib.compressobj(level=4)  # Higher costs far more than it saves.

    def compress(self, data: bytes) -> bytes:
        return self._stream.compress(data) + self._stream.flush(zlib.Z_SYNC_FLUSH)


class Connection(asyncssh.SSHServerConnection):
    """Also tells its owner what a channel cannot: all that arrives, and when TCP backs up."""

    on_flood: Callable[[], None]
    on_room: Callable[[], None]
    backed_up = False

    def __init__(self, options: asyncssh.SSHServerConnectionOptions) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._allowance = Bucket(WIRE_RATE, WIRE_BURST)

    def data_received(self, data: bytes, datatype: int | None = None) -> None:
        if self._allowance.take(len(data), time.monotonic()) < len(data):
            self.on_flood()
        else:
            super().data_received(data, datatype)

    def pause_writing(self) -> None:
        super().pause_writing()
        self.backed_up = True

    def resume_writing(self) -> None:
        super().resume_writing()
        self.backed_up = False
        self.on_room()

    def _send_packet(self, pkttype: int, *args: Any, **kwargs: Any) -> None:
        # asyncssh sends an empty packet ahead of each real one. That protects CBC, which we lack.
        if pkttype != MSG_IGNORE:
            super()._send_packet(pkttype, *args, **kwargs)


class Dialects:
    """The options for each kind of client."""

    def __init__(self, host_key: asyncssh.SSHKey, server: Callable[[], asyncssh.SSHServer]) -> None:
        inflater = type(compression.get_decompressor(ZLIB.encode()))
        compression.register_compression_alg(ZLIB.encode(), Deflater, inflater, True, True)
        self._others = asyncssh.SSHServerConnectionOptions(
            config=None,
            server_factory=server,
            server_host_keys=[host_key],
            server_version="termrampage",
            kex_algs="-diffie-hellman-*,rsa*",  # Each would take every player's core for a while.
            encryption_algs="aes*-gcm@openssh.com,aes*-ctr",
            compression_algs=[ZLIB, "none"],
            gss_host=None,
            password_auth=False,
            agent_forwarding=False,
            x11_forwarding=False,
            accept_env=TERMINAL_VARIABLES,
            line_editor=False,
            encoding=None,
            login_timeout=0,  # Ours runs on until a game has begun.
            max_auth_tries=20,  # An agent tries every key that it has.
            keepalive_interval=30,
        )
        # Without -C, OpenSSH prefers no compression but accepts it if there is nothing else.
        # Nor does it prefer GCM, the one cipher that is a single call from Python.
        self._openssh = asyncssh.SSHServerConnectionOptions(
            self._others, compression_algs=[ZLIB], encryption_algs="aes*-gcm@openssh.com"
        )

    async def options_for(self, client: socket.socket) -> asyncssh.SSHServerConnectionOptions:
        """Look at the client's version line, without taking it: some clients cannot inflate."""
        loop, spoke = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(client, spoke.set)
        try:
            with suppress(OSError):  # TimeoutError is one.
                await asyncio.wait_for(spoke.wait(), VERSION_WAIT)
                if client.recv(32, socket.MSG_PEEK).startswith(b"SSH-2.0-OpenSSH"):
                    return self._openssh
        finally:
            loop.remove_reader(client)
        return self._others
