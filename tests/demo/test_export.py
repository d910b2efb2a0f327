import io
import json
import signal
import subprocess
import time
import tracemalloc
import wave
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image, ImageSequence

from termrampage.cli.main import main
from termrampage.demo.export import progress
from termrampage.demo.export.exporter import ExportOptions
from termrampage.demo.export.raster import mask, rgbx
from termrampage.demo.export.run import export
from termrampage.demo.export.signals import exiting_at_signals
from termrampage.demo.reading.reader import read_script
from termrampage.errors import UserError
from termrampage.terminal.options import PictureOptions
from tests.support.programs import PATIENCE, needs
from tests.support.pty_run import GAME, clean_environ
from tests.support.scripts import ZOMBIE, read_cast, run_script, watch, write_script
from tests.support.sounds import tone, write_wav

STROLL = "caption Look: a zombie\nforward 0.5s\nmarker shots\nfire 2 + turn right 10 in 0.5s"
SPIN = "turn right 720 in 8s"
SMALL = 40, 12


def pixels(image):
    return np.array(image.convert("RGB"))


def test_a_cast_has_the_text_the_markers_and_a_clean_end(tmp_path):
    run_script(tmp_path, STROLL, ZOMBIE, ["a.cast"])
    header, events = read_cast(tmp_path / "a.cast")
    assert (header["version"], header["width"], header["height"]) == (2, 80, 24)
    times = [event[0] for event in events]
    assert times == sorted(times)
    assert times[-1] == 1
    assert [event for event in events if event[1] != "o"] == [[0.5, "m", "shots"]]
    assert "Look: a zombie" in watch(tmp_path / "a.cast", until=0).text()
    terminal = watch(tmp_path / "a.cast")
    assert "♥ 100" in terminal.text()
    assert not terminal.screen.cursor.hidden
    assert terminal.screen.cursor.attrs == terminal.screen.default_char


@pytest.mark.parametrize("stopped_at", [0, 0.3, 0.7])
def test_a_cast_that_is_stopped_early_leaves_lines_wrapping_and_plain(tmp_path, stopped_at):
    run_script(tmp_path, STROLL, ZOMBIE, ["a.cast"])
    terminal = watch(tmp_path / "a.cast", until=stopped_at)
    assert terminal.screen.cursor.attrs == terminal.screen.default_char
    assert "tail" in terminal.feed(b"\x1b[H" + b"-" * 80 + b"tail").text()


def test_a_marker_keeps_a_zero_width_joiner(tmp_path):
    run_script(tmp_path, "marker a\u200db", files=["a.cast"])
    assert [0, "m", "a\u200db"] in read_cast(tmp_path / "a.cast")[1]


def test_version_3_has_the_same_events_at_intervals(tmp_path):
    run_script(tmp_path, STROLL, ZOMBIE, ["2.cast"])
    run_script(tmp_path, STROLL, ZOMBIE, ["3.cast"], cast_version=3)
    (_, old), (header, new) = read_cast(tmp_path / "2.cast"), read_cast(tmp_path / "3.cast")
    assert (header["version"], header["term"]["cols"], header["term"]["rows"]) == (3, 80, 24)
    assert [event[1:] for event in new] == [event[1:] for event in old]
    assert np.cumsum([event[0] for event in new]) == pytest.approx([event[0] for event in old])


@pytest.mark.parametrize(
    ("color", "glyphs"), [("auto", "auto"), ("256", "space"), ("16", "cp437"), ("none", "auto")]
)
def test_pictures_show_what_a_terminal_would(tmp_path, color, glyphs):
    picture = PictureOptions(color, glyphs, samples="1")
    text = f"{STROLL}\nscreenshot shot.png"
    run_script(tmp_path, text, ZOMBIE, ["a.cast", "a.png", "a.gif"], picture=picture, size=(50, 14))
    on_terminal = rgbx(watch(tmp_path / "a.cast").shown())[..., None].view(np.uint8)[..., :3]
    with Image.open(tmp_path / "a.png") as png, Image.open(tmp_path / "a.gif") as gif:
        assert np.array_equal(pixels(png)[::2, ::2], on_terminal)
        gif.seek(gif.n_frames - 1)
        assert np.array_equal(pixels(gif), on_terminal)
    assert (tmp_path / "shot.png").read_bytes() == (tmp_path / "a.png").read_bytes()


