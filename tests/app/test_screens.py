import random

import numpy as np
import pytest

from termrampage.app import theme
from termrampage.app.choices import CHOICES
from termrampage.app.hud.status import health_ink
from termrampage.app.screens.attract import Attract
from termrampage.app.screens.results import GameEnd
from termrampage.app.screens.settings import NOTES
from termrampage.app.screens.title import SKILLS
from termrampage.engine.game import Game
from termrampage.engine.level import MonsterSpot
from termrampage.engine.sound import STOP_LOOPS, SoundEvent
from termrampage.frame import SUBJECT_SHIFT, Subject
from tests.support.driver import KEYS, Driver
from tests.support.worlds import level

HALL = level("######## #@.....X ########", name="Hall", briefing="Mind the step.", par=60)
CELLAR = level("##### #@s.X #####", name="Cellar", briefing="It is damp.")
HAUNTED = level("####### #.....# #@....# #....z# #######")


def test_from_the_title_through_the_tally_to_victory_and_the_scores():
    driver = Driver([HALL, CELLAR])
    assert (driver.sounds.cue.music, "New game" in driver.text) == ("menu", True)
    driver.press("enter")
    assert (driver.sounds.cue.music, "Mind the step." in driver.text) == ("gameplay", True)
    driver.hold_until("up", lambda: driver.shows("Hall cleared"))
    for words in ("Kills", "Secrets", "(par 1:00)", "Next: Cellar", "It is damp."):
        assert words in driver.text
    driver.wait(1)
    driver.choose("Onward")
    driver.hold_until("w", lambda: driver.shows("Victory!"))
    score = driver.app.store.scores("termrampage", "campaign")[0].points
    driver.wait(1)
    driver.choose("High scores")
    assert (driver.sounds.cue.music, f"{score:,}" in driver.text, score > 500) == (
        "victory",
        True,
        True,
    )
    driver.press("esc")
    driver.choose("Back to the title")
    assert "Continue" not in driver.text
    driver.choose("Quit")
    assert driver.session.finished


def test_a_small_window_gets_the_whole_briefing_and_keeps_most_of_its_picture():
    driver = Driver(None, size=(40, 12))
    driver.choose("New game")
    lines = {}
    for _ in range(16):
        labels = driver.session.frame.labels
        assert len({it.row for it in labels}) <= 4  # With the lesson and the status line.
        lines |= {it.text.strip(): None for it in labels if it.row == 1}
        driver.wait(0.5)
    first = driver.game.world.level
    assert " ".join(lines) == f"{first.name} {first.briefing}"


def test_the_briefing_gives_way_to_the_map():
    driver = Driver(None)
    driver.choose("New game")
    assert "funeral" in driver.text
    driver.press("tab")
    assert ("funeral" in driver.text, "you, facing" in driver.text) == (False, True)


def test_going_straight_to_a_level_skips_its_briefing():
    text = Driver([HALL, CELLAR], level=1).text
    assert ("damp" in text, "♥ 100" in text, "Pistol" in text) == (False, True, True)


@pytest.mark.parametrize("key", ["esc", "p", "P"])
def test_pausing_stops_the_world_and_its_loops(key):
    driver = Driver([HALL], level=0)
    driver.press("up", key)
    time = driver.game.world.time
    driver.wait(2)
    assert ("Paused" in driver.text, driver.game.world.time) == (True, time)
    assert driver.sounds.events[-2:] == [SoundEvent("playerWalk", 0), STOP_LOOPS]
    driver.press(key)
    assert driver.game.world.time > time


def test_standing_still_sends_nothing_and_wakes_seldom():
    driver = Driver([HALL], level=0)
    assert driver.wait(5) == b""
    assert driver.session.wake_at - driver.now > 0.15


def test_a_monster_on_its_way_keeps_the_loop_awake_even_unseen():
    driver = Driver([level("z.......@.")], level=0)
    driver.wait(1)
    assert driver.wait(1) == b""
    assert driver.session.wake_at - driver.now < 0.06


def test_the_world_keeps_its_speed_and_drops_a_long_stall():
    driver = Driver([HALL], level=0)
    before = driver.game.world.time
    driver.wait(3)
    assert driver.game.world.time - before == 180
    driver.session.step(b"", driver.now + 1000)
    assert driver.game.world.time - before < 240


