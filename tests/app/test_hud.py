"""What the screen tells a player: the map, the way on, the others, and feedback."""

import numpy as np
import pytest

from termrampage.app.hud.objective import LOST_AFTER, Objective
from termrampage.color import unpack
from termrampage.engine.input import IDLE
from termrampage.engine.level import DoorSpot, PickupSpot
from termrampage.engine.setup import new_world
from termrampage.frame import SUBJECT_SHIFT, Subject
from termrampage.maps.load import campaign
from termrampage.render.automap import COLORS, FLOOR, draw_automap, whole_level
from termrampage.render.overlay import ON_TARGET, WOUND
from tests.support.driver import Driver
from tests.support.scenes import draw, draw_frame, scene
from tests.support.worlds import level, perceive, tick, world

KEYED = {"G": (DoorSpot, {"lock": "gold"}), "k": (PickupSpot, {"kind": "gold-key"})}
RANGE = "############ #..........# #@......z..# #..........# ############"


def monster_pixels(bitmap):
    return bitmap >> SUBJECT_SHIFT & 255 == Subject.MONSTER


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (160, 48)])
@pytest.mark.parametrize("number", range(10))
def test_the_map_has_the_whole_level_in_view(number, size):
    whole = new_world(campaign().levels[number])
    whole.seen[:] = b"\1" * len(whole.seen)
    texts = [label.text for label in draw_frame(whole, size, mapped=True).labels]
    locks = {door.spot.lock[0] for door in whole.doors if door.spot.lock in ("gold", "silver")}
    assert set(texts) >= {"X", *locks}
    assert set(texts) & set("→↓←↑")


def test_the_map_gives_away_nothing_unseen():
    texts = {it.text for it in draw_frame(new_world(campaign().levels[0]), mapped=True).labels}
    assert not texts & {"X", "G", "g"}


def test_a_corridor_stays_open_on_a_map_with_several_tiles_to_a_pixel():
    maze = world(" ".join(["#" * 200] * 100 + ["@" + "." * 199] + ["#" * 200] * 99))
    maze.seen[:] = b"\1" * len(maze.seen)
    bitmap = np.zeros((44, 64), np.uint32)
    draw_automap(maze, bitmap, whole_level(maze, bitmap.shape))
    assert (bitmap == COLORS[FLOOR]).sum() >= 42


def test_the_way_on_is_the_key_and_then_the_exit():
    vault = world("######## #@..G..X #.###### #.###### #k###### ########", KEYED)
    assert Objective().text(vault, vault.players[0]) == "Fetch the gold key: to your right"
    vault.players[0].keys.append("gold")
    assert Objective().text(vault, vault.players[0]) == "Go to the exit: straight on"


@pytest.mark.parametrize("number", range(10))
def test_every_level_begins_with_something_to_do(number):
    start = new_world(campaign().levels[number])
    assert ":" in Objective().text(start, start.players[0])


def test_only_a_player_who_gets_nowhere_is_told_the_way():
    driver = Driver([level("######## #@.....X ########")] * 2, level=1)
    driver.wait(LOST_AFTER / 60 - 5)
    assert not driver.shows("Go to the exit")
    driver.wait(8)
    assert driver.shows("Go to the exit")


@pytest.mark.parametrize("weapon", ["pistol", "shotgun", "minigun", "launcher"])
def test_neither_the_flash_nor_the_crosshair_hides_a_far_monster(weapon):
    room = scene(RANGE)
    room.players[0].arsenal.weapon, room.players[0].arsenal.firing = weapon, 30
    bare, whole = draw(room), draw(room, overlay=True)
    assert monster_pixels(bare).sum() > 10
    assert (monster_pixels(whole) == monster_pixels(bare)).all()


@pytest.mark.parametrize(("heading", "red"), [(0, True), (20, False)])
def test_the_crosshair_is_red_on_an_enemy(heading, red):
    assert (draw(scene(RANGE, pose=(1.5, 2.5, heading)), overlay=True) == ON_TARGET).any() == red


def test_a_wound_leaves_the_middle_clear_and_its_arrow_bright():
    room = scene(RANGE)
    tick(room, IDLE)
    before = draw(room, overlay=True)
    room.players[0].hurt(room, 1, room.monsters[0])
    perceive(room)
    after = draw(room, overlay=True)
    assert (after[12:34, 20:60] == before[12:34, 20:60]).all()
    assert (after[:12] == WOUND).any()
    assert unpack(after[:, 0])[..., 0].mean() > 150


def test_a_deathmatch_against_bots_has_names_news_and_scores():
    driver = Driver(campaign(), level=0, mode="deathmatch")
    driver.wait(1)
    assert driver.shows("Frags 0/20")
    driver.app.notify("A notice that is long enough to reach the news at the right, in the top row")
    driver.wait(0.1)
    assert "bot 2 joined" in driver.text
    driver.press("tab")
    assert driver.shows("Frags Deaths")
    assert driver.shows("bot 5")
    driver.app.match.game.world.players[0].deaths = 9  # Which settles a tie in frags.
    driver.wait(0.1)
    assert (driver.shows(" 6  you"), driver.shows("#6 of 6")) == (True, True)
    driver.press("[", "p")
    assert (driver.shows("Paused"), driver.shows("Quick save")) == (True, False)
    driver.session.close()
    assert driver.app.store.saves(driver.app.library.key) == []
