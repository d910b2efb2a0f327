"""The colours of text."""

from termrampage.color import rgb

PAPER = rgb(0x100C1C)
TEXT = rgb(0xF0E6C4)
FAINT = rgb(0x9498A8)
BORDER = rgb(0x7C8292)
GREEN = rgb(0x60E040)
YELLOW = rgb(0xFCDC30)
RED = rgb(0xFF3830)
BLUE = rgb(0x70B4F0)
SILVER = rgb(0xDCE4EC)
