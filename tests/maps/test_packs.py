import os
import struct
import wave
import zlib

import pytest
from PIL import Image

from termrampage.errors import UserError
from termrampage.maps.load import campaign, load_pack
from termrampage.render.grids import GLOWING, SOLID
from termrampage.resources import shipped
from tests.support.level_files import RETRO, checked, toml_level, warnings_of, write

MANIFEST = """\
version = 1
name = "Mine"
levels = ["one.toml", "deep/two.toml"]
arena = "pit.toml"
[legend]
"%" = "mural"
[themes.damp]
wall = "moss"
"""
ROOM = "##%## #>..X #####"


@pytest.fixture
def pack(tmp_path):
    folder = tmp_path / "mine"
    write(folder, MANIFEST, "pack.toml")
    write(folder, toml_level(ROOM, '"X" = { switch = true, do = "exit two" }'), "one.toml")
    write(folder, toml_level(ROOM, keys='theme = "Damp"'), "deep/two.toml")
    write(folder, toml_level("### #># ###"), "pit.toml")
    write(folder, "version 1\n[mural]\n12\n21\n", "art/walls.txt")
    (folder / "sounds").mkdir()
    return folder


def test_a_folder_brings_levels_themes_art_and_sounds(pack):
    loaded = load_pack(pack)
    assert (loaded.name, [it.name for it in loaded.levels]) == ("Mine", ["one", "two"])
    assert [it.tile(0, 0).wall for it in loaded.levels] == ["brick", "moss"]
    assert (loaded.arena.name, list(loaded.pictures)) == ("pit", ["mural"])
    assert loaded.sound_folder == pack / "sounds"
    assert {it for it in pack.rglob("*") if it.is_file()} <= set(loaded.files)
    assert warnings_of(checked(pack)) == []


def test_a_level_beside_a_manifest_plays_alone_in_its_style(pack):
    alone = load_pack(pack / "one.toml")
    assert alone.levels == load_pack(pack).levels[:1]
    assert "mural" in alone.pictures


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "P", "L", "LA", "1"])
def test_a_png_of_any_kind_is_a_picture(pack, mode):
    Image.new("RGB", (5, 3), "white").convert(mode).save(pack / "art" / "Chalk.PNG")
    picture = load_pack(pack).pictures["chalk"]
    assert picture.shape == (3, 5, 4)
    assert picture[0, 0].tolist() == [255, 255, 255, SOLID]


def test_a_png_keeps_its_transparency_and_its_greys(pack):
    Image.new("RGBA", (1, 1), (9, 9, 9, 100)).save(pack / "art" / "mist.png")
    Image.new("I;16", (1, 1), 0x8000).save(pack / "art" / "grey.png")
    pictures = load_pack(pack).pictures
    assert (pictures["mist"][0, 0, 3], pictures["grey"][0, 0, 0]) == (0, 128)


def test_each_colour_of_a_palette_keeps_its_own_alpha(pack):
    image = Image.frombytes("P", (4, 1), bytes(range(4)))
    image.putpalette(range(12))
    image.save(pack / "art" / "lamp.png", transparency=bytes([0, 100, 254]))
    assert load_pack(pack).pictures["lamp"][0, :, 3].tolist() == [0, 0, GLOWING, SOLID]


