"""Saves and scores follow their pack, and no other."""

import shutil
from functools import partial

import pytest

from termrampage.app.reloading import ReloadingSession
from termrampage.app.storage.records import Score
from termrampage.engine.game import Game
from termrampage.engine.input import Input
from termrampage.maps.load import load_pack
from tests.support import worlds
from tests.support.disk import Disk, clear

LEVELS = {"One": "#>.X", "Two": "#>..X", "Three": "#>...X"}
OTHERS = {"Red": "#>+X", "Green": "#>.+X"}


def level_text(row, name=None):
    title, wall = f'name = "{name}"\n' if name else "", "#" * len(row)
    return f'{title}map = """\n{wall}\n{row}\n{wall}\n"""\n'


def write_pack(folder, levels, named=True):
    folder.mkdir(exist_ok=True)
    tables = [f"[[levels]]\n{level_text(row, named and name)}" for name, row in levels.items()]
    (folder / "pack.toml").write_text("version = 1\n" + "".join(tables))
    return folder


@pytest.fixture
def disk():
    return Disk()


@pytest.fixture
def pack(tmp_path, disk):
    """A pack with a score, and a game in its second level."""
    folder = write_pack(tmp_path / "pack", LEVELS)
    app = clear(disk.start(folder, "New game")).app
    app.store.add_score(app.library.key, "campaign", Score(7, "you", "easy", "", 0))
    return folder


def found(disk, path):
    app = disk.start(path).app
    saves, scores = app.store.saves(app.library.key), app.store.scores(app.library.key, "campaign")
    return [it.place for it in saves] + [it.points for it in scores]


def test_they_follow_a_pack_that_is_spelt_differently_moved_or_copied(disk, pack, tmp_path):
    (tmp_path / "link").symlink_to(pack)
    for path in (pack / "pack.toml", tmp_path / "link", shutil.copytree(pack, tmp_path / "copy")):
        assert found(disk, path) == ["Two", 7]
    moved = write_pack(pack.rename(tmp_path / "moved"), LEVELS | {"Four": "#>....X"})
    assert found(disk, moved / "pack.toml") == found(disk, moved) == ["Two", 7]


def test_they_follow_a_pack_whose_levels_are_all_redrawn(disk, pack):
    write_pack(pack, {name: row.replace(">", ">s") for name, row in LEVELS.items()})
    assert found(disk, pack) == ["Two", 7]


@pytest.mark.parametrize("moved_is_opened_first", [True, False])
def test_another_pack_in_the_same_place_has_none(disk, pack, tmp_path, moved_is_opened_first):
    moved = pack.rename(tmp_path / "moved")
    write_pack(pack, OTHERS)
    if moved_is_opened_first:
        assert found(disk, moved) == ["Two", 7]
    assert found(disk, pack) == []
    clear(disk.start(pack, "New game"))
    assert (found(disk, moved), found(disk, pack)) == (["Two", 7], ["Green"])


@pytest.mark.parametrize(
    ("row", "scores"),
    [("#>.z.+.z..X", [7]), ("###>.z.+.zX", [7]), ("#.>z.+.zX", [7]), ("#z+..z>..+X", [])],
    ids=["exit moved", "shifted", "start moved", "another"],
)
def test_an_unnamed_level_keeps_its_scores_from_another_in_its_place(disk, tmp_path, row, scores):
    path, first = tmp_path / "level.toml", "#>.z.+.zX"
    path.write_text("version = 1\n" + level_text(first))
    app = disk.start(path).app
    app.store.add_score(app.library.key, "campaign", Score(7, "you", "easy", "", 0))
    for each, expected in (row, scores), (first, [7]):
        path.write_text("version = 1\n" + level_text(each))
        assert found(disk, path) == expected


@pytest.mark.parametrize("put", [shutil.move, shutil.copytree])
def test_what_the_first_release_stored_for_a_place_is_found_there_late(disk, pack, tmp_path, put):
    del disk.documents["packs.json"]  # That release had no list of packs.
    elsewhere = pack.rename(tmp_path / "elsewhere")
    assert found(disk, elsewhere) == []
    assert found(disk, put(elsewhere, pack)) == ["Two", 7]


def test_an_unnamed_level_that_is_redrawn_leaves_its_game_whole(disk, tmp_path):
    path = tmp_path / "level.toml"
    for row in "#>...X", "#>+.+.+X":
        path.write_text("version = 1\n" + level_text(row))
        driver = disk.start(path, "New game")
        driver.session.close()
    saves = disk.start(path).app.saves()
    assert [it.progress.world.level.width for it in saves] == [8, 6]


def test_a_copy_that_is_edited_is_a_new_pack(disk, pack, tmp_path):
    copy = shutil.copytree(pack, tmp_path / "copy")
    assert found(disk, copy) == ["Two", 7]
    assert found(disk, write_pack(copy, LEVELS | OTHERS)) == []
    assert found(disk, pack) == ["Two", 7]


