"""Other programs: skipping a test without them, and waiting for them."""

import shutil
import time

import pytest

PATIENCE = 60  # Seconds, for a loaded machine.


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


def wait_for(condition, meanwhile=lambda: time.sleep(0.02), screen=str):
    """Return the condition's result once it is true. `screen` tells what was there instead."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{screen()}"
        meanwhile()
    return result
