"""A real server on loopback, and the real OpenSSH client to reach it."""

import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.pty_run import GAME, PATIENCE, PtyRun, clean_environ

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
DOWN, ENTER, CTRL_C, QUICK_SAVE = b"\x1b[B", b"\r", b"\x03", b"\x1b[15~"


def wait_until(condition, *terminals):
    """Wait, while the terminals go on reading and answering."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "\n".join(["gave up", *(t.text() for t in terminals)])
        if not any([terminal.pump(0) for terminal in terminals]):  # noqa: C419 (Pump them all.)
            time.sleep(0.005)
    return result


def make_key(folder, name):
    path = folder / f"{name}.key"
    if not path.exists():
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def public_key(folder, name):
    return Path(f"{make_key(folder, name)}.pub").read_text()


def ssh_command(folder, port, name, *options, user=None):
    """With no name, the client has no key."""
    settings = {
        "IdentitiesOnly": "yes",
        "IdentityAgent": "none",
        "IdentityFile": make_key(folder, name) if name else "none",
        "StrictHostKeyChecking": "no",
        "UserKnownHostsFile": os.devnull,
        "LogLevel": "INFO",
    }
    words = ["ssh", "-F", os.devnull, "-p", str(port), "-l", user or name or "guest", *options]
    return [*words, *(f"-o{key}={value}" for key, value in settings.items()), "127.0.0.1"]


def choose(terminal, text):
    """Walk down a menu to an item, and choose it."""

    def chosen():
        return re.search(r"^[^◄\n]*?► (\S+(?: \S+)*)", terminal.text(), re.MULTILINE)

    terminal.wait_for(text)
    while not (before := wait_until(chosen, terminal)[1]).startswith(text):
        terminal.type(DOWN)
        terminal.wait_until(lambda: (now := chosen()) and now[1] != before)
    terminal.type(ENTER)


class Server:
    def __init__(self, folder, *options, command=None):
        self.folder, self.data = folder, folder / "data"
        self._log = folder / "log"
        self.keys = folder / "authorized_keys"
        if "--public" not in options:
            if not self.keys.exists():
                self.keys.write_text(public_key(folder, "alice") + public_key(folder, "bob"))
            options = ("--authorized-keys", self.keys, *options)
        usual = ["--port", "0", "--workers", "1", "--max-per-address", "500", "--data", self.data]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*(command or [*GAME, "serve"]), *usual, *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=clean_environ(folder),
            )
        self.port = int(self.wait_for_log(r"listening on \S+ port (\d+)")[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def log(self):
        return self._log.read_text()

    def wait_for_log(self, pattern, *terminals):
        def found():
            ended = self.process.poll() is not None
            match = re.search(pattern, self.log())
            assert match or not ended, self.log()
            return match

        return wait_until(found, *terminals)

    def workers(self):
        """Return their process ids."""
        command = ["ps", "-A", "-o", "pid=", "-o", "ppid="]
        rows = map(str.split, subprocess.check_output(command, text=True).splitlines())
        return [int(pid) for pid, parent in rows if int(parent) == self.process.pid]

    def kill(self):
        """Kill every process at once, as a power cut would."""
        workers = self.workers()
        self.process.send_signal(signal.SIGSTOP)
        for pid in workers:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()

    def ssh(self, name, *options, user=None):
        return ssh_command(self.folder, self.port, name, *options, user=user)

    def terminal(self, name, *options, user=None, **how):
        return PtyRun(self.ssh(name, *options, user=user), self.folder, **how)

    def run(self, name, *options, command=()):
        return subprocess.run(
            [*self.ssh(name, *options), *command],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=clean_environ(self.folder, TERM="xterm"),
            text=True,
            timeout=PATIENCE,
        )
