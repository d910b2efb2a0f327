import json
import re
import signal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termrampage.app.storage.save import Save
from termrampage.app.storage.store import Store
from termrampage.cli.main import main
from termrampage.demo.export.exporter import ExportOptions
from termrampage.demo.export.run import export
from termrampage.demo.playing.interpreter import rehearse
from termrampage.demo.reading.reader import read_script
from termrampage.demo.recording.recorder import recording
from termrampage.demo.recording.recording_file import HEADING
from termrampage.demo.script import Marker
from termrampage.engine.game import Game
from termrampage.engine.input import Input
from termrampage.errors import UserError
from termrampage.maps.load import campaign, load_pack
from termrampage.pilot.autopilot import Autopilot
from tests.support.hosting import start_game
from tests.support.pty_run import GAME, PtyRun
from tests.support.scripts import EXIT, ZOMBIE, replayed, write_level

RECORDINGS = Path(__file__).with_name("recordings")
LEVELS = RECORDINGS / "levels"
AMOUNTS = st.sampled_from([0.0, 1.0, -1.0]) | st.integers(-100, 100).map(lambda n: n / 100)
INPUTS = st.builds(
    Input,
    forward=AMOUNTS,
    strafe=AMOUNTS,
    turn=AMOUNTS | st.floats(1e-20, 360) | st.integers(-99_999, 99_999).map(lambda n: n / 100),
    fire=st.booleans(),
    run=st.booleans(),
    choice=st.sampled_from([0, 0, 0, 1, 2, 9]),
    assist=st.booleans(),
    player=st.just(0),
    lag=st.just(0),
    away=st.just(False),
)


def record(path, game, commands):
    with recording(path, load_pack(LEVELS), LEVELS, force=True) as recorder:
        recorder.begin(game)
        for command in commands:
            recorder.add(command)
            game.tick(command)
            if game.progress.outcome:
                break


@pytest.mark.parametrize("path", sorted(RECORDINGS.glob("*.demo")), ids=lambda path: path.name)
def test_old_recordings_end_as_they_did(path):
    assert "\nexpect x " in path.read_text()
    assert export(read_script(path), [], ExportOptions()).kills > 0


@given(st.lists(st.tuples(INPUTS, st.sampled_from([1, 2, 7, 40, 310])), min_size=1, max_size=12))
@settings(derandomize=True, deadline=None, max_examples=15)
def test_any_play_replays_to_the_same_state(tmp_path_factory, runs):
    path = tmp_path_factory.getbasetemp() / "any.demo"
    game = Game.start(load_pack(LEVELS).levels, 1, "hard", 2**32)
    record(path, game, (command for command, count in runs for _ in range(count)))
    assert replayed(path) == game.progress


@pytest.mark.parametrize("mode", ["campaign", "waves"])
def test_a_whole_game_replays_to_the_same_state(tmp_path, mode):
    game, pilot = Game.start(load_pack(LEVELS).levels, mode=mode), Autopilot()
    record(tmp_path / "a", game, (pilot.command(game.world) for _ in range(3600)))
    assert game.progress.outcome == "won" or game.world.players[0].purse.rank > 1
    assert replayed(tmp_path / "a") == game.progress


def test_a_recording_reads_like_a_script(tmp_path):
    commands = [Input(assist=True)] * 30 + [Input(1, turn=-3, fire=True, assist=True)] * 45
    record(tmp_path / "a", Game.start(load_pack(LEVELS).levels), commands)
    lines = (tmp_path / "a").read_text().splitlines()
    assert "version 2" in lines
    assert lines[-3:-1] == ["wait 0.5s", "forward 0.75s + fire 0.75s + steer -3x45"]


def test_a_fade_leaves_a_recording_as_it_was(tmp_path):
    path, game = tmp_path / "a", Game.start(load_pack(LEVELS).levels)
    record(path, game, [Input(turn=1)] * 30)
    path.write_text(path.read_text().replace("\ncheck state", "\nfade out 2s\ncheck state"))
    assert "fade out" in path.read_text()
    assert replayed(path) == game.progress


def test_a_recording_keeps_the_meanings_of_codes(tmp_path):
    level, codes = tmp_path / "7", ["thing:9=medkit"]
    tiles, things = [1] * 5 + [1, 0, 0, 0, 1] + [1] * 5, [0] * 5 + [0, 1, 9, 0, 5] + [0] * 5
    level.write_text(json.dumps({"width": 5, "tiles": tiles, "things": things}))
    game = Game.start(load_pack(level, codes).levels)
    with recording(tmp_path / "a", load_pack(level, codes), level, codes) as recorder:
        recorder.begin(game)
        recorder.add(Input())
        game.tick(Input())
    assert [pickup.kind for pickup in replayed(tmp_path / "a").world.pickups] == ["medkit"]


