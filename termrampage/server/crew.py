"""A worker process, as the hub sees it."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Self

from termrampage.server.config import BUSY_PATIENCE, Config
from termrampage.server.messages import Message, Pipe, Setup

COMMAND = (sys.executable, "-P", "-m", "termrampage.server.worker")
STOP_PATIENCE = BUSY_PATIENCE + 10
MOST_UNREAD = 64 * 2**20  # Bytes. A worker that is this far behind has hung.
TICKET_BYTES = 8


class Hand:
    def __init__(
        self, process: asyncio.subprocess.Process, pipe: Pipe, chute: socket.socket
    ) -> None:
        self.process = process
        self.tickets: set[int] = set()
        self._pipe = pipe
        self._chute = chute  # Carries the clients' sockets.
        self._stopping = False

    @classmethod
    async def start(cls, config: Config) -> Self:
        link, far_link = socket.socketpair()
        chute, far_chute = socket.socketpair(type=socket.SOCK_DGRAM)
        chute.setblocking(False)
        with far_link, far_chute:
            ends = far_link.fileno(), far_chute.fileno()
            # In a group of its own, so that Ctrl-C goes to the hub alone.
            process = await asyncio.create_subprocess_exec(
                *COMMAND, *map(str, ends), pass_fds=ends, process_group=0
            )
        pipe = await Pipe.over(link)
        pipe.send(Setup(config))
        return cls(process, pipe, chute)

    def take(self, ticket: int, client: socket.socket) -> None:
        """Pass a connection on, or raise OSError."""
        socket.send_fds(self._chute, [ticket.to_bytes(TICKET_BYTES)], [client.fileno()])
        self.tickets.add(ticket)

    def send(self, message: Message) -> None:
        if self._pipe.writer.transport.get_write_buffer_size() > MOST_UNREAD:
            self._kill()
        elif not self._stopping:
            self._pipe.send(message)

    async def messages(self) -> AsyncIterator[Setup | Message]:
        """Yield what the worker says, until it has exited."""
        with self._chute:
            async for message in self._pipe.messages():
                yield message
        self._pipe.writer.close()
        await self.process.wait()

    def stop(self) -> None:
        """End the worker's input. It takes that as the sign to save, so a dead hub gives it too."""
        self._stopping = True
        with suppress(OSError):
            self._pipe.writer.write_eof()
        asyncio.get_running_loop().call_later(STOP_PATIENCE, self._kill)

    def _kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
