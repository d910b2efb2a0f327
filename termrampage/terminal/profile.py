"""What a terminal can show, and which short cuts it understands."""

from typing import Literal

from msgspec import Struct

from termrampage.color import ColorDepth as ColorDepth

Glyphs = Literal["half", "cp437", "ascii", "space"]
LineSet = Literal["ascii", "dec", "cp437"]

# The letter that draws each line once a terminal has shifted to DEC's special graphics.
DEC_LINES = dict(zip("┘┐┌└─⎽│", "jklmqsx", strict=True))


class Profile(Struct, frozen=True):
    color: ColorDepth = "truecolor"
    glyphs: Glyphs = "half"
    repeats: bool = False  # REP repeats a space.
    bright_is_bold: bool = False  # Of 16 colours, the bright 8 need bold and cannot be paper.
    wraps_early: bool = False  # The cursor leaves the last column at once, and so may scroll.
    attributes: bool = True  # Without colour, there is still reverse video.
    lines: LineSet = "ascii"  # What a line drawing's lines are made of.
    missing_glyphs: str = ""

    @property
    def encoding(self) -> str:
        """The codec of the bytes that the terminal is sent."""
        if self.glyphs == "half":
            return "utf-8"
        return "cp437" if "cp437" in (self.glyphs, self.lines) else "ascii"

    @property
    def is_line_drawing(self) -> bool:
        return self.glyphs == "ascii" or (self.color, self.glyphs) == ("none", "space")

    @property
    def needs_tags(self) -> bool:
        """Whether things are too alike in the picture to go without labels."""
        return self.glyphs == "ascii" or self.color == "none"

    def has_glyph(self, character: str) -> bool:
        if self.lines == "dec" and character in DEC_LINES:
            return True
        return character not in self.missing_glyphs and bool(
            character.encode(self.encoding, "ignore")
        )

    @property
    def dim_paper(self) -> bool:
        """Whether only the first 8 colours can be paper."""
        return self.bright_is_bold and self.color == "16"
