"""The sound, as a WAV file."""

import wave

from termrampage.audio.mixer import Samples
from termrampage.audio.pcm import CHANNELS, RATE, SAMPLE_BYTES
from termrampage.demo.export.exporter import Exporter, Job
from termrampage.frame import Frame


class Wav(Exporter):
    listens = True

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._wave = wave.Wave_write(job.cleanup.enter_context(job.draft.open("wb")))
        job.cleanup.callback(self._wave.close)
        self._wave.setparams((CHANNELS, SAMPLE_BYTES, RATE, 0, "NONE", ""))

    def hear(self, samples: Samples) -> None:
        self._wave.writeframesraw(samples.tobytes())

    def finish(self, last: Frame, tick: int) -> None:
        self._wave.close()
