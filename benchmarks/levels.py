"""Time the loading of large levels in each format, and the refusal of files past the limits.

A load is `load_pack`, checker included: the first in a process, then the best of five more. A
refusal is a whole `termrampage check` process, under a cap on its address space.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from PIL import Image

from termrampage.maps.limits import MAX_FILE
from tests.support.level_files import toml_level, write
from tests.support.wolf_files import wolf_level, write_game

MEMORY_CAP = 512 << 20
TIME_LOADS = """
import sys, time, pathlib
from termrampage.maps.load import campaign, load_pack
times = []
for _ in range(6):
    began = time.process_time()
    load_pack(pathlib.Path(sys.argv[1])) if sys.argv[1:] else campaign().levels[0]
    times.append(1000 * (time.process_time() - began))
print(f"{times[0]:10.1f}{min(times[1:]):10.1f}")
"""


def crowded(side: int) -> str:
    """Return a grid of rooms with 150 monsters and 200 props."""
    cells = {}
    for y in range(side):
        for x in range(side):
            border = min(x, y) == 0 or max(x, y) == side - 1
            wall = x % 8 == 0 or y % 8 == 0
            cells[x, y] = "#" if border else "." if not wall else "D" if x % 8 + y % 8 == 4 else "#"
    free = random.Random(1).sample([at for at, mark in cells.items() if mark == "."], 351)
    cells |= zip(free, ">" + "z" * 150 + "o" * 200, strict=True)
    return "\n".join("".join(cells[x, y] for x in range(side)) for y in range(side))


def retro(drawing: str, bare: bool = False) -> dict:
    marks = "".join(drawing.split())
    level = {"width": drawing.index("\n"), "tiles": [int(mark == "#") for mark in marks]}
    things = [{">": 1, "z": 2, "D": 3, "o": 6}.get(mark, 0) for mark in marks]
    return level | ({"monsters": 150, "medkits": 200} if bare else {"things": things})


def loads(folder: Path):
    yield "the campaign's first level", None
    for side in (64, 256, 512):
        drawing = crowded(side)
        yield f"TOML {side}x{side}", write(folder, toml_level(drawing))
        yield f"Retro Rampage {side}x{side}", write(folder, retro(drawing))
        yield f"Retro Rampage {side}x{side}, furnished", write(folder, retro(drawing, bare=True))
    level = wolf_level(crowded(64), D=(90, 0), z=(108, 108), o=(108, 24))
    yield "Wolfenstein 64x64", write_game(folder, {0: level})
    yield "Wolfenstein, 60 levels", write_game(folder, dict.fromkeys(range(60), level))


def refusals(folder: Path):
    def filled(start: str, unit: str, end: str = "", name: str = "level.toml") -> Path:
        count = (MAX_FILE - 100) // len(unit)
        return write(folder, start + unit * count + end, name)

    with (huge := folder / "huge.json").open("wb") as file:
        file.truncate(8 << 30)
    yield "a file of 8 GiB", huge
    yield "TOML: one wide row", filled("version = 1\nmap = '", "#", "'")
    yield "TOML: two million rows", filled("version = 1\nmap = '''", "#\n", "'''")
    yield "TOML: nested lists", write(folder, "a = " + "[" * 90_000)
    yield "TOML: a dotted key", write(folder, "a." * 40_000 + "a = 1")
    yield "TOML: two million values", filled("a = [", "1,", "]")
    yield "TOML: a million comments", filled("", "#\n")
    yield "TOML: a monster on every tile", write(folder, toml_level(("z" * 512 + " ") * 512))
    yield "JSON: nested lists", write(folder, "[" * 90_000, "level.json")
    yield "JSON: a million lists", filled("[", "[],", "]", "level.json")
    yield "JSON: two million tiles", filled('{"width":1,"tiles":[', "0,", "]}", "level.json")
    yield "JSON: 201 levels", write(folder, [{"width": 1, "tiles": [0]}] * 201)
    crowd = {"width": 512, "tiles": [0] * 512**2, "things": [2] * 512**2}
    yield "JSON: a monster on every tile", write(folder, json.dumps(crowd), "level.json")
    runs = "Bomb", 255, [1] * 255 * 255, [0] * 255 * 255
    yield "Wolfenstein: 6 million tiles in runs", write_game(folder, dict.fromkeys(range(99), runs))
    pack = folder / "pack"
    write(pack, toml_level(">X"), "a.toml")
    write(pack, 'version = 1\nlevels = ["a.toml"]', "pack.toml")
    copies = "".join(f"[b{number}] from a\n" for number in range(999))
    grids = write(pack, "version 1\n[a]\n" + ("1" * 256 + "\n") * 256 + copies, "art/a.txt")
    yield "art: 65 million pixels in copies", pack
    grids.unlink()
    Image.new("1", (12_000, 12_000)).save(pack / "art" / "bomb.png")
    yield "art: a PNG of 12,000 pixels each way", pack
    write(pack, toml_level(("." * 512 + " ") * 512), "a.toml")
    write(pack, "version = 1\nlevels = " + json.dumps(["a.toml"] * 200), "pack.toml")
    (pack / "art" / "bomb.png").unlink()
    yield "a pack of 52 million tiles", pack


def refuse(path: Path) -> str:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    command = [sys.executable, "-m", "termrampage", "check", str(path)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, preexec_fn=cap
    ) as process:
        said = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    refused = os.waitstatus_to_exitcode(status) == 1 and "Traceback" not in said
    errors = [line for line in said.splitlines() if "warning" not in line]
    cause = errors[-1].rpartition(": ")[2][:60] if refused else "NOT REFUSED"
    return f"{usage.ru_utime + usage.ru_stime:10.2f}{usage.ru_maxrss / 1024:10.0f}  {cause}"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        print(f"{'load, ms of CPU':40}{'first':>10}{'again':>10}")
        for label, path in loads(Path(name)):
            command = [sys.executable, "-c", TIME_LOADS, *([str(path)] if path else [])]
            print(f"{label:40}{subprocess.check_output(command, text=True)}", end="", flush=True)
        print(f"\n{'refusal':40}{'CPU s':>10}{'MiB':>10}")
        for label, path in refusals(Path(name)):
            print(f"{label:40}{refuse(path)}", flush=True)


if __name__ == "__main__":
    main()
