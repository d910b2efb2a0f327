"""The places that mixed sound can go."""

from collections.abc import Iterable
from pathlib import Path

from termrampage.audio.outputs import device, pipes, wav
from termrampage.audio.outputs.line import Output
from termrampage.audio.speaker import CHOICES
from termrampage.errors import UserError
from termrampage.files import refuse_overwriting
from termrampage.text import printable, suggestion


def choose_output(choice: str, sources: Iterable[Path]) -> Output:
    """Return the output for a library's name or a path that is none of `sources`, or raise."""
    if choice in ("auto", "miniaudio"):
        return device.Device()
    if choice == "simpleaudio":
        return pipes.SimpleAudio()
    path = Path(choice)
    refuse_overwriting(path, sources)
    try:
        if path.is_fifo():
            return pipes.Fifo(path)
        if path.name == choice and not path.suffix:  # More likely a typo than a file's name.
            known = f"use {', '.join(CHOICES)}, a FIFO or a .wav file"
            cause = f"no such output{suggestion(choice, CHOICES)}; {known}"
        elif wav.holds_something_else(path):
            cause = "already exists, and is not a WAV file; choose another name"
        else:
            return wav.WavFile(path)
    except OSError as error:
        cause = f"{error.strerror}"
    raise UserError(printable(f"--audio {choice}: {cause}"))
