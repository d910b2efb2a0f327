"""Measure the time that each stage of a frame takes, and its bytes."""

import json
from argparse import ArgumentParser, Namespace

HEADING = """\
{level}, on autopilot. Means for a frame; times are milliseconds of CPU.

                                              ---- exact ---  ------- lossy -------
size    color     glyphs samples  tick render  encode   bytes  encode   bytes    dB"""
ROW = (
    "{size:7} {color:9} {glyphs:6} {samples:7} {tick_ms:5.2f} {render_ms:6.2f} {encode_ms:7.2f} "
    "{bytes:7,.0f} {lossy_encode_ms:7.2f} {lossy_bytes:7,.0f} {lossy_psnr:5.1f}"
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(args: Namespace) -> int:
    from termrampage.app.bench import CASES, measure
    from termrampage.maps.load import load_pack
    from termrampage.render.gallery import Gallery
    from termrampage.resources import shipped

    pack = load_pack(shipped("levels"))
    level, gallery, rows = pack.levels[0], Gallery(pack.pictures), []
    if not args.json:
        print(HEADING.format(level=level.name))
    for case in CASES:
        figures = measure(level, gallery, case)._asdict()
        row = {
            "size": f"{case.columns}x{case.rows}",
            "color": case.profile.color,
            "glyphs": case.profile.glyphs,
            "samples": case.samples,
        } | {name: round(figure, 3) for name, figure in figures.items()}
        rows.append(row)
        if not args.json:
            print(ROW.format_map(row), flush=True)
    if args.json:
        print(json.dumps({"version": 1, "level": level.name, "cases": rows}, indent=2))
    return 0
