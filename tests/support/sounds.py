"""Sound files whose samples are known, and ways to measure what comes out."""

import wave

import numpy as np

from termrampage.audio.pcm import RATE


def tone(hertz, seconds=1.0, level=8000, rate=RATE):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def write_wav(path, samples, rate=RATE):
    """Write mono samples, or stereo ones of shape (frames, 2)."""
    samples = np.round(samples).astype("<i2")
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((samples.ndim, 2, rate, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return path


def stereo(data):
    return np.frombuffer(data, "<i2", count=len(data) // 4 * 2).reshape(-1, 2).astype(float)


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def strength(samples, hertz):
    """The amplitude of one frequency in mono samples."""
    turning = np.exp(2j * np.pi * hertz * np.arange(len(samples)) / RATE)
    return 2 * abs(samples @ turning) / len(samples)


def biggest_step(samples):
    return np.abs(np.diff(samples.astype(float), axis=0)).max()


def dropouts(samples):
    """Count the gaps of over half a millisecond in sound that should have none."""
    sounding = np.flatnonzero(samples.any(axis=1))
    return int((np.diff(sounding) > RATE // 2000).sum())