def test_a_crash_loses_nothing(tmp_path):
    def crashing():
        yield from [Input(1)] * 20
        raise ZeroDivisionError

    game = Game.start(load_pack(LEVELS).levels)
    with pytest.raises(ZeroDivisionError):
        record(tmp_path / "a", game, crashing())
    assert replayed(tmp_path / "a") == game.progress


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_reported_after_the_game():
    game = Game.start(load_pack(LEVELS).levels)
    with pytest.raises(UserError, match="cut short: No space"):
        record(Path("/dev/full"), game, [Input(1), Input(-1)] * 5)
    assert game.progress.time == 10


def test_a_file_is_replaced_only_once_a_game_begins(tmp_path):
    (tmp_path / "old").write_text(HEADING)
    for name in ("old", "new"):
        with recording(tmp_path / name, campaign(), None, force=True):
            pass
    assert [path.read_text() for path in tmp_path.iterdir()] == [HEADING]


def test_only_a_recording_is_replaced(tmp_path):
    text = (level := write_level(tmp_path / "a.toml", EXIT)).read_text()
    with pytest.raises(UserError, match="not a recording"):
        record(level, Game.start(load_pack(LEVELS).levels), [Input(1)])
    assert level.read_text() == text


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing/a", "cannot record here"),
        (".", "cannot record here"),
        ("a.toml", "reads that file"),
        ("a.CAST", "termrampage demo game.demo -o"),
    ],
)
def test_a_bad_path_is_refused_before_play(tmp_path, monkeypatch, capsys, name, message):
    monkeypatch.setattr("termrampage.cli.play.home_store", lambda *_: Store.in_memory())
    level = write_level(tmp_path / "a.toml", EXIT)
    assert main(["play", str(level), "--record", str(tmp_path / name)]) == 1
    assert message in capsys.readouterr().err


def playing(folder, *options):
    (folder / "out").mkdir()
    command = [*GAME, "play", "my level.toml", "--record", "out/a.demo", "--audio", "none"]
    return PtyRun([*command, "--color", "none", *options], folder)


def press_until(run, key, text):
    def arrived():
        run.type(key)
        run.pump(0.05)
        return text in run.text()

    run.wait_until(arrived)


@pytest.mark.parametrize("ending", ["ctrl-c", "hang-up", "terminate"])
def test_a_real_game_is_kept_however_it_ends(tmp_path, ending):
    write_level(tmp_path / "my level.toml", ZOMBIE)
    with playing(tmp_path, "--level", "1") as run:
        run.wait_for("Kills 0/1")
        press_until(run, b" ", "Kills 1/1")
        if ending == "ctrl-c":
            run.type(b"\x03")
        elif ending == "hang-up":
            run.hang_up()
            run.process.wait(60)
        else:
            run.process.send_signal(signal.SIGTERM)
        if ending != "hang-up":
            run.wait_for_exit()
    saves = home_saves(tmp_path)
    assert replayed(tmp_path / "out/a.demo") == saves[0]
    assert saves[0].kills == 1


def home_saves(home):
    return [Save.from_bytes(path.read_bytes()).progress for path in home.rglob("*-visit.json")]


def test_every_game_of_a_session_is_kept(tmp_path):
    write_level(tmp_path / "my level.toml", EXIT)
    with playing(tmp_path) as run:
        for _ in range(2):
            start_game(run)
            press_until(run, b"\x1b[A", "Victory!")
            press_until(run, b"\x7f", "New game")
            for shown in True, False:  # Any Backspace still on its way comes before these keys.
                run.type(b"i")
                run.wait_until(lambda shown=shown: ("B/frame" in run.text()) == shown)
        run.type(b"\x03")
        assert run.wait_for_exit() == 0
    assert export(read_script(tmp_path / "out/a.demo"), [], ExportOptions()).levels_finished == 2


def test_a_recording_marks_its_levels_kills_and_secrets_at_their_times(tmp_path):
    level = write_level(tmp_path / "a.toml", "#########\n#>.z.P.$#\n#X#######", 'name = "A # B"')
    game, pilot, path = Game.start(load_pack(level).levels), Autopilot(), tmp_path / "a.demo"
    with recording(path, load_pack(level), level) as recorder:
        recorder.begin(game)
        while not game.progress.outcome:
            recorder.add(command := pilot.command(game.world))
            game.tick(command)
    text = path.read_text()
    assert re.search(r"^# 0:0\d kill: zombie$", text, re.MULTILINE)
    assert re.search(r"^check state \w+  # 0:05$", text, re.MULTILINE)
    path.write_text(text.replace("kill: zombie", "\nexpect kills 1"))
    markers = [it.label for _, it in rehearse(read_script(path)) if isinstance(it, Marker)]
    assert markers == ["A # B", "A secret"]
