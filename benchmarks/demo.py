"""Export the autopilot's play in each format, and report speed, size and peak memory.

Each export is a run of the command, start-up included. CPU time includes ffmpeg's.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXPORTS = [
    "",
    "-o demo.cast",
    "-o demo.cast --max-size 8M",
    "-o demo.cast --exact",
    "-o demo.gif",
    "-o demo.png",
    "-o demo.wav",
    "-o demo.mp4",
]


def measure(script: str, options: str, size: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "script").write_text(script)
        command = [sys.executable, "-m", "termrampage", "demo", "script", "--json", "--size", size]
        start = time.perf_counter()
        with subprocess.Popen(
            [*command, *options.split()], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
            output, errors = process.communicate()
        if status:
            sys.exit(errors.decode())
        written = sum(path.stat().st_size for path in Path(folder).glob("demo.*"))
    seconds, cpu = json.loads(output)["seconds"], usage.ru_utime + usage.ru_stime
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{script:14} {options or '--json':28} {wall:7.2f} {cpu:7.2f} {seconds / cpu:8.0f}x"
        f" {written / 1e6:8.2f} {peak:8.0f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, nargs="+", default=[60, 600])
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--only", default="", help="the exports whose options have this text")
    args = parser.parse_args()
    print(f"{'script':14} {'export':28}  wall s   CPU s  real/CPU       MB peak MiB")
    for options in EXPORTS:
        if args.only in options and ("mp4" not in options or shutil.which("ffmpeg")):
            for seconds in args.seconds:
                # The limit grows with the length, so that each run has the same picture.
                limited = options.replace("8M", f"{8 * seconds / 60:g}M")
                measure(f"autoplay {seconds}s", limited, args.size)
    if not args.only:
        measure("autoplay", "", args.size)


if __name__ == "__main__":
    main()
