"""The real OpenSSH client and server, with keys and settings of a test's own."""

import getpass
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import needs
from tests.support.pty_run import clean_environ

SSHD = shutil.which("sshd", path=f"{os.defpath}:/usr/sbin")
needs_ssh = needs("ssh", "ssh-keygen")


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


def sshd_command(folder, settings="", keys=None):
    """Return a real sshd in inetd mode: it serves the one connection on its standard streams."""
    if not SSHD or (os.getuid() == 0 and not Path("/run/sshd").is_dir()):
        pytest.skip("needs sshd and, as root, /run/sshd")
    home = " ".join(f"{name}={value}" for name, value in clean_environ(folder).items())
    (folder / "keys").write_text(keys or public_key(folder, "alice"))
    (folder / "sshd_config").write_text(
        f"HostKey {make_key(folder, 'host')}\nAuthorizedKeysFile {folder}/keys\nStrictModes no\n"
        f"UsePAM no\nSubsystem sftp internal-sftp\nSetEnv {home}\n{settings}"
    )
    return [SSHD, "-i", "-f", f"{folder}/sshd_config", "-E", f"{folder}/log"]


def through_sshd(folder, *options, settings="", keys=None):
    """Return alice's ssh command, with that sshd as its proxy. It ends with a host."""
    proxy = f"-oProxyCommand={shlex.join(sshd_command(folder, settings, keys))}"
    return ssh_command(folder, 22, "alice", proxy, *options, user=getpass.getuser())
