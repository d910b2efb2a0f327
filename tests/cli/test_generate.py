import subprocess

import pytest

from termrampage.cli.main import main
from termrampage.maps.generator.generate import generate
from termrampage.maps.load import load_pack
from tests.support.pty_run import GAME


@pytest.mark.parametrize(("size", "depth"), [((44, 36), 3), ((24, 30), 4), ((90, 90), 30)])
def test_the_file_holds_the_level_exactly(tmp_path, size, depth):
    path = tmp_path / "level.toml"
    options = ["--seed", "7", "--size", "{}X{}".format(*size), "--depth", str(depth)]
    assert main(["generate", *options, "-o", str(path)]) == 0
    assert list(load_pack(path).levels) == [generate(7, size, depth)]


def test_the_first_line_is_the_command_that_makes_the_level_again(capsys):
    assert main(["generate"]) == 0
    text = capsys.readouterr().out
    assert main(text.splitlines()[0].split()[2:]) == 0
    assert capsys.readouterr().out == text


@pytest.mark.parametrize(
    "size", ["", "40", "40x", "-40x40", "5x5", "40x9999", "40x40x40", "4e1x40"]
)
def test_a_bad_size_is_bad_usage(capsys, size):
    with pytest.raises(SystemExit) as stop:
        main(["generate", f"--size={size}"])
    assert stop.value.code == 2
    assert "from 20x20 to 256x256" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["", "missing/level.toml"])
def test_a_file_that_cannot_be_written_is_named(tmp_path, capsys, name):
    assert main(["generate", "-o", str(tmp_path / name)]) == 1
    assert str(tmp_path / name) in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_file_may_be_a_pipe():
    done = subprocess.run([*GAME, "generate", "-o", "/dev/stdout"], capture_output=True)
    assert (done.returncode, done.stdout[:22]) == (0, b"# termrampage generate")
