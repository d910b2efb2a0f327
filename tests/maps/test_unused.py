"""A file that has no effect is named with its cure, once, and the pack still plays."""

import pytest
from PIL import Image

from termrampage.audio.files import unused_sounds
from termrampage.errors import UserError
from termrampage.maps.load import load_pack
from termrampage.resources import shipped
from tests.support.level_files import EVERYTHING, checked, toml_level, warnings_of, write
from tests.support.sounds import tone, write_wav

ROOM = "##%## #>..X #####"


def make(folder, *names, legend='"%" = "moss"', keys="", manifest=True):
    write(folder, toml_level(ROOM, legend, keys), "one.toml")
    if manifest:
        write(folder, 'version = 1\nlevels = ["one.toml"]', "pack.toml")
    for name in names:
        path = write(folder, toml_level("#>X"), name)
        if path.suffix == ".wav":
            write_wav(path, tone(100, 0.01))
        elif path.suffix == ".png":
            Image.new("1", (1, 1)).save(path)
    return folder


@pytest.mark.parametrize(
    ("name", "cure"),
    [
        ("sounds/pistolFire.m4a", "convert it to WAV, FLAC"),
        ("sounds/pistol-fire.wav", "did you mean pistolFire?"),
        ("sounds/pistolFire (1).wav", "did you mean pistolFire?"),
        ("sounds/xyzzy.wav", "name it for the sound that it replaces"),
        ("sounds/effects/bump.wav", "move its files up"),
        ("art/brick.jpg", "convert it to PNG"),
        ("art/brik.png", "did you mean brick?"),
        ("art/walls/brick.png", "move its files up"),
        ("two.toml", "add it to levels in pack.toml"),
        ("two.toml.txt", "rename it two.toml"),
        ("two.json", "play it by its own name"),
        ("GAMEMAPS.WL6", "play it by its own name"),
    ],
)
def test_a_stray_file_is_named(tmp_path, name, cure):
    (warning,) = load_pack(make(tmp_path, name)).warnings
    assert str(tmp_path / name).startswith(warning.partition(": not ")[0])
    assert cure in warning
    assert warnings_of(checked(tmp_path)) == [warning]


def test_files_that_are_used_and_their_sources_and_notes_get_no_warning(tmp_path):
    used = ("sounds/Bump-2.wav", "sounds/waltz.wav", "art/mural.png", "art/coffin.png")
    others = ("sounds/waltz.aup3", "sounds/credits.txt", "art/mural.xcf", "art/README", "one.toml~")
    make(tmp_path, *used, *others, "old/two.toml", legend='"%" = "mural"', keys='music = "Waltz"')
    assert warnings_of(checked(tmp_path)) == []
    assert load_pack(shipped("levels")).warnings == ()


@pytest.mark.parametrize("name", ["art/brick.png", "sounds/bump.wav"])
@pytest.mark.parametrize("opened", [".", "one.toml"])
def test_art_and_sounds_need_a_manifest(tmp_path, name, opened):
    pack = load_pack(make(tmp_path, name, manifest=False) / opened)
    (warning,) = pack.warnings
    assert "needs a pack.toml beside it" in warning
    assert (pack.pictures, pack.sound_folder) == ({}, None)


@pytest.mark.parametrize(
    ("name", "manifest", "cure"),
    [
        ("art/mural.jpg", True, "convert it to PNG"),
        ("art/mural.png", False, "needs a pack.toml"),
        ("mural.png", True, "mural.png into art/"),
    ],
)
def test_a_picture_that_was_not_read_is_one_error(tmp_path, name, manifest, cure):
    make(tmp_path, name, legend='"%" = "mural"', manifest=manifest)
    with pytest.raises(UserError, match=f"^.*unknown picture 'mural'; .*{cure}.*$"):
        load_pack(tmp_path)
    assert warnings_of(checked(tmp_path)) == []


@pytest.mark.parametrize(("name", "manifest"), [("waltz.m4a", True), ("waltz.wav", False)])
def test_music_that_was_not_read_is_one_warning(tmp_path, name, manifest):
    make(tmp_path, f"sounds/{name}", keys='music = "waltz"', manifest=manifest)
    assert len(warnings_of(checked(tmp_path))) == 1


def test_one_level_of_a_pack_is_not_blamed_for_the_files_of_the_others(tmp_path):
    make(tmp_path, "two.toml", "art/mural.png", "sounds/waltz.wav", "sounds/pistol-fire.wav")
    (warning,) = load_pack(tmp_path / "one.toml").warnings
    assert "pistol-fire.wav" in warning


def test_an_arena_in_a_folder_of_loose_files_is_named(tmp_path):
    write(tmp_path, EVERYTHING)
    (warning,) = load_pack(tmp_path).warnings
    assert "its arena is not used" in warning


def test_a_sound_too_long_for_a_monster_is_named(tmp_path):
    make(tmp_path, legend='"%" = "moss"\n[monsters.zombie]\nalert_sound = "speech"')
    write_wav(tmp_path / "sounds/speech.wav", tone(100, 11, rate=1000), rate=1000)
    (warning,) = warnings_of(checked(tmp_path))
    assert "at most 10 seconds" in warning


def test_the_players_own_sounds_may_replace_a_packs(tmp_path):
    pack = load_pack(make(tmp_path / "pack", "sounds/waltz.wav", keys='music = "waltz"'))
    own = write_wav(tmp_path / "own/waltz.wav", tone(100, 0.01)).parent
    assert unused_sounds(own, pack.sound_names) == []
    assert len(unused_sounds(own)) == 1
    assert unused_sounds(tmp_path / "absent") == []
