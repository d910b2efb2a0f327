"""The server's own key, and those of the players who may come in."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh
from asyncssh import SSHAuthorizedKeys, SSHKey

from termrampage.errors import UserError
from termrampage.text import read_bytes, read_text

SIZE_LIMIT = 2**20


def host_key(path: Path) -> SSHKey:
    """Read the key, which is made the first time."""
    try:
        if not path.exists():
            _make_key(path)
        if path.stat().st_mode & 0o077:
            raise UserError(f"{path}: others can reach this private key; run chmod 600 on it")
        return asyncssh.import_private_key(read_bytes(path, SIZE_LIMIT))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except ValueError:
        raise UserError(f"{path}: not a private key; remove it, and a new one is made") from None


def _make_key(path: Path) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:  # Its mode is 600.
        draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):  # Unlike a rename, a link never replaces a key.
            os.link(draft.name, path)


class GuestList:
    """An authorized_keys file. It is read again when it changes, so it needs no restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = ""
        self._keys = SSHAuthorizedKeys()

    def check(self) -> None:
        """Raise UserError for a file that would not admit everyone that it seems to."""
        cure = "name a file of public keys with --authorized-keys, or admit anyone with --public"
        try:
            lines = _key_lines(read_text(self._path, SIZE_LIMIT))
        except UserError as error:
            raise UserError(f"{error}\n{cure}") from None
        if not lines:
            raise UserError(f"{self._path}: it has no keys\n{cure}")
        for number, line in lines.items():
            try:
                SSHAuthorizedKeys(line)
            except ValueError:
                hint = "each line should be like the one in ~/.ssh/id_ed25519.pub"
                raise UserError(f"{self._path}:{number}: not a public key; {hint}") from None

    def admits(self, key: SSHKey, address: str) -> bool:
        try:
            text = read_text(self._path, SIZE_LIMIT)
        except UserError:
            return False
        if text != self._text:
            self._text, self._keys = text, SSHAuthorizedKeys()
            for line in _key_lines(text).values():
                with suppress(ValueError):  # One slip should not lock everyone out.
                    self._keys.load(line)
        return self._keys.validate(key, address, address) is not None


def _key_lines(text: str) -> dict[int, str]:
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return {number: line for number, line in lines if line and not line.startswith("#")}
