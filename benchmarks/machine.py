"""How fast the machine is just now. A virtual core's speed varies with its host's other work."""

import time


def loop_ms():
    """Return the milliseconds of CPU that a fixed Python loop takes."""
    started, table = time.thread_time(), {}
    for number in range(1_000_000):
        table[number & 1023] = number * 0.5
    return (time.thread_time() - started) * 1000


if __name__ == "__main__":
    print(f"The fixed loop takes {loop_ms():.0f} ms")
