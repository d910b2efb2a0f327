import subprocess
from pathlib import Path

import pytest

from termrampage.cli.main import COMMANDS, main
from tests.support.programs import needs
from tests.support.pty_run import GAME, clean_environ
from tests.support.tmux import Tmux

LEVEL = 'version = 1\nname = "Hall"\nmap = """\n########\n#>.D.z.X\n########\n"""\n'


def game(home, *arguments):
    return subprocess.run(
        [*GAME, *arguments], cwd=home, env=clean_environ(home), capture_output=True, text=True
    )


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--help"])
    assert capsys.readouterr().out.startswith(" ".join(["usage: termrampage", *command]))


@pytest.mark.parametrize("words", ["--fps 0", "--level -1", "--bandwidth fast", "--skill brutal"])
def test_bad_usage_exits_2(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    assert words.split()[0] in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "needs a terminal"),
        (["missing.toml"], "missing.toml: No such file"),
        (["chek"], "did you mean check?"),
        (["waves"], "did you mean --mode waves?"),
        (["play", "cut.json"], "cut.json"),
        (["play", "hall.toml", "--level", "2"], "hall.toml: no level 2; the last is 1"),
    ],
)
def test_bad_input_gets_one_line_and_exits_1(tmp_path, arguments, message):
    (tmp_path / "cut.json").write_text('{"width": 3, "tiles": [1, 1')
    (tmp_path / "hall.toml").write_text(LEVEL)
    done = game(tmp_path, *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr


def test_a_mistyped_option_gets_its_commands_usage_and_the_nearest_option(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--colour", "16"])
    error = capsys.readouterr().err
    assert ("usage: termrampage play" in error, "did you mean --color?" in error) == (True, True)


@pytest.mark.parametrize(
    ("words", "start"),
    [("help", "usage"), ("help check", "usage: termrampage check"), ("version", "termrampage ")],
)
def test_help_and_version_need_no_dashes(tmp_path, words, start):
    assert game(tmp_path, *words.split()).stdout.startswith(start)


def test_a_script_given_alone_is_played_as_a_demo(tmp_path):
    (tmp_path / "game.demo").write_text("wait 2s\n")
    assert '"seconds": 2.0' in game(tmp_path, "game.demo", "--json").stdout


@needs("tmux")
def test_a_level_is_played_from_the_title_to_the_exit_in_tmux(tmp_path):
    (tmp_path / "hall.toml").write_text(LEVEL)
    with Tmux([*GAME, "hall.toml", "--audio", "none"], tmp_path) as tmux:

        def hold(*keys, until):
            tmux.wait_until(lambda: until in tmux.text() or bool(tmux.press(*keys)))

        tmux.wait_for("New game")
        tmux.press("Enter")
        tmux.wait_for("Kills 0/1")
        assert "▀" in tmux.text() or "▄" in tmux.text()
        hold("Up", "Space", until="Kills 1/1")
        hold("Up", until="Victory!")
        assert "1/1" in tmux.text()


def test_a_stray_argument_is_not_echoed_as_an_escape(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["check", "a.toml", "\x1b[2J.toml"])
    assert "unrecognized arguments: ?[2J.toml" in capsys.readouterr().err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*GAME, "generate"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "No space left" in done.stderr
