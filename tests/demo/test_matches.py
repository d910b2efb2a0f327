import base64
import random
import zlib
from copy import deepcopy
from pathlib import Path

import pytest

from termrampage.app.library import Library, open_library, shipped_library
from termrampage.demo.export.exporter import ExportOptions
from termrampage.demo.export.run import export
from termrampage.demo.reading.reader import read_script
from termrampage.demo.recording.match_recorder import MatchRecorder
from termrampage.demo.recording.recorder import recording
from termrampage.engine.game import Game
from termrampage.engine.input import Input, Join, Leave
from termrampage.errors import UserError
from termrampage.maps.load import load_pack
from termrampage.match.match import Match
from termrampage.pilot.bots import Bots
from tests.support.level_files import toml_level, write
from tests.support.scripts import EMPTY, replayed, run_script, watch

LEVELS = Path(__file__).with_name("recordings") / "levels"


def start(library, mode):
    return Match(Game.start(library.levels(mode, 5), 0, "hard", 5, mode, party=True))


def play(match, ticks, seed=0, bots=0):
    """People come, go, and press keys at random."""
    rng, source = random.Random(seed), Bots(match.game, "hard", bots)
    for _ in range(ticks):
        players, commands = match.game.world.players, source() if bots else []
        for player in (it for it in players.values() if not it.bot and rng.random() < 0.9):
            amounts = [round(rng.uniform(-1, 1), 2) for _ in range(3)]
            away = rng.random() < 0.02
            fire, lag = rng.random() < 0.3, rng.randrange(16)
            commands.append(Input(*amounts, fire, player=player.id, lag=lag, away=away))
        if rng.random() < 0.02:
            who = rng.randrange(4)
            commands.append(Leave(who) if who in players else Join(who, f"p#{who}"))
        match.play(commands)


def written(tmp_path, text):
    (tmp_path / "match.demo").write_text(text)
    return tmp_path / "match.demo"


@pytest.mark.parametrize("mode", ["campaign", "waves", "deathmatch"])
@pytest.mark.parametrize("before", [0, 200], ids=["new", "resumed"])
def test_joins_and_leaves_replay_exactly(tmp_path, mode, before):
    library = open_library(None, None)
    match = start(library, mode)
    play(match, before, seed=1)
    recorder = MatchRecorder(match, library.pack)
    play(match, 150, seed=2)
    recorder.script()  # Taking one leaves the rest as it was.
    play(match, 350, seed=3)
    path = written(tmp_path, recorder.script())
    assert replayed(path) == match.game.progress
    assert export(read_script(path), [tmp_path / "a.png"], ExportOptions()).length == 8.333333


def test_a_match_on_a_hosts_levels_plays_without_them(tmp_path):
    library = Library(load_pack(LEVELS), LEVELS)
    match = start(library, "deathmatch")
    match.game.world.party.time_limit = 30
    recorder = MatchRecorder(match, library.pack)
    play(match, 1100, bots=2)
    text = recorder.script(view="bot 1")
    assert text.count("check level") == 2  # On to the second level, and round to the first.
    assert replayed(written(tmp_path, text)) == match.game.progress


def test_a_party_that_dies_again_and_again_replays(tmp_path):
    write(tmp_path, toml_level("##### #>.BX #####", 'B = "brute"'))
    library = Library(load_pack(tmp_path / "level.toml"), tmp_path / "level.toml")
    match = start(library, "campaign")
    recorder = MatchRecorder(match, library.pack)
    match.play([Join(0, "p#0")])
    for _ in range(3000):
        match.play([Input()])
    assert match.game.progress.deaths >= 2
    assert replayed(written(tmp_path, recorder.script())) == match.game.progress


def test_a_match_in_the_second_campaign_replays(tmp_path):
    library = shipped_library("harbour")
    match = start(library, "campaign")
    recorder = MatchRecorder(match, library.pack)
    play(match, 100, bots=1)
    path = written(tmp_path, recorder.script())
    assert not read_script(path).warnings
    assert replayed(path) == match.game.progress


