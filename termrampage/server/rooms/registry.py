"""Which rooms there are, who is in each, and which worker is its host. It does no I/O."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from termrampage.engine.content.kinds import SkillName
from termrampage.server.config import MOST_LISTED, MOST_VACANT, VACANT_TIME
from termrampage.server.messages import (
    EndRoom,
    Enter,
    Entered,
    Exited,
    GameUpdate,
    Listing,
    Occupant,
    Packet,
    PlayerInputs,
    RoomKey,
    RoomMessage,
    RoomNotice,
    RoomPlace,
    RoomRoster,
    Said,
    Vacant,
    WatcherCount,
)

ROOM_FULL = "That room is full"
NO_MORE_ROOMS = "The server has no more rooms just now"
GONE = "That game can no longer be watched"


class Peer(Protocol):
    """A worker."""

    def send(self, message: Packet) -> None: ...


class RoomRecord(Struct, eq=False):
    id: int
    key: RoomKey | None  # None for a solo game, whose player is not an occupant.
    host: Peer
    skill: SkillName = "normal"
    place: str = ""
    solo_player: str = ""
    entries: dict[int, "Occupancy"] = field(default_factory=dict)  # By client id.
    replicas: set[Peer] = field(default_factory=set)
    vacant_since: float | None = None

    @property
    def players(self) -> list[str]:
        playing = [it.occupant.name for it in self.entries.values() if it.occupant.playing]
        return playing if self.key else [self.solo_player]

    @property
    def listed(self) -> bool:
        return bool(self.players) and not (self.key and self.key.name)


class Occupancy(Struct):
    occupant: Occupant
    worker: Peer
    ticket: int
    room: RoomRecord


class Registry:
    def __init__(self, most_rooms: int, clock: Callable[[], float]) -> None:
        self._most_rooms, self._clock = most_rooms, clock
        self._rooms: dict[int, RoomRecord] = {}
        self._entries: dict[int, Occupancy] = {}
        self._ids = count(-1, -1)  # A solo game has its player's client id, which is positive.

    def listings(self) -> list[Listing]:
        rooms = sorted((it for it in self._rooms.values() if it.listed), key=lambda it: not it.key)
        return [Listing(it.id, it.key, it.place, it.players) for it in rooms[:MOST_LISTED]]

    def enter(self, occupant: Occupant, worker: Peer, request: Enter) -> None:
        client_id, target = occupant.client_id, request.target
        self.exit(client_id)
        if isinstance(target, RoomKey):
            room = self._room_to_play(target, worker, request.skill)
        else:
            room = found if (found := self._rooms.get(target)) and found.listed else GONE
        if isinstance(room, str):
            worker.send(Exited(client_id, request.ticket, room))
            return
        entry = Occupancy(occupant, worker, request.ticket, room)
        self._entries[client_id] = room.entries[client_id] = entry
        room.vacant_since = None
        self._send_roster(room)
        worker.send(Entered(client_id, request.ticket, room.id))

    def exit(self, client_id: int) -> None:
        if entry := self._entries.pop(client_id, None):
            del entry.room.entries[client_id]
            if not entry.room.players:  # Or a watcher could keep its bots playing for ever.
                self._turn_out(entry.room, "Everyone has left that game")
            self._send_roster(entry.room)

    def set_watchable(self, client_id: int, name: str, worker: Peer, place: str | None) -> None:
        if place is not None:
            solo = RoomRecord(client_id, None, worker, solo_player=name)
            self._rooms.setdefault(client_id, solo).place = place
        elif room := self._rooms.get(client_id):
            self._end(room, f"{name} can no longer be watched")
            worker.send(WatcherCount(client_id, 0))

    def say(self, client_id: int, text: str) -> None:
        if entry := self._entries.get(client_id):
            self._tell(entry.room, entry.occupant.name, text)

    def receive(self, message: RoomMessage) -> None:
        if not (room := self._rooms.get(message.room)):
            return
        match message:
            case GameUpdate():
                for worker in room.replicas:
                    worker.send(message)
            case PlayerInputs():
                room.host.send(message)
            case RoomPlace(_, place):
                room.place = place
            case RoomNotice(_, text):
                self._tell(room, "", text)
            case Vacant() if not room.entries:
                room.vacant_since = self._clock()
                self._end_old_vacant_rooms()
            case EndRoom(_, cause):
                self._end(room, cause)

    def lose_worker(self, worker: Peer) -> None:
        """Its clients have gone. A replica takes over each room that it was the host of."""
        for room in [it for it in self._rooms.values() if it.host is worker]:
            if room.entries:
                room.host = next(iter(room.entries.values())).worker
                self._send_roster(room)
            else:
                self._end(room, "")

    def _room_to_play(self, key: RoomKey, worker: Peer, skill: SkillName) -> RoomRecord | str:
        """Find or open a room, or say why not."""
        self._end_old_vacant_rooms()
        shared = {it.key: it for it in self._rooms.values() if it.key}
        for wanted in _keys_to_try(key, shared):
            room = shared.get(wanted)
            if room and len(room.players) >= key.places:
                continue
            in_use = sum(bool(it.entries) for it in shared.values())
            if in_use >= self._most_rooms and not (room and room.entries):
                return NO_MORE_ROOMS
            room = room or RoomRecord(next(self._ids), wanted, worker, skill)
            return self._rooms.setdefault(room.id, room)
        return ROOM_FULL

    def _end_old_vacant_rooms(self) -> None:
        vacant = [(it.vacant_since, it) for it in self._rooms.values() if it.vacant_since]
        for newer, (since, room) in enumerate(sorted(vacant, key=lambda it: -it[0])):
            if newer >= MOST_VACANT or self._clock() > since + VACANT_TIME:
                self._end(room, "")

    def _end(self, room: RoomRecord, cause: str) -> None:
        del self._rooms[room.id]
        self._turn_out(room, cause)
        for worker in {room.host, *room.replicas}:
            worker.send(RoomRoster(room.id, room.key, room.skill, [], "none", 0))

    def _turn_out(self, room: RoomRecord, cause: str) -> None:
        for client_id, entry in room.entries.items():
            del self._entries[client_id]
            entry.worker.send(Exited(client_id, entry.ticket, cause))
        room.entries.clear()

    def _tell(self, room: RoomRecord, name: str, text: str) -> None:
        for client_id, entry in room.entries.items():
            entry.worker.send(Said(client_id, name, text))

    def _send_roster(self, room: RoomRecord) -> None:
        before, room.replicas = room.replicas, {it.worker for it in room.entries.values()}
        occupants = [it.occupant for it in room.entries.values()]
        if room.key:
            room.replicas.discard(room.host)
            before.discard(room.host)
        roster = RoomRoster(room.id, room.key, room.skill, occupants, "host", len(room.replicas))
        for worker in before | room.replicas:
            worker.send(replace(roster, role="replica" if worker in room.replicas else "none"))
        room.host.send(roster if room.key else WatcherCount(room.id, len(occupants)))


def _keys_to_try(key: RoomKey, shared: dict[RoomKey, RoomRecord]) -> Iterator[RoomKey]:
    """With no name, try the room that was asked for, then those with people, then the rest."""
    if key.name or key.number:
        yield key
    if not key.name:
        yield from (it for it, room in shared.items() if it.game == key.game and room.listed)
        yield from (replace(key, number=number) for number in count(1))
