"""The palette: one character a colour, in ramps from dark to light.

Shadows lean to purple and highlights to yellow. Walls leave green, purple, pink and orange to the
monsters.
"""

CLEAR = "."

RAMPS = {
    "01234567": (0x100C1C, 0x242438, 0x3C3E52, 0x585C70, 0x7C8292, 0xA4AAB4, 0xCED2D4, 0xFAFAF2),
    "89": (0xC8B898, 0xF0E6C4),  # bone
    "abcde": (0x30202A, 0x4E3230, 0x744A36, 0x9C6A42, 0xC49458),  # wood
    "fghij": (0x42182A, 0x6C2430, 0x983632, 0xC45038, 0xE8805A),  # red
    "klmno": (0x143C2C, 0x20702C, 0x48A830, 0x88DC3C, 0xD0F878),  # green
    "pqrst": (0x1A2048, 0x263C74, 0x3862A4, 0x5C94CC, 0x9CCCEC),  # blue
    "uvwxy": (0x443A3E, 0x665850, 0x8C7C66, 0xB4A480, 0xDCD0A4),  # sandstone
    "ABCDE": (0x6A2C1C, 0xB05418, 0xE8861C, 0xFCBC30, 0xFFEC80),  # orange
    "FGHIJ": (0x2E1650, 0x562488, 0x8638BC, 0xB868E4, 0xE4A8F8),  # purple
    "KLMNO": (0x122C38, 0x1A4850, 0x286C6C, 0x44988C, 0x80C8B0),  # teal
    "PQRST": (0x5C1C44, 0x9C305C, 0xD8587C, 0xF89098, 0xFFCCB8),  # pink
    "UVWXY": (0x262A26, 0x3A4230, 0x545E3A, 0x747C48, 0x9CA064),  # moss
}

# These shine: neither fog nor darkness dims them, and they survive shrinking.
GLOWS = {
    "*": 0xFFFFE0,
    "$": 0xFFE040,
    "@": 0xFF9020,
    "!": 0xFF3030,
    "+": 0x70FF50,
    "~": 0x60F0FF,
    "%": 0xFF60F0,
}

COLORS = {
    letter: code
    for letters, codes in RAMPS.items()
    for letter, code in zip(letters, codes, strict=True)
} | GLOWS
