"""Where this user's files are."""

from pathlib import Path

from platformdirs import user_config_path, user_data_path

from termrampage.app.storage.folder import FolderShelf
from termrampage.app.storage.store import Store

NAME = "termrampage"


def home_store() -> Store:
    data = FolderShelf(user_data_path(NAME))
    return Store(saves=data, scores=data, settings=FolderShelf(user_config_path(NAME)))


def own_sounds() -> Path:
    return (user_data_path(NAME) / "sounds").resolve()
