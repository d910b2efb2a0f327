"""The raw materials: oscillators, noise, and things that ring, thump, rattle and bubble."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import add

import numpy as np

from termrampage.audio.pcm import RATE

from .sound import Array, Curve, Sound, spread

Dice = np.random.Generator

BAR = (1, 2.76, 5.40, 8.93)  # The overtones of a struck bar.
PLATE = (1, 1.59, 2.14, 2.65, 3.16, 4.06, 5.13)
BELL = (0.5, 1, 1.19, 1.5, 2, 2.51, 3.01, 4.07)  # A church bell, with its minor third.


def layered(sounds: Iterable[Sound]) -> Sound:
    return reduce(add, sounds)


def times(seconds: float) -> Array:
    return np.arange(round(seconds * RATE), dtype=float) / RATE


def turns(seconds: float, hertz: Curve) -> Array:
    """How many cycles an oscillator has made by each sample."""
    return np.cumsum(spread(hertz, round(seconds * RATE))) / RATE


def sine(seconds: float, hertz: Curve) -> Sound:
    return Sound(np.sin(2 * np.pi * turns(seconds, hertz)))


def saw(seconds: float, hertz: Curve, phase: float = 0.5) -> Sound:
    cycle = (turns(seconds, hertz) + phase) % 1
    step = spread(hertz, len(cycle)) / RATE
    # Rounding the cliff over a sample each side keeps its overtones from aliasing.
    after, before = np.maximum(1 - cycle / step, 0), np.maximum(1 - (1 - cycle) / step, 0)
    return Sound(2 * cycle - 1 + after**2 - before**2)


def pulse(seconds: float, hertz: Curve, width: float = 0.5) -> Sound:
    return saw(seconds, hertz, 0) + saw(seconds, hertz, width) * -1


def noise(dice: Dice, seconds: float) -> Sound:
    return Sound(dice.standard_normal(round(seconds * RATE))).full()


def wander(dice: Dice, seconds: float, hertz: float) -> Array:
    """A value that drifts between -1 and 1, changing course `hertz` times a second."""
    return spread(dice.uniform(-1, 1, round(seconds * hertz) + 2), round(seconds * RATE))


def about(dice: Dice, value: float, share: float = 0.1) -> float:
    """A value, give or take a share of it. This is what makes each variation differ."""
    return value * dice.uniform(1 - share, 1 + share)


def burst(dice: Dice, hertz: Curve, decay: float, q: float = 1, attack: float = 0.0005) -> Sound:
    """A puff of noise: a crack if it is high and short, a slap if it is low."""
    return noise(dice, decay * 6).band(hertz, q).decay(decay, attack).full()


def thump(start: float, end: float, decay: float) -> Sound:
    """Something heavy, whose pitch drops as it settles."""
    hertz = end + (start - end) * np.exp(-times(decay * 6) / (decay / 2))
    return sine(decay * 6, hertz).decay(decay)


def ring(hertz: float, decay: float, overtones: Iterable[float] = BAR) -> Sound:
    """Struck metal or wood. The higher overtones die sooner."""
    return layered(
        sine(decay * 6, hertz * ratio).decay(decay / ratio**0.7) * max(ratio, 1) ** -0.8
        for ratio in overtones
        if hertz * ratio < 16000
    ).full()


def clack(dice: Dice, hertz: float, decay: float = 0.012) -> Sound:
    """One part of a mechanism meeting another."""
    return (ring(hertz, decay, PLATE) + burst(dice, hertz * 2.2, decay / 3)).full()


def scatter(dice: Dice, seconds: float, count: int, grain: Callable[[], Sound]) -> Sound:
    """Many small things, thinning and fading as time goes on."""
    moments = dice.uniform(0, 1, count) ** 1.6
    return layered(
        (grain() * (dice.uniform(0.3, 1) * (1.1 - moment))).at(moment * seconds)
        for moment in moments
    ).full()


def rubble(dice: Dice, seconds: float, count: int, hertz: float = 1400) -> Sound:
    return scatter(dice, seconds, count, lambda: burst(dice, about(dice, hertz, 0.7), 0.006, q=3))


def bubbles(dice: Dice, seconds: float, count: int, hertz: float) -> Sound:
    """A bubble rings at a pitch set by its size, and the pitch rises as it nears the surface."""

    def bubble() -> Sound:
        pitch = hertz * 2 ** dice.uniform(-1, 1)
        return sine(40 / pitch, (pitch, pitch * 2.2)).decay(9 / pitch, attack=0.001)

    return scatter(dice, seconds, count, bubble)


def whoosh(dice: Dice, seconds: float, hertz: Curve) -> Sound:
    return noise(dice, seconds).band(hertz, q=2.5).lowpass(5000) * (0, 0.3, 1, 0.25, 0)


def walls(dice: Dice, seconds: float) -> Sound:
    """The echoes of a click in a stone room, with as much energy as the click."""
    echoes = noise(dice, seconds).lowpass((6000, 2200, 900)).highpass(160)
    echoes = echoes.decay(seconds / 6, attack=0.01).at(0.012)
    return echoes * float(1 / np.linalg.norm(echoes.samples))


def in_room(dice: Dice, sound: Sound, seconds: float = 0.4, wet: float = 0.3) -> Sound:
    return sound + sound.through(walls(dice, seconds)) * wet
