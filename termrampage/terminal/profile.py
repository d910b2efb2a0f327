"""What a terminal can show, and which short cuts it understands."""

from dataclasses import dataclass
from typing import Literal

ColorDepth = Literal["truecolor", "256", "16", "none"]
Glyphs = Literal["half", "cp437", "ascii", "space"]


@dataclass(frozen=True, slots=True)
class Profile:
    color: ColorDepth = "truecolor"
    glyphs: Glyphs = "half"
    repeats: bool = False  # REP repeats a space.
    bright_is_bold: bool = False  # Of 16 colours, the bright 8 need bold and cannot be paper.
    wraps_early: bool = False  # The cursor leaves the last column at once, and so may scroll.

    @property
    def encoding(self) -> str:
        """The codec of the bytes that the terminal is sent."""
        return {"half": "utf-8", "cp437": "cp437"}.get(self.glyphs, "ascii")

    @property
    def dim_paper(self) -> bool:
        """Whether only the first 8 colours can be paper."""
        return self.bright_is_bold and self.color == "16"
