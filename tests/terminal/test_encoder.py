import shlex
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from termrampage.color import unpack
from termrampage.frame import Frame, Subject, pixel
from termrampage.terminal.cells.encoder import CellEncoder, preview
from termrampage.terminal.profile import Profile
from tests.support.emulator import Emulator
from tests.support.pictures import PAIRS, assert_same, patchwork
from tests.support.plain_encoder import PlainEncoder
from tests.support.programs import needs

seeds = st.integers(0, 2**32)
widths, heights = st.integers(1, 70), st.integers(1, 12)
profiles = st.builds(
    replace,
    st.sampled_from(PAIRS),
    repeats=st.booleans(),
    bright_is_bold=st.booleans(),
    wraps_early=st.booleans(),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(seeds, widths, heights, st.booleans())
def test_an_emulator_reads_back_the_bitmap(seed, columns, rows, repeats):
    encoder, terminal = (
        CellEncoder(Profile(repeats=repeats), columns, rows),
        Emulator(columns, rows),
    )
    for frame in patchwork(seed, columns, rows):
        terminal.feed(encoder.encode(Frame(frame.pixels)))
        assert encoder.settled
        assert (terminal.bitmap() == unpack(frame.pixels)).all()


@settings(derandomize=True, deadline=None, max_examples=60)
@given(seeds, widths, heights)
def test_the_bytes_are_those_of_the_plain_encoder(seed, columns, rows):
    fast, plain = CellEncoder(Profile(), columns, rows), PlainEncoder()
    for frame in patchwork(seed, columns, rows):
        assert fast.encode(Frame(frame.pixels)) == plain.encode(frame.pixels)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(seeds, widths, heights, profiles)
def test_every_profile_shows_its_preview(seed, columns, rows, profile):
    encoder = CellEncoder(profile, columns, rows)
    terminal = Emulator(columns, rows, profile.encoding, profile.wraps_early)
    for frame in patchwork(seed, columns, rows):
        terminal.feed(b"\x1b[2;3H\x1b[35;42m" * (profile.color != "none"))
        terminal.feed(encoder.encode(frame))
        assert_same(terminal.shown(), preview(profile, frame))
    assert encoder.encode(frame) == b""


@settings(derandomize=True, deadline=None, max_examples=60)
@given(seeds, profiles, st.none() | st.integers(100, 2000), st.sampled_from([0, 20, 1000]))
def test_a_lossy_picture_is_tracked_and_settles(seed, profile, budget, loss):
    encoder = CellEncoder(profile, 40, 8)
    terminal = Emulator(40, 8, profile.encoding, profile.wraps_early)
    frames = list(patchwork(seed, 40, 8))
    for count, frame in enumerate(frames + frames[-1:] * 300):
        data = encoder.encode(frame, budget, loss)
        assert budget is None or len(data) <= budget
        terminal.feed(data)
        if count < len(frames):
            assert_same(terminal.shown(), encoder.shown())
        elif encoder.settled:
            break
    assert_same(terminal.shown(), preview(profile, frame))
    assert encoder.encode(frame, budget, loss) == b""


@pytest.mark.parametrize("loss", [0, 1e5])
def test_the_first_frame_paints_over_whatever_was_there(loss):
    terminal = Emulator(20, 4).feed(b"\x1b[41m" + b"x" * 79)
    frame = Frame(np.full((8, 20), pixel(0x000000, Subject.BACKDROP), np.uint32))
    terminal.feed(CellEncoder(Profile(), 20, 4).encode(frame, loss=loss))
    assert not terminal.bitmap().any()


def test_a_first_frame_over_its_budget_leaves_no_old_text():
    terminal = Emulator(40, 8).feed(b"x" * 319)
    terminal.feed(CellEncoder(Profile(), 40, 8).encode(next(patchwork(1, 40, 8)), budget=100))
    assert "x" not in terminal.text()


def test_rep_shortens_a_long_flat_run():
    frame = Frame(np.full((2, 200), pixel(0x336699, Subject.WALL), np.uint32))
    assert len(CellEncoder(Profile(repeats=True), 200, 1).encode(frame)) < 35


@needs("tmux")
@pytest.mark.parametrize("repeats", [False, True])
def test_tmux_reads_back_the_bitmap(tmp_path, repeats):
    encoder = CellEncoder(Profile(repeats=repeats), 60, 20)
    frames = [Frame(frame.pixels) for frame in patchwork(5, 60, 20, frames=6, patches=60)]
    stream = tmp_path / "stream"
    stream.write_bytes(b"".join(map(encoder.encode, frames)))
    (tmp_path / "tmux.conf").write_text("set -g status off\n")
    tmux = ["tmux", "-u", "-f", str(tmp_path / "tmux.conf"), "-S", str(tmp_path / "socket")]
    # The reply to a query shows that tmux has drawn all that came before it.
    script = (
        f"stty raw -echo; cat {shlex.quote(str(stream))}; printf '\\033[5n'; "
        f"head -c 4 >/dev/null; {shlex.join(tmux)} wait-for -S drawn; cat"
    )
    subprocess.run([*tmux, "new-session", "-d", "-x60", "-y20", "sh", "-c", script], check=True)
    try:
        subprocess.run([*tmux, "wait-for", "drawn"], check=True, timeout=60)
        screen = subprocess.check_output([*tmux, "capture-pane", "-epN"])
    finally:
        subprocess.run([*tmux, "kill-server"], check=False)
    terminal = Emulator(60, 20).feed(screen.removesuffix(b"\n").replace(b"\n", b"\r\n"))
    assert (terminal.bitmap() == unpack(frames[-1].pixels)).all()
