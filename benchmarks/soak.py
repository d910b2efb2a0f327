"""32 players join, fight and leave, alone and in rooms, by SSH and telnet, on two workers.

Usage: python -m benchmarks.soak [MINUTES]

It fails on an error in the server's log, on a replica whose state its host never had, and on
memory that still grows in the second half. It needs Linux, for /proc.
"""

import random
import re
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.clients import Player, drive
from benchmarks.telnet import telnet_player
from tests.support.hosting import CTRL_C, ENTER, UP, Server, footprint

PLAYERS, KEYS, REPORTS = 32, 64, 12
GAMES = ["", "", "", "deathmatch", "deathmatch", "deathmatch", "coop", "coop ours", "waves"]
STAYS = 5, 120  # Seconds.
KEY_GAP = 0.25
MOVES = [b"w", b"w", b"w ", b" ", b" ", b"f ", b"\x1b[C", b"\x1b[D", b"a", b"d", b"e", ENTER]
ERROR = re.compile(r".*(?:Traceback|Error|crashed|[Ee]xception|Warning|worker ended).*")
MOST_GROWTH = 1.05


class Visitor(Player):
    def __init__(self, *args, **how):
        super().__init__(*args, **how)
        self.leaves_at = time.monotonic() + random.uniform(*STAYS)
        self.cut = random.random() < 0.5

    def press_keys(self, now):
        if self.frames:
            self.type(CTRL_C if now > self.leaves_at and not self.cut else random.choice(MOVES))

    @property
    def gone(self):
        return self.process.poll() is not None or time.monotonic() > self.leaves_at + 2


def arrive(server, name):
    if random.random() < 0.25:
        visitor = telnet_player(server, name, kind=Visitor)
        visitor.opening = random.choice([ENTER, UP + ENTER])  # A new game, or an open one.
        return visitor
    return Visitor(server, name, command=random.choice(GAMES).split())


def compare_states(log):
    """Return how many states the replicas have logged, and how many of them no host has."""
    states = re.findall(r"^state (\w+) (.*)\n", log, re.MULTILINE)
    hosted = {state for role, state in states if role == "host"}
    copies = [state for role, state in states if role != "host"]
    return len(copies), sum(state not in hosted for state in copies)


def soak(server, seconds):
    """Report as it goes, and return the mean memory of each report."""
    start, here, count, memory = time.monotonic(), {}, Counter(), []
    try:
        for report in range(1, REPORTS + 1):
            readings = []
            while time.monotonic() < start + seconds * report / REPORTS:
                for name in [name for name, it in here.items() if it.gone]:
                    count.update(visits=1, frames=len(here[name].frames))
                    here.pop(name).close()
                free = [name for n in range(KEYS) if (name := f"player{n}") not in here]
                for name in random.sample(free, PLAYERS - len(here)):
                    here[name] = arrive(server, name)
                drive(list(here.values()), 2, key_gap=KEY_GAP)
                readings.append(footprint(server))
            mebibytes, files = np.mean(readings, axis=0)
            memory.append(mebibytes)
            log = server.log()
            print(
                f"{(time.monotonic() - start) / 60:5.1f} min: {mebibytes:5.1f} MiB, {files:.0f} "
                f"files, {count['visits']:,} visits, {count['frames']:,} frames, "
                "{:,} states compared, {} out of step, {} errors".format(
                    *compare_states(log), len(ERROR.findall(log))
                ),
                flush=True,
            )
    finally:
        for visitor in here.values():
            visitor.close()
    return memory


def main():
    minutes = float(sys.argv[1]) if sys.argv[1:] else 60
    command = [sys.executable, "-P", Path(__file__).with_name("soak_server.py"), "serve"]
    options = "--public", "--workers", "2", "--telnet", "0"
    with TemporaryDirectory() as folder:
        with Server(Path(folder), *options, command=command) as server:
            memory = soak(server, minutes * 60)
        log = server.log()
    compared, wrong = compare_states(log)
    faults = ERROR.findall(log)
    if wrong or not compared:
        faults.append(f"{wrong} of {compared} states were out of step")
    if np.mean(memory[-3:]) > MOST_GROWTH * np.mean(memory[-6:-3]):
        faults.append("the memory grows")
    print("\n".join(faults) or "Flat memory, no error, and no match out of step.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
