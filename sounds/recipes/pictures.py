"""A sound's waveform above its spectrogram, for judging it by eye."""

import numpy as np
from PIL import Image, ImageDraw

from termrampage.audio.decode import AudioSegment
from termrampage.audio.pcm import RATE

WAVE_HEIGHT, SPECTRUM_HEIGHT = 60, 170
LOWEST, HIGHEST = 40, 16000  # Hertz, on a scale of octaves.
DYNAMIC_RANGE = 65  # Decibels.
HEAT = ((0, 0, 10), (60, 10, 110), (190, 50, 80), (250, 150, 20), (255, 255, 200))


def picture(name: str, audio: AudioSegment, width: int, window: int) -> Image.Image:
    samples = np.array(audio.set_channels(1).get_array_of_samples()) / 32768
    centres = np.linspace(0, len(samples) - 1, width).astype(int)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(samples, window // 2), window)
    spectra = np.abs(np.fft.rfft(windows[centres] * np.hanning(window), 4 * window))
    rows = (np.geomspace(HIGHEST, LOWEST, SPECTRUM_HEIGHT) * 4 * window / RATE).astype(int)
    warmth = 1 + 20 * np.log10(spectra.T[rows] / spectra.max() + 1e-9) / DYNAMIC_RANGE
    colors = [np.interp(warmth, np.linspace(0, 1, len(HEAT)), ramp) for ramp in np.transpose(HEAT)]

    image = Image.new("RGB", (width, WAVE_HEIGHT + SPECTRUM_HEIGHT), "#181820")
    image.paste(Image.fromarray(np.dstack(colors).astype(np.uint8)), (0, WAVE_HEIGHT))
    draw = ImageDraw.Draw(image)
    for x, column in enumerate(np.array_split(samples, width)):
        top, bottom = (WAVE_HEIGHT / 2 * (1 - level) for level in (column.max(), column.min()))
        draw.line((x, top, x, bottom), "#4a9")
    draw.text((width - 2, 0), f"{name} {audio.duration_seconds:.2f} s", "white", anchor="ra")
    return image
