import os
from functools import partial
from itertools import count

from termrampage.app.reloading import ReloadingSession
from termrampage.app.storage.store import Store
from termrampage.engine.content.items import WEAPONS
from termrampage.engine.game import Game
from termrampage.maps.load import load_pack
from tests.support.driver import Driver
from tests.support.worlds import level

SECONDS = count(1_000_000)


def write(path, row):
    path.write_text(f'version = 1\nmap = """\n########\n{row}\n########\n"""\n')
    os.utime(path, (next(SECONDS),) * 2)  # A file system may give two quick writes one time.


def test_saving_a_level_reloads_it_in_place_and_a_mistake_only_shows(tmp_path):
    path = tmp_path / "mine.toml"
    write(path, "#>.....#")
    load = partial(load_pack, path)
    driver = Driver(load(), level=0, make=partial(ReloadingSession, load=load))
    driver.press("up", "down")
    driver.wait(1)
    x = driver.game.world.players[0].x

    write(path, "#>....z# ")
    driver.wait(1)
    assert (driver.game.world.players[0].x, len(driver.game.world.monsters)) == (x, 1)

    write(path, "#>..§..#")
    driver.wait(5)
    assert "mine.toml:4" in driver.text
    driver.press("down")
    assert driver.game.world.players[0].x < x

    path.unlink()
    driver.wait(1)
    write(path, "#>.....#")
    driver.wait(1)
    assert ("mine.toml" in driver.text, driver.game.world.monsters) == (False, [])


def test_enter_on_the_title_continues_a_level_only_until_it_is_redrawn(tmp_path):
    path, store = tmp_path / "mine.toml", Store.in_memory()
    started = []
    for row in ("#>.....#", "#>.....#", "#>...+.#"):
        write(path, row)
        driver = Driver(load_pack(path), store)
        assert ("Enter starts mine" in driver.text) != ("mine (campaign" in driver.text)
        driver.press("enter")
        started.append(driver.game.world.players[0].x == 1.5)
        driver.press("up")
        driver.session.close()
    assert started == [True, False, True]


def test_a_level_that_cannot_be_finished_says_so_and_a_saved_one_names_its_flaw(tmp_path):
    path = tmp_path / "mine.toml"
    write(path, "#>.....#")
    load = partial(load_pack, path)
    driver = Driver(load(), level=0, make=partial(ReloadingSession, load=load))
    assert "no exit" in driver.text
    write(path, "#>.X.+.# ")
    driver.wait(1)
    assert "row 2, column 6: out of reach" in driver.text
    assert (
        "out of reach"
        not in Driver(load(), level=0, make=partial(ReloadingSession, load=load)).text
    )


def test_saving_a_level_in_a_deathmatch_starts_a_new_round_in_it(tmp_path):
    path = tmp_path / "mine.toml"
    write(path, "#>.....#")
    load = partial(load_pack, path)
    driver = Driver(path, level=0, mode="deathmatch", make=partial(ReloadingSession, load=load))
    player = driver.game.world.players[0]
    player.frags, player.safe_until = 7, 9999
    write(path, "#>...### ")
    driver.wait(0.4)
    world = driver.game.world
    assert world.level == load().levels[0]
    assert (world.players[0].frags, world.players[0].safe_until < 9999) == (0, True)


def test_a_new_edition_brings_its_weapons_and_leaves_refits_but_no_old_wound():
    pistol, shotgun = WEAPONS["pistol"], WEAPONS["shotgun"]
    game = Game.start([level("#### #@.# ####", weapon_kinds={"bow": pistol, "sling": pistol})])
    player = game.world.players[0]
    player.arsenal.acquire("sling")
    player.arsenal.refit("pistol", shotgun)
    game.world.time = 1000
    player.hurt(game.world, 10, player)
    game.revise([level("#### #@.# ####", weapon_kinds={"bow": shotgun})])
    arsenal = player.arsenal
    assert (arsenal.kind_of("bow"), arsenal.owned) == (shotgun, ["pistol"])
    assert (arsenal.kind.rays, player.wound) == (shotgun.rays, None)


def test_an_open_shop_takes_a_new_editions_wares(tmp_path):
    def save(name):
        tables = f'[pickups.{name}]\nlike = "food"\n[wares.snack]\ntitle = "A {name}"\n'
        text = "version = 1\n[[levels]]\nno_exit = true\nmap = '#>........#'\n"
        (tmp_path / "pack.toml").write_text(f'{text}{tables}price = 10\npickup = "{name}"')
        os.utime(tmp_path / "pack.toml", (next(SECONDS),) * 2)

    save("pie")
    load = partial(load_pack, tmp_path)
    driver = Driver(tmp_path, level=0, mode="waves", make=partial(ReloadingSession, load=load))
    arena = driver.game.world.arena
    arena.wave, arena.stage, arena.due = 1, "looting", 0
    driver.wait(0.4)
    assert driver.shows("A pie")
    save("tart")
    driver.wait(0.4)
    assert driver.shows("A tart")


def test_an_upgrade_that_is_on_offer_outlasts_a_new_edition():
    game = Game.start([level("#### #@.# ####")], mode="waves")
    purse = game.world.players[0].purse
    purse.experience = purse.experience_needed + 1
    game.tick()
    game.revise([level("##### #@..# #####")])
    game.tick()
    assert (purse.offer, purse.rank, purse.experience) == ("upgrade", 2, 1)
