"""The JSON wrapping of saves and scores: a version, and a checksum that exposes damage."""

import zlib
from typing import TypeVar

import msgspec

T = TypeVar("T")
VERSION = 1


class UnreadableError(Exception):
    """Its message completes the sentence "The file ..."."""


class _Versioned(msgspec.Struct):
    version: int


class _Envelope(_Versioned):
    crc32: int  # Of the contents, without white space.
    contents: msgspec.Raw


def seal(contents: object) -> bytes:
    data = msgspec.json.encode(contents)
    return msgspec.json.encode(_Envelope(VERSION, _checksum(data), msgspec.Raw(data))) + b"\n"


def unseal(data: bytes, kind: type[T]) -> T:
    try:
        text = data.decode("utf-8-sig")
        if msgspec.json.decode(text, type=_Versioned).version > VERSION:
            raise UnreadableError("is from a newer termrampage")
        envelope = msgspec.json.decode(text, type=_Envelope)
        if envelope.crc32 == _checksum(bytes(envelope.contents)):
            return msgspec.json.decode(envelope.contents, type=kind)
    except (ValueError, RecursionError):
        pass
    raise UnreadableError("is damaged")


def _checksum(json: bytes) -> int:
    return zlib.crc32(msgspec.json.format(json, indent=-1))