def test_a_local_match_is_recorded(tmp_path):
    library = open_library(None, None)
    with recording(tmp_path / "a.demo", library.pack, None) as recorder:
        recorder.follow(match := start(library, "deathmatch"))
        play(match, 100, bots=2)
    assert replayed(tmp_path / "a.demo") == match.game.progress


def test_a_long_match_keeps_its_latest_play(tmp_path):
    library = open_library(None, None)
    match = start(library, "deathmatch")
    recorder = MatchRecorder(match, library.pack, most_bytes=4000)
    play(match, 1900)
    text = recorder.script()
    assert 1 < text.count("inputs ") < 5
    assert replayed(written(tmp_path, text)) == match.game.progress


@pytest.fixture(scope="module")
def recorded():
    library = open_library(None, None)
    match = start(library, "deathmatch")
    recorder = MatchRecorder(match, library.pack)
    match.play([Join(2, "Ann#1")])
    match.play([Join(3, "bob")])
    return recorder.script(), deepcopy(match.game.world.players)


def test_view_looks_through_a_player_who_joins_later(tmp_path, recorded):
    text, players = recorded
    path = written(tmp_path, text.replace("inputs ", "view BOB\ninputs "))
    assert export(read_script(path), [], ExportOptions()).x == players[3].x != players[2].x
    path = written(tmp_path, text.replace("inputs ", "view cy\ninputs "))
    with pytest.raises(UserError, match='nobody here is called "cy"; the players are Ann#1, bob'):
        replayed(path)


@pytest.mark.parametrize(
    "data",
    [
        b'{"players":{},"changes":[[9,{"type":"Leave","player":2}]]}',
        b'{"players":{},"changes":[[0,{"type":"Join","player":2,"name":"\\u001b[2J"}]]}',
        b'{"players":{},"changes":[[0,{"type":"Join","player":99}]]}',
        b'{"players":{"2":{"forward":[50]}},"changes":[]}',
        b'{"players":{"2":{"turn":[1,2,3]}},"changes":[]}',
        b" " * 3_000_000,
    ],
    ids=range(6),
)
def test_damaged_inputs_are_refused(tmp_path, recorded, data):
    block = f"inputs 0.03s\n| {base64.b64encode(zlib.compress(data)).decode()}\n"
    with pytest.raises(UserError, match=r"match\.demo:\d+: the lines below this one are damaged"):
        replayed(written(tmp_path, recorded[0] + block))


def test_a_changed_letter_is_noticed(tmp_path, recorded):
    text, rng = recorded[0], random.Random(0)
    lines = [it for it in text.split("\n") if it.startswith("| ")]
    for line in rng.choices(lines, k=12):
        at = rng.randrange(4, len(line) - 4)
        damaged = line[:at] + ("A" if line[at] != "A" else "") + line[at + 1 :]
        with pytest.raises(UserError, match="damaged"):
            replayed(written(tmp_path, text.replace(line, damaged)))


def test_a_deathmatch_counts_the_players_deaths_as_its_scoreboard_does(tmp_path):
    text = "mode deathmatch\nbots 5\nwait until death\nexpect deaths 1\nwait 20s"
    report = run_script(tmp_path, text, EMPTY)
    assert report.deaths == replayed(tmp_path / "test.demo").world.players[0].deaths > 1


def test_a_script_plays_deathmatch_with_bots(tmp_path):
    text = "mode deathmatch\nbots 2\nautoplay until frag\nexpect frags 1\nview bot 2\nwait 0.1s"
    own = run_script(tmp_path, text.partition("\nview")[0], EMPTY)
    other = run_script(tmp_path, text, EMPTY, ["a.cast"], fps=1, size=(40, 12))
    assert (own.x, own.y) != (other.x, other.y)
    assert "♥" in watch(tmp_path / "a.cast").text()
    assert [it.name for it in replayed(tmp_path / "test.demo").world.players.values()] == [
        "you",
        "bot 1",
        "bot 2",
    ]