def test_a_small_window_pauses_with_a_message_and_recovers():
    driver = Driver([HALL], level=0)
    for size in ((1, 1), (3, 50), (200, 1), (30, 8)):
        driver.session.resize(size)
        driver.wait(0.2)
    assert "too small" in driver.text
    driver.session.resize((100, 30))
    driver.wait(0.2)
    assert "Paused" in driver.text


@pytest.mark.parametrize(
    ("health", "ink"), [(31, theme.GREEN), (30, theme.YELLOW), (11, theme.YELLOW), (10, theme.RED)]
)
def test_health_is_yellow_from_30_and_red_from_10(health, ink):
    assert health_ink(health) == ink


def test_the_hud_follows_the_weapon():
    driver = Driver([CELLAR], level=0)
    driver.hold_until("up", lambda: "Shotgun 10" in driver.text)
    driver.press("x")
    assert "Pistol" in driver.text
    driver.press("2", "space")
    assert "Shotgun 9" in driver.text


def test_a_boss_brings_its_bar_and_its_music():
    driver = Driver([level("@......B", {"B": (MonsterSpot, {"kind": "bloat"})})], level=0)
    driver.wait(0.3)
    assert ("King Bloat ■■■" in driver.text, driver.sounds.cue.music) == (True, "boss")


def test_the_map_shows_only_what_was_seen():
    def mapped(drawing):
        driver = Driver([level(drawing)], level=0)
        driver.wait(1)
        driver.press("tab")
        return np.count_nonzero(driver.session.frame.pixels >> SUBJECT_SHIFT == Subject.FLOOR)

    assert mapped("@...P....") == mapped("@...#####") < mapped("@........")


def test_mute_and_volume_act_at_once_and_are_saved():
    driver = Driver([HALL], level=0)
    driver.press("-", "m")
    assert (driver.sounds.cue.volumes.muted, driver.sounds.cue.volumes.master) == (True, 0.7)
    assert ("♪ off" in driver.text, driver.app.store.settings().sound) == (
        True,
        driver.sounds.cue.volumes,
    )
    driver.press("\x1b[<0;77;24M")
    assert not driver.app.store.settings().sound.muted
    assert not driver.game.world.players[0].arsenal.firing


def test_captions_give_a_direction():
    driver = Driver([level("#### #@.# #.z# ####")])
    driver.app.change("game", captions=True)
    driver.press("enter")
    assert "[groan, right]" in driver.text


def test_settings_change_the_picture_and_the_keys_live():
    driver = Driver([HALL], level=0)
    driver.press("p")
    for item in ("Settings", "Picture", "Colours", "Colours"):
        driver.choose(item)
    assert driver.app.console.profile.color == driver.app.store.settings().picture.color == "256"
    driver.press("esc")
    for item in ("Controls", "Change keys", "Fire"):
        driver.choose(item)
    driver.press("x")
    assert driver.shows("Next weapon now has no key")
    driver.press("enter", "f", "esc", "esc", "esc", "esc", "?")
    assert "F stops you and fires" in driver.text
    driver.press("esc", "f")
    assert "pistolFire" in [sound.name for sound in driver.sounds.events]


def test_a_partys_ending_offers_no_high_scores():
    driver = Driver([HALL])
    driver.app.show_only(GameEnd(driver.app, Game.start([HALL], party=True).progress))
    driver.wait(0.1)
    assert (driver.shows("Back to the title"), driver.shows("High scores")) == (True, False)


def test_waves_offer_a_choice_and_end_in_game_over():
    driver = Driver([HAUNTED], level=0, mode="waves")
    purse = driver.game.world.players[0].purse
    purse.experience = purse.experience_needed
    driver.press("space", "space")
    assert "Choose an upgrade" in driver.text
    driver.press("down", "enter")
    assert purse.offer is None
    driver.hold_until("z", lambda: driver.shows("Game over"))
    assert driver.app.store.scores("termrampage", "waves")[0].reached == "Wave 1"


def test_an_idle_title_plays_a_demo_until_a_key():
    driver = Driver([HALL, CELLAR])
    driver.wait(21)
    assert isinstance(driver.app.screens[-1], Attract)
    driver.press("z")
    assert ("New game" in driver.text, driver.app.store.saves("termrampage")) == (True, [])


