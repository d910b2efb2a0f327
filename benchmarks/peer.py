"""termrampage beside batgrl, in one run, on the same scenes. It needs batgrl, and so Python 3.12.

    python benchmarks/peer.py [LEVELS] [--level N]... [--repeats N] [--only frames|processes]

Frames: both draw the same map, textures, sprites and camera path, and write to the null device.
Processes: each runs in a pty at the start of the first level, stands still, and then turns.
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import peer_frames
import peer_processes
from scene import Scene

from termrampage.maps.load import load_pack
from termrampage.render.gallery import Gallery
from termrampage.resources import shipped
from tests.support.answers import SILENT
from tests.support.pty_run import PtyRun

CPU_GOALS = {(80, 24): 0.8, (160, 48): 0.5, (240, 67): 0.5}
PROCESS_SIZE = 160, 48
PATH_FRAMES = 600
FIGHT_FRAMES = 3600
SECONDS = 3


def row(name, ours, other, goal, style=",.0f"):
    verdict = "ok" if ours <= goal * other else "MISSED"
    ratio = f"{ours / other:5.2f} (at most {goal}) {verdict}"
    print(f"  {name:42} {ours:8{style}} / {other:<8{style}} = {ratio}", flush=True)


def limit(name, figure, goal, style=".0f"):
    verdict = "ok" if figure <= goal else "MISSED"
    print(f"  {name:42} {figure:8{style}} (at most {goal}) {verdict}", flush=True)


def compare_frames(level, gallery, repeats):
    scene = Scene(level, gallery, PATH_FRAMES)
    for size, goal in CPU_GOALS.items():
        print(f"{level.name}, {size[0]}x{size[1]}")
        cpu = peer_frames.cpu(scene, size, repeats)
        row("ms a frame, exact / batgrl", cpu["exact"], cpu["batgrl"], goal, ".3f")
        row("ms a frame, lossy / exact", cpu["lossy"], cpu["exact"], 3, ".3f")
        median, slow = peer_frames.fight(level, gallery, size, FIGHT_FRAMES)
        row("ms in a fight, 99th percentile / median", slow, median, 3, ".3f")
        sizes, psnr = peer_frames.traffic(scene, size)
        row("bytes, exact / plain diff", sizes["exact"], sizes["plain"], 0.8)
        row("bytes, lossy / plain diff", sizes["lossy"], sizes["plain"], 0.5)
        row("bytes, lossy / batgrl", sizes["lossy"], sizes["batgrl"], 0.5)
        print(
            f"  {'lossy PSNR, dB':42} {psnr:8.1f} (at least 30) {'ok' if psnr >= 30 else 'MISSED'}"
        )


def compare_processes(levels, level, gallery, repeats):
    ours_command = [*peer_processes.OURS, str(levels.resolve())]
    with TemporaryDirectory() as home:
        scene_file = Path(home, "scene.npz")
        np.savez(scene_file, **Scene(level, gallery, 1).for_batgrl(*PROCESS_SIZE))
        commands = ours_command, peer_processes.batgrl(scene_file)
        runs = [
            [peer_processes.run(command, home, PROCESS_SIZE, SECONDS) for command in commands]
            for _ in range(repeats)
        ]
        started = time.monotonic()
        with PtyRun(ours_command, home, SILENT, PROCESS_SIZE) as terminal:
            unanswered_ms = peer_processes.first_frame(terminal, started)
    ours, theirs = (peer_processes.Run(*figures) for figures in np.median(runs, axis=0))
    print(f"Whole processes, {PROCESS_SIZE[0]}x{PROCESS_SIZE[1]}, termrampage / batgrl")
    print(f"  {'frames a second, turning':42} {ours.frame_rate:8.0f} / {theirs.frame_rate:.0f}")
    row("ms of CPU a frame", ours.frame_ms, theirs.frame_ms, 0.8, ".3f")
    row("ms to the first frame", ours.first_frame_ms, theirs.first_frame_ms, 1)
    row("peak MiB", ours.peak_mib, theirs.peak_mib, 1, ".1f")
    limit("ms to the first frame, with no replies", unanswered_ms, 1000)
    limit("bytes a second, standing still", ours.idle_bytes, 0)
    limit("% of a core, standing still", 100 * ours.idle_share, 3, ".1f")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("levels", nargs="?", type=Path, default=shipped("levels"))
    parser.add_argument("--level", type=int, action="append", help="default: first, middle, last")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", choices=("frames", "processes"))
    args = parser.parse_args()
    pack = load_pack(args.levels)
    gallery, count = Gallery(pack.pictures), len(pack.levels)
    if args.only != "processes":
        for number in args.level or sorted({1, (count + 1) // 2, count}):
            compare_frames(pack.levels[number - 1], gallery, args.repeats)
    if args.only != "frames":
        compare_processes(args.levels, pack.levels[0], gallery, args.repeats)


if __name__ == "__main__":
    main()
