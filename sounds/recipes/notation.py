"""The language of the scores.

A line is bars between `|`, and a bar is shared equally among its steps. A step is one of:

    C#4         that note
    1 3 5 7     that note of the current chord; 8, 10 and 12 are an octave up
    b2 2 4 b5   that far above the chord's root, whatever the chord
    *           the whole chord
    X x o       a drum hit: hard, plain or soft. Drum steps need no spaces between them.
    -           the step before goes on
    .           a rest
"""

import re
from typing import NamedTuple

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
NAMED = re.compile(r"([A-G])([#b]?)(.*)")
QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "m7b5": (0, 3, 6, 10),
    "dim": (0, 3, 6, 9),
}
INTERVALS = {"b2": 1, "2": 2, "4": 5, "b5": 6}
HITS = {"X": 1.0, "x": 0.75, "o": 0.4}


class Step(NamedTuple):
    symbol: str
    start: float  # In bars.
    end: float


def steps(line: str, bars: int) -> list[Step]:
    """Read a line, repeating it to fill so many bars."""
    written = [bar.split() for bar in line.strip(" \n|").split("|")]
    if bars % len(written):
        raise ValueError(f"{len(written)} bars do not fill {bars}: {line}")
    found: list[Step] = []
    for number in range(bars):
        bar = written[number % len(written)]
        if set("".join(bar)) <= {*HITS, "."}:
            bar = list("".join(bar))
        for place, symbol in enumerate(bar):
            start, end = number + place / len(bar), number + (place + 1) / len(bar)
            if symbol == "-":
                found[-1] = found[-1]._replace(end=end)
            else:
                found.append(Step(symbol, start, end))
    return [step for step in found if step.symbol != "."]


def _named(symbol: str) -> tuple[int, str]:
    """Split "F#m" or "F#4" into semitones above C, and the rest."""
    match = NAMED.fullmatch(symbol)
    if match is None:
        raise ValueError(f"not a note or a chord: {symbol}")
    return LETTERS[match[1]] + ACCIDENTALS[match[2]], match[3]


def key(note: str) -> int:
    """Return a note's MIDI number: 60 for C4."""
    semitones, octave = _named(note)
    return semitones + 12 * (int(octave) + 1)


def hertz(key: int) -> float:
    return float(440 * 2 ** ((key - 69) / 12))


def keys(symbol: str, chord: str, lowest: int) -> list[int]:
    """Return the notes of a step. Chords and roots lie in the octave from `lowest` up."""
    if symbol[0] in LETTERS:
        return [key(symbol)]
    root, quality = _named(chord)
    tones = QUALITIES[quality]
    if symbol == "*":  # Folding every chord into one octave moves each voice the least.
        return [lowest + (root + tone - lowest) % 12 for tone in tones]
    degrees = dict(zip(("1", "3", "5", "7"), (*tones, 10), strict=False))
    degrees |= {"8": 12, "10": 12 + tones[1], "12": 12 + tones[2], **INTERVALS}
    return [lowest + (root - lowest) % 12 + degrees[symbol]]
