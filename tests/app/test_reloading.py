from functools import partial

from termrampage.app.reloading import ReloadingSession
from termrampage.app.storage.store import Store
from termrampage.maps.load import load_pack
from tests.support.seat import Seat


def write(path, row):
    path.write_text(f'version = 1\nmap = """\n########\n{row}\n########\n"""\n')


def test_saving_a_level_reloads_it_in_place_and_a_mistake_only_shows(tmp_path):
    path = tmp_path / "mine.toml"
    write(path, "#>.....#")
    load = partial(load_pack, path)
    seat = Seat(load(), level=0, make=partial(ReloadingSession, load=load))
    seat.press("up")
    seat.wait(1)
    x = seat.game.world.player.x

    write(path, "#>....z# ")
    seat.wait(1)
    assert (seat.game.world.player.x, len(seat.game.world.monsters)) == (x, 1)

    write(path, "#>..§..#")
    seat.wait(5)
    assert "mine.toml:4" in seat.text
    seat.press("up")
    assert seat.game.world.player.x > x

    path.unlink()
    seat.wait(1)
    write(path, "#>.....#")
    seat.wait(1)
    assert ("mine.toml" in seat.text, seat.game.world.monsters) == (False, [])


def test_enter_on_the_title_continues_a_level_only_until_it_is_redrawn(tmp_path):
    path, store = tmp_path / "mine.toml", Store.in_memory()
    started = []
    for row in ("#>.....#", "#>.....#", "#>...+.#"):
        write(path, row)
        seat = Seat(load_pack(path), store)
        assert ("Enter starts mine" in seat.text) != ("mine (campaign" in seat.text)
        seat.press("enter")
        started.append(seat.game.world.player.x == 1.5)
        seat.press("up")
        seat.session.close()
    assert started == [True, False, True]


def test_a_level_that_cannot_be_finished_says_so_and_a_saved_one_names_its_flaw(tmp_path):
    path = tmp_path / "mine.toml"
    write(path, "#>.....#")
    load = partial(load_pack, path)
    seat = Seat(load(), level=0, make=partial(ReloadingSession, load=load))
    assert "no exit" in seat.text
    write(path, "#>.X.+.# ")
    seat.wait(1)
    assert "row 2, column 6: out of reach" in seat.text
    assert (
        "out of reach" not in Seat(load(), level=0, make=partial(ReloadingSession, load=load)).text
    )
