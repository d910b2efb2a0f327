"""A session that picks up changes to its level files as they are saved."""

from collections.abc import Callable
from contextlib import suppress

from termrampage.app.library import Library
from termrampage.app.session import Session
from termrampage.app.shell import Shell
from termrampage.audio.speaker import Speaker
from termrampage.errors import UserError
from termrampage.maps.pack import Pack

POLL_SECONDS = 0.3


class ReloadingSession(Session):
    def __init__(self, shell: Shell, speaker: Speaker, load: Callable[[], Pack]) -> None:
        super().__init__(shell, speaker)
        self._load = load
        self._poll_at = 0.0
        self._stamps = self._read_stamps()

    def step(self, data: bytes, now: float) -> bytes:
        if now >= self._poll_at:
            self._poll_at = now + POLL_SECONDS
            if (stamps := self._read_stamps()) != self._stamps:
                self._stamps = stamps
                self._reload()
        return super().step(data, now)

    def _reload(self) -> None:
        shell, files = self.shell, self.shell.library.pack.files
        try:
            library = Library(self._load(), shell.library.key)
            self.speaker.reload()
        except UserError as error:
            shell.alert = str(error).partition("\n")[0]
            return
        shell.library = library
        if shell.library.pack.files != files:
            self._stamps = self._read_stamps()
        shell.alert = ""
        shell.notify("Reloaded")
        for screen in shell.screens:
            screen.revise()

    def _read_stamps(self) -> dict[int, tuple[int, int]]:
        stamps, pack = {}, self.shell.library.pack
        sounds = sorted(pack.sound_folder.glob("*")) if pack.sound_folder else []
        for number, path in enumerate([*pack.files, *sounds]):
            with suppress(OSError):  # An editor may remove a file for a moment as it saves.
                status = path.stat()
                stamps[number] = status.st_mtime_ns, status.st_size
        return stamps