def test_real_pixels_are_sharp_and_keep_their_text(tmp_path):
    for glyphs in ("half", "pixels"):
        files, picture = [f"{glyphs}.png", f"{glyphs}.gif"], PictureOptions(glyphs=glyphs)
        run_script(tmp_path, STROLL, ZOMBIE, files, picture=picture, size=SMALL)
    with Image.open(tmp_path / "half.png") as half, Image.open(tmp_path / "pixels.png") as png:
        coarse, sharp = pixels(half)[::2, ::2], pixels(png)[::2, ::2]
    with Image.open(tmp_path / "pixels.gif") as gif:
        gif.seek(gif.n_frames - 1)
        assert np.abs(pixels(gif).astype(int) - sharp).mean() < 1  # It has only 255 colours.
    assert np.array_equal(sharp[-12:], coarse[-12:])  # The HUD.
    assert len(np.unique(sharp[:48], axis=0)) > 2 * len(np.unique(coarse[:48], axis=0))


def test_a_cast_refuses_real_pixels(tmp_path):
    with pytest.raises(UserError, match="cannot show real pixels"):
        run_script(tmp_path, STROLL, ZOMBIE, ["a.cast"], picture=PictureOptions(glyphs="kitty"))
    assert not (tmp_path / "a.cast").exists()


def test_each_letter_has_a_shape_of_its_own():
    letters = [*map(chr, range(32, 127)), *"♥♪■·►◄↑↓←→┌┐└┘─│▀▄█░▒▓"]
    assert len({mask(letter).tobytes() for letter in letters}) == len(letters)
    assert np.array_equal(mask("é"), mask("e"))


@pytest.mark.parametrize("fps", [None, 7, 60])
def test_a_gif_keeps_time(tmp_path, fps):
    run_script(
        tmp_path, "wait 1s\nturn left 90 in 1s\nwait 1s", files=["a.gif"], fps=fps, size=SMALL
    )
    with Image.open(tmp_path / "a.gif") as gif:
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert sum(delays) == 3000
    assert min(delays) >= 20
    assert delays[0] >= 1000  # A still picture is one frame.


def test_sound_is_in_step_with_the_picture(tmp_path):
    run_script(tmp_path, "wait 1s\nfire\nwait 0.75s", files=["a.wav"], music=False)
    with wave.open(str(tmp_path / "a.wav")) as file:
        assert file.getparams()[:4] == (2, 2, 44100, 88200)
        samples = np.frombuffer(file.readframes(88200), np.int16).reshape(-1, 2)
    assert np.flatnonzero(samples[:, 0])[0] / 44100 == pytest.approx(1 + 1 / 60, abs=0.01)


def test_the_camera_leaves_things_out(tmp_path):
    text = "camera off\nfire 5\ncamera on\nwait 1s"
    run_script(tmp_path, text, ZOMBIE, ["a.cast"])
    assert "Kills 1/1" in watch(tmp_path / "a.cast", until=0).text()
    assert read_cast(tmp_path / "a.cast")[1][-1][0] == 1


def test_the_bell_rings_in_a_cast(tmp_path):
    run_script(tmp_path, "forward 2s\nwait 3s", ZOMBIE, ["a.cast"], audio="bell", size=SMALL)
    assert "\a" in [event[2] for event in read_cast(tmp_path / "a.cast")[1]]


def test_a_cast_keeps_to_a_bandwidth(tmp_path):
    run_script(tmp_path, SPIN, files=["a.cast"], picture=PictureOptions(bandwidth=56_000))
    sent = sum(len(event[2].encode()) for event in read_cast(tmp_path / "a.cast")[1])
    assert 0.5 < sent / (8 * 5600) < 1.05


