"""Who is connected, across all the workers, and what each may ask for. It does no I/O."""

import time

from msgspec import Struct, field

from termrampage.server import reasons
from termrampage.server.config import (
    CHAT_BURST,
    CHAT_LENGTH,
    CHAT_RATE,
    ENTRY_BURST,
    ENTRY_RATE,
    MOST_LISTED,
)
from termrampage.server.messages import (
    Admitted,
    Arrive,
    Depart,
    Directory,
    Disconnect,
    Enter,
    Exit,
    Exited,
    Idle,
    Message,
    Occupant,
    Role,
    RoomKey,
    Said,
    Say,
    SetWatchable,
    SoundCue,
    SoundPaired,
)
from termrampage.server.reasons import CloseReason
from termrampage.server.rooms.registry import Peer, Registry
from termrampage.server.tags import unique
from termrampage.server.token_bucket import TokenBucket
from termrampage.text import printable

TOO_FAST = "Not so fast: wait a moment, and try again"
PARTNERS: dict[Role, Role] = {"play": "sound", "sound": "play"}


class Member(Struct, eq=False):
    arrival: Arrive
    worker: Peer
    name: str
    idle: bool = True
    successor: "Member | None" = None  # Who gets this place, once its holder has saved and left.
    entries: TokenBucket = field(default_factory=lambda: TokenBucket(ENTRY_RATE, ENTRY_BURST))
    lines: TokenBucket = field(default_factory=lambda: TokenBucket(CHAT_RATE, CHAT_BURST))

    @property
    def client_id(self) -> int:
        return self.arrival.client_id

    @property
    def key(self) -> str:
        return self.arrival.key or f"guest {self.client_id}"

    def disconnect(self, reason: CloseReason) -> None:
        self.worker.send(Disconnect(self.client_id, reason))


class Lobby:
    def __init__(self, max_players: int, registry: Registry) -> None:
        self._max_players, self._registry = max_players, registry
        self._members: dict[int, Member] = {}
        self._by_key: dict[Role, dict[str, Member]] = {"play": {}, "sound": {}, "replay": {}}

    def has_member(self, client_id: int) -> bool:
        return client_id in self._members

    def directory(self) -> Directory:
        names = [it.name for it in self._by_key["play"].values()]
        return Directory(len(names), names[:MOST_LISTED], self._registry.listings())

    def receive(self, message: Message, worker: Peer) -> None:
        member = self._members.get(message.client_id)
        match message:
            case Arrive():
                self._admit(Member(message, worker, message.name))
            case Depart(client_id):
                self.leave(client_id)
            case Idle(_, idle) if member:
                member.idle = idle
            case SoundCue(_, cue) if member and (listener := self._by_key["sound"].get(member.key)):
                listener.worker.send(SoundCue(listener.client_id, cue))
            case SetWatchable(client_id, place) if member:
                self._registry.set_watchable(client_id, member.name, worker, place)
            case Enter(client_id, ticket, target) if member:
                if member.entries.take_one(time.monotonic()):
                    playing = isinstance(target, RoomKey)
                    occupant = Occupant(client_id, member.name, member.arrival.key, playing)
                    self._registry.enter(occupant, worker, message)
                else:
                    worker.send(Exited(client_id, ticket, TOO_FAST))
            case Exit(client_id):
                self._registry.exit(client_id)
            case Say(client_id, text) if member:
                if member.lines.take_one(time.monotonic()):
                    self._registry.say(client_id, " ".join(printable(text[:CHAT_LENGTH]).split()))
                else:
                    worker.send(Said(client_id, "", TOO_FAST))

    def leave(self, client_id: int) -> None:
        for waiting_on in self._members.values():
            if waiting_on.successor and waiting_on.successor.client_id == client_id:
                waiting_on.successor = None
        if member := self._members.pop(client_id, None):
            del self._by_key[member.arrival.role][member.key]
            self._registry.exit(client_id)
            self._registry.set_watchable(client_id, member.name, member.worker, None)
            if partner := self._partner(member):
                partner.worker.send(SoundPaired(partner.client_id, present=False))
            if member.successor:
                self._admit(member.successor)

    def _admit(self, member: Member) -> None:
        by_key = self._by_key[member.arrival.role]
        holder = by_key.get(member.key)
        if holder and holder.successor and holder.successor.key != member.key:  # It is giving way.
            member.disconnect(reasons.FULL)
        elif holder:
            # The newer one wins: the older is most often a connection that died unnoticed.
            (holder.successor or holder).disconnect(reasons.REPLACED)
            holder.successor = member
        elif len(by_key) >= self._max_players:
            if holder := self._member_to_displace(member):
                holder.disconnect(reasons.GAVE_WAY)
                holder.successor = member
            else:
                member.disconnect(reasons.FULL)
        else:
            member.name = unique(member.name, {it.name for it in by_key.values()})
            self._members[member.client_id] = by_key[member.key] = member
            member.worker.send(Admitted(member.client_id, member.name))
            if partner := self._partner(member):
                for it in (partner, member):
                    it.worker.send(SoundPaired(it.client_id, present=True))

    def _member_to_displace(self, newcomer: Member) -> Member | None:
        """Choose the lowest in rank, and of those the first to have come."""
        role, rank = newcomer.arrival.role, newcomer.arrival.rank
        members = [it for it in self._by_key[role].values() if not it.successor]
        if role == "play":
            idle = [it for it in members if it.idle]
        else:  # A sound channel is idle while it has no game, and gives way to any that has one.
            idle = [it for it in members if not self._partner(it)]
        has_game = newcomer.key in self._by_key["play"]
        lower = (it for it in idle if has_game or it.arrival.rank < rank)
        return min(lower, key=lambda it: it.arrival.rank, default=None)

    def _partner(self, member: Member) -> Member | None:
        role = PARTNERS.get(member.arrival.role)
        return self._by_key[role].get(member.key) if role else None
