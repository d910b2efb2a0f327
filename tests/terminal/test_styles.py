import re

import numpy as np
import pytest
from msgspec.structs import replace

from termrampage.color import unpack
from termrampage.frame import SHADE_SHIFT, SUBJECT_SHIFT, Frame, Subject, pixel
from termrampage.terminal.cells.encoder import CellEncoder, preview
from termrampage.terminal.profile import Profile
from tests.support.pictures import PAIRS
from tests.support.scenes import draw, scene

ROOM = """
#####
#...#
#@..D
#..z#
#####
"""
VT100 = Profile("none", "ascii")


@pytest.fixture(scope="module")
def room():
    return Frame(draw(scene(ROOM), 80, 48))


def looks(shown, frame, *subjects):
    """List how the cells look that are wholly of these subjects."""
    halves = np.isin(frame.pixels >> SUBJECT_SHIFT & 255, subjects)
    where = halves[::2] & halves[1::2]
    parts = shown.characters[where], map(bytes, shown.ink[where]), map(bytes, shown.paper[where])
    return list(zip(*parts, strict=True))


@pytest.mark.parametrize("profile", PAIRS, ids=lambda it: f"{it.color}-{it.glyphs}")
@pytest.mark.parametrize("subject", [Subject.MONSTER, Subject.DOOR])
def test_monsters_and_doors_do_not_look_like_walls(room, profile, subject):
    shown = preview(profile, room)
    walls = set(looks(shown, room, Subject.WALL, Subject.DARK_WALL))
    assert np.mean([look not in walls for look in looks(shown, room, subject)]) > 0.4


@pytest.mark.parametrize("color", ["256", "16"])
@pytest.mark.parametrize(("code", "channel"), [(0x6C2430, 0), (0x263C74, 2)])
def test_a_dim_wall_keeps_its_hue(color, code, channel):
    pixels = np.full((2, 1), pixel(code, Subject.DARK_WALL) | 5 << SHADE_SHIFT, np.uint32)
    seen = preview(Profile(color), Frame(pixels)).bitmap()[0, 0].astype(int)
    assert seen.argmax() == channel
    assert seen.max() - seen.min() > 60


def test_256_colours_stay_close_to_the_picture(room):
    seen = preview(Profile("256"), room).bitmap()
    assert np.abs(seen - unpack(room.pixels).astype(int)).mean() < 25


def test_a_vt100_gets_a_line_drawing_in_codes_that_it_knows(room):
    data = CellEncoder(VT100, 80, 24).encode(room)
    assert data.isascii()
    assert set("|_-") <= set(data.decode())
    assert not re.sub(rb"\x1b\[[\d;]*[HBCJK]|\x1b\[(0;[17])?m|[\b -~]", b"", data)
    assert len(data) < 1500


@pytest.mark.parametrize("glyphs", ["half", "cp437", "ascii", "space"])
def test_the_linux_console_gets_no_bright_codes(room, glyphs):
    profile = replace(Profile("16", glyphs), bright_is_bold=True)
    assert not re.search(rb"\[(9|10)\dm", CellEncoder(profile, 80, 24).encode(room))


def test_the_space_style_sends_only_spaces(room):
    assert not "".join(preview(Profile(glyphs="space"), room).lines()).strip()