def test_a_name_never_reaches_the_terminal_as_an_escape_sequence():
    evil = "\x1b]0;x\x07\x9b2J"
    driver = Driver([level("@X", name=evil, briefing=evil)] * 2)
    output = driver.wait(1, b"\r") + b"".join(driver.wait(0.1, b"w") for _ in range(50))
    assert driver.shows("cleared")
    assert not any(part in output for part in (b"\x1b]", b"\x07", "\x9b".encode()))


@pytest.mark.parametrize("seed", range(4))
def test_no_keys_in_any_window_crash_any_screen(seed):
    chance = random.Random(seed)
    keys = [*KEYS.values(), *"\r\r\r p?[]xrim12+", "\x1b[<0;40;12M", "\x1b[<65;9;9M"]
    driver = None
    for _ in range(400):
        if not driver or driver.session.finished:
            driver = Driver([HAUNTED], level=chance.choice([None, 0]))
        if chance.random() < 0.1:
            driver.session.resize((chance.randint(30, 130), chance.randint(10, 45)))
        driver.wait(0.1, chance.choice([chance.randbytes(3), *[it.encode() for it in keys]]))
        columns, rows = driver.app.console.size
        assert driver.session.finished or driver.session.frame.pixels.shape == (2 * rows, columns)


def test_enter_leaves_the_tally_at_once_but_a_held_trigger_does_not():
    driver = Driver([HALL, CELLAR], level=0)
    driver.hold_until("up", lambda: driver.shows("Hall cleared"))
    driver.wait(0.1, b" ")
    assert driver.shows("Hall cleared")
    driver.wait(0.1, b"\r")
    assert not driver.shows("Hall cleared")


def test_the_keys_that_a_menu_names_work_in_it():
    driver = Driver([HALL])
    driver.press("?")
    assert "Sidestep" in driver.text
    driver.press("esc", "enter", "p", "[")
    assert driver.app.store.saves("termrampage", "quick")
    driver.press("?")
    assert "Sidestep" in driver.text


def test_a_chosen_item_explains_itself_even_in_the_smallest_window():
    driver = Driver([HALL], size=(40, 12))
    driver.press("down", "right")
    assert "One life in an arena" in driver.text
    driver.choose("Settings")
    driver.press("enter", "down")
    assert NOTES["glyphs"] in driver.text
    driver.press("esc")
    for item in ("Controls", "Change keys"):
        driver.choose(item)
    assert "↓ more" in driver.text
    notes = [*(it.note for it in CHOICES), *SKILLS.values(), *NOTES.values()]
    assert max(map(len, notes)) <= 38


def test_the_map_says_which_way_the_player_faces():
    driver = Driver([HALL], level=0)
    driver.press("tab")
    assert driver.shows("east")
    driver.hold_until("right", lambda: driver.shows("south"))
    assert driver.game.world.players[0].facing[1] > 0


def test_only_a_line_drawing_points_out_a_secret_wall():
    driver = Driver([level("####### #@.P..# #######")], level=0)
    assert not driver.shows("looks odd")
    driver.app.change("picture", glyphs="ascii")
    driver.wait(0.2)
    assert driver.shows("looks odd")
    driver.hold_until("up", lambda: driver.game.world.tally.secrets_found)
    assert not driver.shows("looks odd")


def test_a_death_in_the_campaign_is_put_into_words():
    driver = Driver([HAUNTED], level=0)
    driver.hold_until("z", lambda: driver.game.progress.deaths)
    assert "You died" in driver.text


def test_always_run_acts_on_the_game_in_play():
    driver, commands = Driver([HALL], level=0), []
    driver.app.match.before_tick.append(commands.extend)
    driver.app.change("game", always_run=True)
    driver.wait(0.2)
    assert commands[-1].run
    driver.press("r")
    assert not commands[-1].run


def test_the_shop_says_what_the_player_has_no_room_for():
    driver = Driver([HALL], level=0, mode="waves")
    driver.game.world.arena.stage = "looting"
    driver.wait(3)
    assert any("Medkit" in line and "full" in line for line in driver.text.splitlines())
    assert "$50" in driver.text


def test_a_fight_that_is_loaded_waits_for_the_first_move():
    driver = Driver([HAUNTED], level=0)
    driver.press("space")
    driver.wait(1)
    driver.press("[", "]")
    time = driver.game.world.time
    driver.wait(2)
    assert (driver.game.world.time, "Move or fire" in driver.text) == (time, True)
    driver.press("left")
    assert (driver.game.world.time > time, "Move or fire" in driver.text) == (True, False)
