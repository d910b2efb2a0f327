"""Writes Wolfenstein 3D map files from drawings, so that tests need none of that game's data."""

import struct
from itertools import groupby

TAG = 0xABCD
FLOOR = 108
# Each character's tile and object.
MARKS = {
    "#": (1, 0),
    ".": (FLOOR, 0),
    ">": (FLOOR, 20),
    "|": (90, 0),
    "-": (91, 0),
    "G": (92, 0),
    "k": (FLOOR, 43),
    "E": (21, 0),
    "s": (107, 0),
    "P": (12, 98),
    "g": (FLOOR, 108),
    "$": (FLOOR, 52),
}


def wolf_level(drawing, name="Map", **marks):
    """Return a level for `pack_files`. `marks` adds letters, each with a tile and an object."""
    rows = drawing.split()
    tiles, objects = zip(*((MARKS | marks)[mark] for mark in "".join(rows)), strict=True)
    return name, len(rows[0]), list(tiles), list(objects)


def rlew(words, tag=TAG):
    packed = [2 * len(words) & 0xFFFF]
    for word, run in groupby(words):
        count = len(list(run))
        packed += [tag, count, word] if count > 3 or word == tag else [word] * count
    return packed


def carmack(words):
    """Compress greedily, with near and far copies, some of which overlap their own output."""
    data, at, last_seen = bytearray(struct.pack("<H", 2 * len(words))), 0, {}
    while at < len(words):
        pair, count = tuple(words[at : at + 2]), 0
        source, last_seen[pair] = last_seen.get(pair), at
        if source is not None:
            limit = min(255, len(words) - at)
            while count < limit and words[source + count] == words[at + count]:
                count += 1
        if count > 1 and at - source < 256:
            data += bytes([count, 0xA7, at - source])
        elif count > 1:
            data += struct.pack("<BBH", count, 0xA8, source)
        elif words[at] >> 8 in (0xA7, 0xA8):
            data += bytes([0, words[at] >> 8, words[at] & 255])
        else:
            data += struct.pack("<H", words[at])
        at += max(count, 1)
    return bytes(data)


def pack_files(levels, tag=TAG, compress=True, unused=0, slots=100):
    """Return MAPHEAD and GAMEMAPS for levels by slot."""
    maps, offsets = bytearray(b"TED5v1.0"), [unused] * slots
    for slot, (name, width, tiles, objects) in levels.items():
        starts, sizes = [], []
        for plane in (tiles, objects, [0] * len(tiles)):
            words = rlew(plane, tag)
            data = carmack(words) if compress else struct.pack(f"<{len(words)}H", *words)
            starts.append(len(maps))
            sizes.append(len(data))
            maps += data
        offsets[slot] = len(maps)
        shape = width, len(tiles) // width, name.encode("cp437")
        maps += struct.pack("<3I3H2H16s", *starts, *sizes, *shape) + b"!ID!"
    return struct.pack(f"<H{slots}i", tag, *offsets), bytes(maps)


def write_game(folder, levels, head="MAPHEAD.WL6", maps="GAMEMAPS.WL6", **options):
    for name, data in zip((head, maps), pack_files(levels, **options), strict=True):
        (folder / name).write_bytes(data)
    return folder / maps
