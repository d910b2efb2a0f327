"""Keeps a worker that runs for days no larger than its present players need."""

import ctypes
import gc

# Departures. Each leaves a game's arrays in reference cycles, and Python, which counts objects and
# not bytes, would let a hundred pile up. Releasing them stops the worker for about a frame.
RELEASE_EVERY = 16

_malloc_trim = getattr(ctypes.CDLL(None), "malloc_trim", None)  # Only glibc has it.


def release() -> None:
    """Free the games that have ended, and give their pages back to the system."""
    gc.collect()
    if _malloc_trim:  # Or the heap would stay as large as at its busiest moment.
        _malloc_trim(ctypes.c_size_t(0))
