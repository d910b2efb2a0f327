"""Watching another player."""

from tests.support.answers import VT100
from tests.support.hosting import (
    CTRL_C,
    ENTER,
    UP,
    Server,
    choose,
    showed,
    shows,
    start_game,
    wait_until,
)
from tests.support.openssh import needs_ssh


@needs_ssh
def test_watching_needs_leave_and_works_across_workers(tmp_path):
    with Server(tmp_path, "--workers", "2") as server, server.terminal("alice") as alice:
        alice.wait_for("New game")
        with server.terminal("bob", model=VT100, size=(70, 20)) as bob:
            start_game(alice)
            shows(bob, "Online: alice#", alice)
            assert "Watch alice" not in bob.text()
            alice.type(b"p")
            choose(alice, "Back to the title")
            choose(alice, "Let others watch")
            choose(alice, "Continue")
            shows(bob, "Watch alice#", alice)
            bob.type(UP + ENTER)
            wait_until(lambda: "Pistol" in bob.text().splitlines()[19], alice, bob)
            showed(alice, "1 watching", bob)
            assert bob.output.isascii()

            alice.type(b"p")
            shows(bob, "Waiting for alice", alice)
            bob.type(b"t")
            showed(bob, "Watchers cannot chat", alice)
            alice.type(CTRL_C)
            showed(bob, "can no longer be watched", alice)