@needs("ffmpeg", "ffprobe")
def test_a_movie_has_picture_and_sound_of_one_length(tmp_path):
    run_script(tmp_path, STROLL, ZOMBIE, ["a b.mp4"], size=SMALL)
    command = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", tmp_path / "a b.mp4"]
    streams = json.loads(subprocess.check_output(command))["streams"]
    assert [stream["codec_name"] for stream in streams] == ["h264", "aac"]
    assert [float(stream["duration"]) for stream in streams] == pytest.approx([1, 1], abs=0.05)
    assert {path.name for path in tmp_path.iterdir()} == {"a b.mp4", "room.toml", "test.demo"}


@pytest.mark.parametrize(("name", "decodes"), [("a.cast", False), ("a.wav", True)])
def test_only_sound_loads_the_decoders_and_they_need_no_path(tmp_path, name, decodes):
    command = [*GAME, "demo", write_script(tmp_path, "fire"), "-o", tmp_path / name]
    environ = {"HOME": str(tmp_path), "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(command, env=environ, capture_output=True, text=True, check=True)
    assert ("miniaudio" in done.stderr) == decodes


def test_a_movie_needs_ffmpeg(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match="needs ffmpeg"):
        run_script(tmp_path, STROLL, files=["a.mp4"])


@pytest.mark.parametrize("name", ["a.cast", "a.gif"])
def test_a_size_limit_is_used_but_never_passed(tmp_path, name):
    def export_within(limit):
        run_script(tmp_path, SPIN, files=[name], size=SMALL, max_size=limit)
        return (tmp_path / name).stat().st_size

    best = export_within(10**9)
    for limit in (best // 2, best // 5):
        assert 0.9 * limit < export_within(limit) <= limit
    kept = (tmp_path / name).read_bytes()
    with pytest.raises(UserError, match="does not fit in 9,000 bytes"):
        export_within(9000)
    assert (tmp_path / name).read_bytes() == kept


def test_the_default_cast_is_smaller_than_an_exact_one_which_ample_room_gives(tmp_path):
    run_script(tmp_path, STROLL, ZOMBIE, ["default.cast"])
    run_script(tmp_path, STROLL, ZOMBIE, ["exact.cast"], picture=PictureOptions(exact=True))
    run_script(tmp_path, STROLL, ZOMBIE, ["ample.cast"], max_size=10**8)
    exact = (tmp_path / "exact.cast").read_bytes()
    assert (tmp_path / "default.cast").stat().st_size < len(exact)
    assert (tmp_path / "ample.cast").read_bytes() == exact


def test_another_process_writes_the_same_bytes(tmp_path):
    names = ["a.cast", "a.gif", "a.png", "a.wav"]
    script = write_script(tmp_path, "title 0.2s\nautoplay 1.5s", ZOMBIE)
    (tmp_path / "again").mkdir()
    for name in names:  # One at a time, as no file may depend on the others.
        main(["demo", str(script), "-o", str(tmp_path / name), "--max-size", "400k"])
    command = [*GAME, "demo", script, "--json", "--max-size", "400k", *(f"-o{it}" for it in names)]
    environ = clean_environ(tmp_path / "home", NO_COLOR="1", TERM="vt100", COLUMNS="50")
    done = subprocess.run(command, cwd=tmp_path / "again", env=environ, capture_output=True)
    assert json.loads(done.stdout)["seconds"] == 1.7
    for name in names:
        assert (tmp_path / name).read_bytes() == (tmp_path / "again" / name).read_bytes()
    assert not (tmp_path / "home").exists()


def test_memory_does_not_grow_with_length(tmp_path):
    def peak(seconds):
        text = f"turn right {90 * seconds} in {seconds}s"
        tracemalloc.start()
        run_script(tmp_path, text, files=["a.cast", "a.gif"], size=SMALL, fps=10)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)  # Fills the caches.
    assert peak(20) < peak(2) + 200_000


def test_a_failed_run_leaves_every_file_as_it_was(tmp_path):
    names = ["a.cast", "a.gif", "a.png", "a.wav"]
    for name in [*names, "shot.png"]:
        (tmp_path / name).write_text("mine")
    with pytest.raises(UserError, match="expected kills"):
        run_script(tmp_path, "wait 0.2s\nscreenshot shot.png\nexpect kills 9", files=names)
    others = [it for it in tmp_path.iterdir() if it.name not in ("room.toml", "test.demo")]
    assert [path.read_text() for path in others] == ["mine"] * 5


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_export_leaves_the_file_as_it_was(tmp_path, number):
    script = write_script(tmp_path, "turn left 36000 in 20m")
    (tmp_path / "a.cast").write_text("mine")
    with subprocess.Popen(
        [*GAME, "demo", script, "-o", tmp_path / "a.cast"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        deadline = time.monotonic() + PATIENCE
        while not any(draft.stat().st_size for draft in tmp_path.glob(".a-*")):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        process.send_signal(number)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 128 + number
    assert {path.name for path in tmp_path.iterdir()} == {"a.cast", "room.toml", "test.demo"}
    assert (tmp_path / "a.cast").read_text() == "mine"


@pytest.mark.parametrize("name", ["missing/a.cast", "folder.gif", "x" * 300 + ".png"], ids=range(3))
def test_a_file_that_cannot_be_written_is_named(tmp_path, name):
    (tmp_path / "folder.gif").mkdir()
    with pytest.raises(UserError, match=f"{name}: cannot write"):
        run_script(tmp_path, STROLL, files=[name])


def test_a_signal_that_is_swallowed_still_stops_an_export():
    with exiting_at_signals() as check:
        with suppress(SystemExit):
            signal.raise_signal(signal.SIGTERM)
        with pytest.raises(SystemExit, match="143"):
            check()


def test_an_empty_script_gives_whole_files(tmp_path):
    run_script(tmp_path, "", files=["a.cast", "a.gif", "a.wav"], max_size=100_000)
    assert "Pistol" in watch(tmp_path / "a.cast").text()
    with Image.open(tmp_path / "a.gif") as gif, wave.open(str(tmp_path / "a.wav")) as sound:
        assert (gif.n_frames, sound.getnframes()) == (1, 0)


def test_a_long_export_shows_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    log = io.StringIO()
    export(
        read_script(write_script(tmp_path, "wait 2s")), [tmp_path / "a.png"], ExportOptions(), log
    )
    assert log.getvalue().startswith("Exporting: 0:00 of 0:02 (0%), line 2\n")


@pytest.mark.parametrize(
    "words", ["-o a.txt", "--size 10x5", "--size big", "--max-size 8M", "-o a.gif --max-size lots"]
)
def test_bad_usage_exits_2(words):
    with pytest.raises(SystemExit, match="2"):
        main(["demo", "script", *words.split()])


@pytest.mark.parametrize("name", ["test.cast", "sounds/bump.wav", "art/moss.png", "link.wav"])
def test_no_output_replaces_what_the_demo_reads(tmp_path, name):
    (tmp_path / "pack.toml").write_text('version = 1\nlevels = ["room.toml"]\n')
    (tmp_path / "link.wav").symlink_to(write_wav(tmp_path / "sounds/bump.wav", tone(400)))
    (tmp_path / "art").mkdir()
    Image.new("RGB", (16, 16)).save(tmp_path / "art/moss.png")
    script = read_script(write_script(tmp_path, "wait 0.1s").rename(tmp_path / "test.cast"))
    before = (tmp_path / name).read_bytes()
    with pytest.raises(UserError, match="reads that file"):
        export(script, [tmp_path / name], ExportOptions())
    with pytest.raises(UserError, match="reads that file"):
        run_script(tmp_path, "screenshot art/moss.png")
    assert (tmp_path / name).read_bytes() == before
