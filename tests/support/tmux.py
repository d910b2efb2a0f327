"""A tmux server of a test's own."""

import shlex
import shutil
import subprocess
import tempfile
import time

import pytest

from tests.support.pty_run import PATIENCE, clean_environ


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


class Tmux:
    def __init__(self, command, home, size=(80, 24)):
        self._folder = tempfile.TemporaryDirectory()  # A socket's path has to be short.
        self._environ = clean_environ(home, TERM="xterm-256color", SHELL="/bin/sh")
        window = ["-x", str(size[0]), "-y", str(size[1]), "-c", str(home)]
        self("-f", "/dev/null", "new-session", "-d", *window, shlex.join(map(str, command)))

    def __call__(self, *arguments, check=True):
        command = ["tmux", "-u", "-S", f"{self._folder.name}/socket", *arguments]
        done = subprocess.run(command, env=self._environ, capture_output=True, check=check)
        return done.stdout.decode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self("kill-server", check=False)
        self._folder.cleanup()

    def press(self, *keys):
        self("send-keys", *keys)

    def text(self, colors=False):
        return self("capture-pane", "-p", *["-e"] * colors)

    def state(self, name):
        """Return one of tmux's format variables, such as alternate_on."""
        return self("display-message", "-p", f"#{{{name}}}").strip()

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the screen says:\n{self.text()}"
            time.sleep(0.03)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text())
