"""Reads a score, and has the band play it."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from termrampage.audio.pcm import RATE

from .instruments import DRUMS, INSTRUMENTS
from .mastering import gain_to
from .notation import HITS, hertz, key, keys, steps
from .sound import Sound
from .sources import Dice, layered, walls

TAIL = 3  # Seconds for the last notes to ring.


class Player(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    plays: str  # An instrument or a drum.
    level: float  # Decibels, beside the other players.
    pan: float = 0
    echo: float = 0.15
    lowest: str = "C4"  # Of the chords and roots.


class Score(msgspec.Struct, forbid_unknown_fields=True):
    tempo: float
    form: list[str]  # The sections, in order.
    band: dict[str, Player]
    sections: dict[str, dict[str, str]]  # Chords, and a line for each player who takes part.
    loudness: float = -21  # Decibels.
    swing: float = 0.5  # Where the second half of a beat falls.

    @classmethod
    def read(cls, path: Path) -> "Score":
        return msgspec.toml.decode(path.read_bytes(), type=cls)

    @property
    def seconds(self) -> float:
        return self._clock(sum(map(self._bars, self.form)))

    def notes(self, part: str) -> Iterator[tuple[str, str, float, float]]:
        """Yield the symbol, chord, start and length in seconds of each step that a player has."""
        first_bar = 0
        for name in self.form:
            section, bars = self.sections[name], self._bars(name)
            if strangers := section.keys() - {"chords", *self.band}:
                raise ValueError(f"not in the band: {strangers}")
            chords = steps(section["chords"], bars)
            for symbol, start, end in steps(section.get(part, "."), bars):
                chord = next(chord.symbol for chord in chords if start < chord.end)
                begins, ends = self._clock(first_bar + start), self._clock(first_bar + end)
                yield symbol, chord, begins, round(ends - begins, 3)
            first_bar += bars

    def _bars(self, section: str) -> int:
        return self.sections[section]["chords"].count("|") + 1

    def _clock(self, bars: float) -> float:
        beat, within = divmod(bars * 4, 1)
        return (beat + float(np.interp(within, (0, 0.5, 1), (0, self.swing, 1)))) * 60 / self.tempo


def perform_part(dice: Dice, score: Score, part: str) -> Sound:
    player = score.band[part]

    @cache
    def sound(symbol: str, chord: str, seconds: float) -> Sound:
        if symbol in HITS:
            return DRUMS[player.plays](dice) * HITS[symbol]
        notes = keys(symbol, chord, key(player.lowest))
        return layered(INSTRUMENTS[player.plays](hertz(note), seconds).full() for note in notes)

    tape = np.zeros(round((score.seconds + TAIL) * RATE))
    for symbol, chord, start, seconds in score.notes(part):
        place = tape[round(start * RATE) :]
        samples = sound(symbol, chord, seconds).samples[: len(place)]
        place[: len(samples)] += samples * dice.uniform(0.85, 1)  # No two strokes are alike.
    return Sound(tape) * gain_to(player.level, Sound(tape), span=0.4)


def perform(dice: Dice, score: Score, looped: bool) -> list[Sound]:
    """Return the left and right channels."""
    parts = [(player, perform_part(dice, score, part)) for part, player in score.band.items()]
    sent = layered(sound * player.echo for player, sound in parts)
    channels = []
    for side in (-1, 1):
        direct = layered(sound * (1 + side * player.pan) ** 0.5 for player, sound in parts)
        heard = direct + sent.through(walls(dice, 1.6))  # Each ear has echoes of its own.
        ending = Sound(heard.samples[: len(direct.samples)]).fade(0.001, 1)
        channels.append(heard.wrapped(score.seconds) if looped else ending)
    gain = gain_to(score.loudness, layered(channels) * 0.5, span=3)
    return [channel * gain for channel in channels]
