"""Examining a terminal and its link, and saying what would make the game better there."""

import math
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from termrampage.app.card import ROWS, WIDEST, card, static
from termrampage.app.controls.controls import Controls
from termrampage.app.controls.wording import lesson
from termrampage.color import rgb
from termrampage.frame import Frame, Label
from termrampage.terminal.cells.encoder import CellEncoder
from termrampage.terminal.console import Console
from termrampage.terminal.detection import Detection
from termrampage.terminal.dialects.ansi import ANSI, Dialect
from termrampage.terminal.graphics.resolution import scales
from termrampage.terminal.graphics.support import Graphics, NoGraphics
from termrampage.terminal.input.events import Size
from termrampage.terminal.link.pacer import Stats
from termrampage.terminal.options import PictureOptions, rate_text
from termrampage.terminal.profile import Profile
from termrampage.text import printable

TRIAL = 1.5  # Seconds of frames to measure the link with.
WITH_RELEASES = (
    "Linux and BSD: kitty, foot, Ghostty, Alacritty. macOS: iTerm2, Ghostty, kitty, Alacritty. "
    "Windows: Windows Terminal, or WezTerm with enable_kitty_keyboard."
)
_GLYPHS = {
    "half": "half-blocks in UTF-8",
    "cp437": "half-blocks in code page 437",
    "space": "coloured spaces",
    "ascii": "ASCII",
}
_COLORS = {"truecolor": "truecolor", "256": "256 colours", "16": "16 colours", "none": "none"}


class Examination:
    """A program that asks the terminal its questions, and then keeps the link busy a while."""

    def __init__(self, size: Size, environ: Mapping[str, str], options: PictureOptions) -> None:
        lossy = replace(options, exact=False)
        self.console = Console(size, environ, lossy, mouse=False)
        self.finished = False
        self.stats = self.console.stats
        self._ends_at = math.inf
        self._frames = 0

    @property
    def wake_at(self) -> float:
        return min(self.console.wake_at, self._ends_at)

    def open(self, now: float) -> bytes:
        return self.console.open(now)

    def step(self, data: bytes, now: float) -> bytes:
        self.console.receive(data, now)
        self.stats = self.console.stats
        self.finished = now >= self._ends_at
        output = b""
        while self.console.ready(now) and not self.finished:  # Until `wake_at` is the next frame's.
            self._ends_at = min(self._ends_at, now + TRIAL)
            self._frames += 1
            label = Label(0, 0, " Measuring the link ", rgb(0xFFFFFF), rgb(0x000000), strong=True)
            pixels = static(self.console.size, self.console.geometry, seed=self._frames)
            output += self.console.show(Frame(pixels, [label]), now)
        return output

    def resize(self, size: Size) -> None:
        self.console.resize(size)

    def close(self) -> bytes:
        return self.console.close()


def card_bytes(profile: Profile, size: Size, dialect: Dialect = ANSI) -> bytes:
    """Scroll the screen away, draw the card at its top, and leave the cursor below."""
    columns, rows = min(size[0] - 1, WIDEST), size[1]
    if columns < 1 or rows <= ROWS:
        return b""
    picture = CellEncoder(replace(profile, lines="ascii"), columns, ROWS, dialect).encode(
        card(columns)
    )
    return b"\n" * rows + picture + dialect.plain + dialect.jump(ROWS, 0)


def terminal_findings(detection: Detection, profile: Profile) -> dict[str, str]:
    program = f" ({detection.program})" if detection.program else ""
    return {
        "Terminal": printable(f"TERM={detection.term}{program}"),
        "Colours": _COLORS[profile.color],
        "Glyphs": _GLYPHS[profile.glyphs],
    }


def findings(console: Console, stats: Stats, controls: Controls) -> dict[str, str]:
    releases = "reported" if console.has_releases else "not reported, so a tap starts a move"
    return terminal_findings(console.detection, console.profile) | {
        "Real pixels": _pixels(console),
        "Window": "{}x{}".format(*console.size),
        "Key releases": releases,
        "Keys": lesson("walk", controls, console.has_releases),
        "Mouse": _mouse(console.detection),
        "Link": _link(console, stats),
    }


def _pixels(console: Console) -> str:
    graphics = console.display.graphics or console.display.on_offer
    if isinstance(graphics, NoGraphics):
        return f"none. {graphics.reason}"
    scale = scales(graphics, console.size)[0]
    height, width = graphics.geometry(scale).shape(*console.size)
    return f"{graphics.protocol}, {width}x{height}, {'on' if console.display.images else 'off'}"


def _mouse(detection: Detection) -> str:
    if not detection.has_mouse:
        return "none"
    return f"click in the game to steer, to the {'pixel' if detection.has_pixel_mouse else 'cell'}"


def _link(console: Console, stats: Stats) -> str:
    pace = f"{stats.fps:.0f} frames a second"
    rate = f"{rate_text(stats.rate)}bit/s" if stats.rate else "no limit"
    if stats.lag is None or console.detection.relayed:
        return f"not measurable; assuming {rate}, {pace}"
    return f"{rate if stats.rate else 'fast'}, {1000 * stats.lag:.0f} ms of lag, {pace}"


def advice(console: Console, stats: Stats) -> Iterator[str]:
    yield from _picture_advice(console)
    detection = console.detection
    if detection.recorded:
        yield "While asciinema records, the game asks the terminal nothing and leaves the mouse be."
        return
    if not console.has_releases and detection.family.modern:
        in_between = detection.multiplexed or detection.relayed
        outside = f", outside {detection.program}" if in_between else ""
        yield f"To hold several keys at once, use a recent one of these{outside}. {WITH_RELEASES}"
    if (stats.lag is None or detection.relayed) and not console.display.options.bandwidth:
        yield "Give the link's real rate, as in --bandwidth 10M, for a better or a quicker picture."
    elif detection.remote and stats.fps < 25:
        yield "The link is slow: try ssh -C, a smaller window, or --color 256."


def _picture_advice(console: Console) -> Iterator[str]:
    detection, profile, options = console.detection, console.profile, console.display.options
    if console.size[0] < 80 or console.size[1] < 24:
        yield "The game is designed for 80x24 or more: enlarge the window or shrink the font."
    if options.color == "auto" and profile.color != "truecolor":
        if detection.no_color:
            yield "NO_COLOR is set. Unset it, or pass --color, to play in colour."
        elif profile.color != detection.color:
            yield "The link is too slow for colour. Give --glyphs to keep it even so."
        elif detection.program.startswith("tmux"):
            yield "If your terminal has truecolor, tell tmux: set -as terminal-features ',*:RGB'"
        elif detection.program == "screen":
            yield "In GNU screen there are 256 colours and no mouse. Play outside it, or in tmux."
        elif not detection.family.modern:
            yield "If this is a modern terminal, set TERM=xterm-256color."
        else:
            yield "Try doctor --color truecolor. If the ramps are smooth, keep that setting."
    if not console.display.images and isinstance(console.display.on_offer, Graphics):
        yield "For a much sharper picture, press g in the game, or give --glyphs pixels."
    if profile.glyphs == "half":
        yield "If lines split the bars, or the checks look like letters, try --glyphs space."
    elif (
        console.display.options.glyphs == "auto" and detection.family.modern and not detection.utf8
    ):
        yield "Switch the terminal to UTF-8 for twice the detail."