def test_a_pack_that_borrows_one_level_of_a_deleted_pack_has_none(disk, pack, tmp_path):
    shutil.rmtree(pack)
    assert found(disk, write_pack(tmp_path / "new", {"One": LEVELS["One"]} | OTHERS)) == []


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("edition", [OTHERS | LEVELS, {"Two": "#>..X", "Three": "#>...X"}])
def test_a_game_goes_on_by_level_when_others_come_or_go(disk, tmp_path, named, edition):
    pack = write_pack(tmp_path / "pack", LEVELS, named)
    clear(disk.start(pack, "New game"))
    seat = disk.start(write_pack(pack, edition, named))
    seat.press("enter")
    assert clear(seat).game.world.level.width == len(LEVELS["Three"])


@pytest.mark.parametrize(("cleared", "following"), [(0, "Two"), (1, "Three")])
def test_no_level_is_skipped_when_the_saved_one_is_removed(disk, tmp_path, cleared, following):
    pack = write_pack(tmp_path / "pack", LEVELS)
    clear(disk.start(pack, "New game"), cleared).session.close()
    write_pack(pack, dict(it for number, it in enumerate(LEVELS.items()) if number != cleared))
    disk.start(pack, "Continue").session.close()
    assert clear(disk.start(pack, "Continue")).game.progress.place == following


def test_another_pack_that_takes_the_place_of_one_in_play_leaves_its_save(disk, pack, tmp_path):
    reloading = partial(ReloadingSession, load=partial(load_pack, pack))
    driver = disk.start(pack, "Continue", make=reloading)
    driver.press("p")
    moved = pack.rename(tmp_path / "moved")
    write_pack(pack, OTHERS)
    driver.press("p", "left")
    driver.session.close()
    assert (found(disk, moved), found(disk, pack)) == (["Two", 7], ["Green"])


def finish(game):
    """Walk out of the level in play, and return the name of the next."""
    cleared = len(game.progress.results)
    while len(game.progress.results) == cleared:
        game.tick(Input(forward=1))
    return game.progress.outcome or game.world.level.name


def corridor(name, length, **fields):
    return worlds.level(f"@{'.' * length}X", name=name, **fields)


@pytest.mark.parametrize(("now_next", "following"), [("Den", "Den"), ("", "Two")])
def test_a_saved_exit_to_a_level_that_is_renamed_is_no_victory(now_next, following):
    two = corridor("Two", 1)
    saved = Game.start([corridor("One", 0, next="Hid"), two, corridor("Hid", 2)]).progress
    game = Game.resume([corridor("One", 0, next=now_next), two, corridor("Den", 2)], saved)
    assert finish(game) == following


@pytest.mark.parametrize("start", [0, 2], ids=["by the secret level", "started there"])
def test_the_level_after_a_removed_one_is_played(start):
    levels = [corridor("One", 0, next="Hid"), corridor("Hid", 1, secret=True)]
    levels += [corridor("Two", 2), corridor("Three", 3)]
    game = Game.start(levels, start)
    while game.world.level.name != "Two":
        finish(game)
    for _ in range(3):
        game = Game.resume([*levels[:2], levels[3]], game.progress)
    assert finish(game) == "Three"


def test_a_name_that_the_first_release_stored_with_a_question_mark_is_still_found():
    def levels(name):
        return [worlds.level("@X", next=name), worlds.level("@.X"), worlds.level("@X", name=name)]

    game = Game.resume(levels("a\u200db"), Game.start(levels("a?b")).progress)
    finish(game)
    assert game.progress.index == 2


def test_touching_the_file_during_waves_changes_nothing_and_an_edit_keeps_the_wave(disk, tmp_path):
    path = tmp_path / "arena.toml"
    path.write_text("version = 1\n" + level_text("#>" + "." * 20 + "#"))
    reloading = partial(ReloadingSession, load=partial(load_pack, path))
    seat = disk.start(path, "New game", mode="waves", make=reloading)
    world = seat.game.world
    world.arena.wave, world.players[0].purse.cash, world.tally.score = 2, 55, 900
    seat.hold_until("z", world.living)
    path.write_text(path.read_text() + "\n")
    seat.wait(0.5)
    assert (seat.shows("Reloaded"), seat.game.world is world) == (True, True)

    path.write_text("version = 1\n" + level_text("#>" + "." * 21 + "#"))
    seat.wait(3)
    progress, arena = seat.game.progress, seat.game.world.arena
    assert (progress.world.level.width, arena.stage) == (24, "fighting")
    assert (progress.place, progress.world.players[0].purse.cash, progress.score) == (
        "Wave 3",
        55,
        900,
    )
