import pytest

from tests.support.hosting import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A public server. Its two workers take turns, so two connections are in two processes."""
    with Server(tmp_path_factory.mktemp("public"), "--public", "--workers", "2") as running:
        yield running
