"""A worker process: it serves the connections that the hub hands it, and runs their games."""

import asyncio
import gc
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import closing, suppress
from functools import partial

from termrampage.app.library import open_library
from termrampage.audio.bank import Bank
from termrampage.errors import UserError
from termrampage.server import memory, reasons
from termrampage.server.channels.game import GameChannel
from termrampage.server.channels.replay import ReplayChannel
from termrampage.server.channels.sound import SoundChannel
from termrampage.server.config import Config
from termrampage.server.connection import Channel, Connection, WorkerContext
from termrampage.server.database import Database
from termrampage.server.messages import (
    Closed,
    Directory,
    Heartbeat,
    Message,
    Packet,
    Role,
    RoomMessage,
    WorkerSetup,
)
from termrampage.server.rooms.local import LocalRooms
from termrampage.server.scheduler import Scheduler
from termrampage.server.signals import on_stop_signal
from termrampage.server.stream import MessageStream
from termrampage.server.transport import Transport
from termrampage.server.transports.ssh.auth import SshAuth
from termrampage.server.transports.ssh.authorized_keys import AuthorizedKeys
from termrampage.server.transports.ssh.host_key import host_key
from termrampage.server.transports.ssh.protocol import server_options
from termrampage.server.transports.ssh.transport import SshTransport
from termrampage.server.workers import HEARTBEAT_GAP, LONGEST_LABEL
from termrampage.text import printable

CHANNELS: dict[Role, Callable[[Connection], Channel]] = {
    "play": GameChannel,
    "sound": SoundChannel,
    "replay": ReplayChannel,
}


class Worker:
    def __init__(self, config: Config, database: Database, stream: MessageStream) -> None:
        library = open_library(config.levels, config.codes)
        bank = Bank(filter(None, [library.pack.sound_folder]))
        bank.preload()
        keys = AuthorizedKeys(config.authorized_keys) if config.authorized_keys else None
        scheduler, send = Scheduler(), stream.send
        rooms = LocalRooms(library, database, scheduler, send)
        self._context = WorkerContext(
            config, library, bank, database, scheduler, rooms, CHANNELS, send
        )
        options = server_options(host_key(config.host_key), lambda: SshAuth(keys))
        self._transports: dict[str, Callable[[Connection, socket.socket], Transport]] = {
            "ssh": partial(SshTransport, options=options)
        }
        if config.telnet is not None:  # A server without it does not load telnetlib3.
            from termrampage.server.transports.telnet.transport import TelnetTransport

            self._transports["telnet"] = TelnetTransport
        self._connections: dict[int, Connection] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._departures = 0

    async def run(self, messages: AsyncIterator[Packet], fd_socket: socket.socket) -> None:
        """Serve until the hub stops or dies, and then save everyone."""
        loop = asyncio.get_running_loop()
        listening = asyncio.create_task(self._listen(messages))
        on_stop_signal(listening.cancel)
        loop.add_reader(fd_socket, self._accept, fd_socket)
        await asyncio.wait([listening])
        loop.remove_reader(fd_socket)
        for connection in self._connections.values():
            connection.end(reasons.SHUTDOWN)
        await asyncio.gather(self._context.rooms.close(), *self._tasks.values())

    async def _listen(self, messages: AsyncIterator[Packet]) -> None:
        async for message in messages:
            if isinstance(message, RoomMessage):
                self._context.rooms.receive(message)
            elif isinstance(message, Directory):
                self._context.rooms.directory = message
            elif isinstance(message, Message) and message.client_id in self._connections:
                self._connections[message.client_id].receive(message)

    def _accept(self, fd_socket: socket.socket) -> None:
        label, descriptors, *_ = socket.recv_fds(fd_socket, LONGEST_LABEL, 1)
        with suppress(OSError):  # The hub may have gone.
            fd_socket.send(b"\0")  # The receipt.
        number, service = label.decode().split()
        client_id = int(number)
        if not descriptors:
            self._context.send(Closed(client_id, ["refused: too many open files"]))
            return
        client = socket.socket(fileno=descriptors[0])
        client.setblocking(False)
        connection = self._connections[client_id] = Connection(self._context, client_id)
        transport = self._transports[service](connection, client)
        self._tasks[client_id] = asyncio.create_task(self._serve(connection, transport))

    async def _serve(self, connection: Connection, transport: Transport) -> None:
        await connection.run(transport)
        del self._connections[connection.client_id], self._tasks[connection.client_id]
        self._departures += 1
        if self._departures % memory.RELEASE_EVERY == 0 or not self._connections:
            memory.release()


def _send_heartbeats(stream: MessageStream) -> None:
    stream.send(Heartbeat())
    asyncio.get_running_loop().call_later(HEARTBEAT_GAP, _send_heartbeats, stream)


async def main(link: socket.socket, fd_socket: socket.socket) -> None:
    stream = await MessageStream.over(link)
    messages = stream.messages()
    if not isinstance(setup := await anext(messages, None), WorkerSetup):
        return
    with closing(Database(setup.config.database)) as database:
        worker = Worker(setup.config, database, stream)
        gc.freeze()  # Or each full collection would walk all that is loaded, with everyone waiting.
        stream.send(setup)
        _send_heartbeats(stream)
        await worker.run(messages, fd_socket)
    stream.writer.close()
    with suppress(OSError):
        await stream.writer.wait_closed()


if __name__ == "__main__":
    try:
        asyncio.run(main(*(socket.socket(fileno=int(number)) for number in sys.argv[1:])))
    except UserError as error:  # A file has changed since the hub checked it.
        sys.exit(f"termrampage: {printable(str(error))}")
