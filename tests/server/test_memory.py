import os
import platform
import subprocess
import sys

import pytest

# Each game is a cycle, and has something after it in the heap that outlasts it.
PROGRAM = """
import gc
from termrampage.server.memory import release

def pages():
    return int(open("/proc/self/statm").read().split()[1])

gc.disable()
survivors = []
for _ in range(1000):
    game = [b"x" * 100_000]
    game.append(game)
    survivors.append(b"x" * 2000)
before = pages()
release()
print(before - pages())
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it needs glibc, and /proc")
def test_games_that_have_ended_go_back_to_the_system():
    pages = int(subprocess.check_output([sys.executable, "-c", PROGRAM]))
    assert pages * os.sysconf("SC_PAGE_SIZE") > 50_000_000