def png(bits, colour_type, row, clear):
    """Return a PNG file of two pixels, in which the samples `clear` are transparent."""
    chunks = (
        b"IHDR" + struct.pack(">2I5B", 2, 1, bits, colour_type, 0, 0, 0),
        b"tRNS" + struct.pack(f">{len(clear)}H", *clear),
        b"IDAT" + zlib.compress(b"\0" + bytes.fromhex(row)),
        b"IEND",
    )
    framed = ((len(it) - 4).to_bytes(4) + it + zlib.crc32(it).to_bytes(4) for it in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.parametrize(
    "file",
    [
        (16, 0, "8000 8001", [0x8000]),
        (16, 0, "0000 8001", [0]),
        (8, 0, "80 81", [0x80]),
        *((4, 0, f"{level:x}{level ^ 1:x}", [level]) for level in range(16)),
        (2, 0, "60", [1]),
        (2, 0, "90", [2]),
        (1, 0, "80", [1]),
        (8, 2, "801020 811020", [0x80, 0x10, 0x20]),
        (16, 2, "800110022003 010002000300", [0x8001, 0x1002, 0x2003]),
    ],
)
def test_a_transparent_colour_is_clear_at_any_depth(pack, file):
    (pack / "art" / "ghost.png").write_bytes(png(*file))
    assert load_pack(pack).pictures["ghost"][0, :, 3].tolist() == [0, SOLID]


def test_a_manifest_names_its_files_in_any_letter_case(pack):
    levels = load_pack(pack).levels
    write(pack, MANIFEST.replace("deep/two.toml", "Deep/TWO.toml"), "pack.toml")
    assert (load_pack(pack).levels, load_pack(pack).warnings) == (levels, ())


def test_each_bad_picture_is_named(pack):
    write(pack, "not a picture", "art/broken.png")
    Image.new("1", (257, 1)).save(pack / "art" / "wide.png")
    Image.new("1", (1, 1)).save(pack / "art" / "mural.png")
    broken, twice, wide = checked(pack).all_errors
    assert "broken.png: not a PNG" in broken
    assert "also draws 'mural'" in twice
    assert "wide.png: a picture is at most 256" in wide


@pytest.mark.parametrize("name", ["../outside.toml", "link.toml", "{outside}"])
def test_a_manifest_cannot_name_a_file_outside_its_folder(pack, name):
    outside = write(pack.parent, toml_level(ROOM), "outside.toml")
    (pack / "link.toml").symlink_to(outside)
    write(pack, MANIFEST.replace("one.toml", name.format(outside=outside)), "pack.toml")
    with pytest.raises(UserError, match="not in the pack's folder"):
        load_pack(pack)


@pytest.mark.parametrize("name", ["art/link.png", "sounds/link.wav"])
def test_art_and_sounds_cannot_link_outside(pack, name):
    Image.new("1", (1, 1)).save(pack.parent / "outside.png")
    (pack / name).symlink_to(pack.parent / "outside.png")
    with pytest.raises(UserError, match="leads out of the pack"):
        load_pack(pack)


def test_a_pipe_in_a_pack_is_refused_rather_than_waited_for(pack):
    os.mkfifo(pack / "art" / "pipe.png")
    with pytest.raises(UserError, match=r"pipe\.png: no such file"):
        load_pack(pack)


def test_sounds_are_checked(pack):
    write(pack, toml_level(ROOM, keys='music = "Waltz"'), "deep/two.toml")
    (warning,) = warnings_of(checked(pack))
    assert "no sound is named 'Waltz'" in warning
    with wave.open(str(pack / "sounds" / "waltz.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(range(200)) * 20)
    assert (draft := checked(pack)).all_errors + warnings_of(draft) == []
    write(pack, "not a sound", "sounds/bump.wav")
    (error,) = checked(pack).all_errors
    assert "bump.wav" in error


def test_a_missing_level_gets_a_suggestion(pack):
    (pack / "one.toml").rename(pack / "One1.toml")
    with pytest.raises(UserError, match=r"did you mean One1\.toml"):
        load_pack(pack)


def test_names_and_links_between_levels_are_checked(pack):
    write(pack, toml_level(ROOM, keys='name = "one"\nnext = "on"'), "deep/two.toml")
    errors = "\n".join(checked(pack).all_errors)
    assert "another level has this name" in errors
    assert "one.toml:5:5: no level is named 'two'" in errors
    assert "no level is named 'on' (did you mean one?)" in errors


def test_a_secret_level_needs_a_way_in(pack):
    write(pack, toml_level(ROOM), "one.toml")
    write(pack, toml_level(ROOM, keys="secret = true"), "deep/two.toml")
    (warning,) = warnings_of(checked(pack))
    assert warning.endswith("no exit names it")


def test_loose_files_play_in_the_order_of_their_numbers(tmp_path):
    write(tmp_path, RETRO, "map10.json")
    write(tmp_path, toml_level("#>X"), "Map2.toml")
    write(tmp_path, "ignored", "notes.txt")
    assert [it.name for it in load_pack(tmp_path).levels] == ["Map2", "map10"]


def test_what_is_no_level_at_all_says_so(tmp_path):
    with pytest.raises(UserError, match=r"no pack\.toml, GAMEMAPS or level files"):
        load_pack(tmp_path)
    with pytest.raises(UserError, match="No such file"):
        load_pack(tmp_path / "absent.toml")
    with pytest.raises(UserError, match="not a level file"):
        load_pack(write(tmp_path, "\1\0\0", "VSWAP.WL6"))


def test_the_campaign_read_on_demand_is_the_checked_one():
    quick, whole = campaign(), load_pack(shipped("levels"))
    assert (quick.name, quick.levels[:], quick.arena) == (whole.name, whole.levels, whole.arena)
    assert quick.levels[0] is quick.levels[0]
