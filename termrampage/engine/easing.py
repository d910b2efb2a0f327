"""Quadratic easings: each maps a time from 0 to 1 onto a progress from 0 to 1."""


def linear(t: float) -> float:
    return t


def ease_in(t: float) -> float:
    return t * t


def ease_out(t: float) -> float:
    return 1 - ease_in(1 - t)


def ease_in_out(t: float) -> float:
    return ease_in(2 * t) / 2 if t < 0.5 else (1 + ease_out(2 * t - 1)) / 2
