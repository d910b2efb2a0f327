"""One run of a script, into any number of files."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TextIO

from termrampage.audio.pcm import RATE
from termrampage.demo.export.cast import Cast
from termrampage.demo.export.drafts import Drafts, writing
from termrampage.demo.export.exporter import Exporter, Job, Order
from termrampage.demo.export.gif import Gif
from termrampage.demo.export.movie import Movie
from termrampage.demo.export.png import Png, draw, take_screenshot
from termrampage.demo.export.progress import Progress
from termrampage.demo.export.stopping import exiting_at_signals
from termrampage.demo.export.studio import Studio, rehearse
from termrampage.demo.export.wav import Wav
from termrampage.demo.report import Report
from termrampage.demo.script import Script
from termrampage.engine.input import TICK_RATE

FORMATS: dict[str, type[Exporter]] = {
    ".cast": Cast,
    ".gif": Gif,
    ".png": Png,
    ".wav": Wav,
    ".mp4": Movie,
}


def export(
    script: Script, paths: Iterable[Path], order: Order, log: TextIO | None = None
) -> Report:
    """Run a script, and write each file as its suffix says. Progress goes to `log`."""
    progress = Progress(log)
    drafts = Drafts(script.sources())
    with exiting_at_signals() as check_signals, drafts, ExitStack() as cleanup:
        cleanup.callback(progress.clear)
        files = {os.path.realpath(path): (path, drafts.of(path)) for path in paths}.values()
        survey = (
            rehearse(Studio(script, order, check_signals), progress) if order.max_size else None
        )
        progress.total = survey.ticks[-1] if survey else script.ticks
        studio, exporters = Studio(script, order, check_signals), []
        for path, draft in files:
            job = Job(path, draft, order, studio.session.console.profile, survey, ExitStack())
            cleanup.callback(_tidy, job)
            with writing(path):
                exporters.append(FORMATS[path.suffix.lower()](job))
        studio.performance.on_screenshot = partial(take_screenshot, studio.session, drafts=drafts)
        _film(studio, exporters, progress)
        for exporter in exporters:
            _finish(studio, exporter)
        check_signals()
    return studio.performance.report


def _film(studio: Studio, exporters: Sequence[Exporter], progress: Progress) -> None:
    def mark(label: str) -> None:
        for exporter in exporters:
            with writing(exporter.job.path):
                exporter.mark(label, studio.tick)

    studio.performance.on_marker = mark
    mixer = studio.listen() if any(exporter.listens for exporter in exporters) else None
    for tick in studio.ticks():
        progress.show(tick, studio.performance.line)
        sound = mixer.render(RATE // TICK_RATE) if mixer else None
        for exporter in exporters:
            with writing(exporter.job.path):
                if sound is not None and exporter.listens:
                    exporter.hear(sound)
                if studio.rang:
                    exporter.ring(tick)
                if exporter.wants_frame(tick):
                    exporter.show(draw(studio.session, exporter.samples), tick)


def _finish(studio: Studio, exporter: Exporter) -> None:
    job = exporter.job
    with writing(job.path):
        exporter.finish(draw(studio.session, exporter.samples), studio.tick)
        job.cleanup.close()
        if job.order.max_size and job.draft.stat().st_size > job.order.max_size:
            raise job.too_large()


def _tidy(job: Job) -> None:
    with suppress(OSError):  # There is something left to do only if another error is on its way.
        job.cleanup.close()
