"""Report every problem in level files, draw their maps, or convert them to TOML."""

from __future__ import annotations

import argparse
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from termrampage.cli.codes import add_codes_option
from termrampage.errors import UserError

if TYPE_CHECKING:
    from termrampage.engine.level import Level
    from termrampage.maps.pack import Draft
    from termrampage.maps.report import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("levels", metavar="LEVELS", type=Path, help="a level file, or a folder")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print an object for each level")
    output.add_argument("--map", action="store_true", help="draw each level's map")
    output.add_argument(
        "--toml",
        metavar="FILE",
        help="convert the levels to one new TOML file; - is standard output",
    )
    parser.add_argument(
        "--lockouts",
        action="store_true",
        help="also try every order of play, and warn if a push-wall can cut off the exit",
    )
    add_codes_option(parser)


def run(args: argparse.Namespace) -> int:
    import json

    from termrampage.maps.checker import check_draft
    from termrampage.maps.load import read_draft
    from termrampage.maps.report import Report

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may be more than the terminal can spell.
    draft = read_draft(args.levels, args.codes)
    check_draft(draft, lockouts=args.lockouts)
    # What is wrong with the pack as a whole is told with its first level.
    reports = draft.reports or [Report(str(args.levels), draft.name)]
    reports[0].errors[:0] = draft.errors
    failed = any(report.errors for report in reports)
    if args.json:
        print(json.dumps([_facts(report) for report in reports], indent=2))
    elif not draft.reports:
        raise UserError("\n".join(draft.errors))
    else:
        for report in reports:
            lines = _account(report, args.map)
            print(*lines, sep="\n", file=sys.stderr if args.toml == "-" else sys.stdout)
    if args.toml and failed:
        raise UserError(f"{args.levels}: not converted, because of the errors above")
    if args.toml:
        _convert(draft, args.toml)
    return int(failed)


def _facts(report: Report) -> dict[str, Any]:
    from termrampage.engine.level import DoorSpot, MonsterSpot, PushWallSpot, Spot

    level = report.level
    sorts: dict[str, type[Spot]] = {
        "doors": DoorSpot,
        "pushwalls": PushWallSpot,
        "monsters": MonsterSpot,
    }
    return {
        "name": report.name,
        "width": level.width if level else 0,
        "height": level.height if level else 0,
        **{key: len(level.all(sort)) if level else 0 for key, sort in sorts.items()},
        "errors": report.errors,
        "warnings": report.warnings,
    }


def _account(report: Report, draw: bool) -> Iterator[str]:
    facts = _facts(report)
    problems = [_count(len(facts[key]), key) for key in ("errors", "warnings") if facts[key]]
    contents = [_count(facts[key], key) for key in ("doors", "pushwalls", "monsters")]
    size = f"{facts['width']}x{facts['height']}, {', '.join(contents)}: " if report.level else ""
    yield f"{report.name}: {size}{', '.join(problems) or 'ok'}"
    if draw and report.level:
        yield from _drawing(report.level)
    yield from (f"  error: {error}" for error in report.errors)
    yield from (f"  warning: {warning}" for warning in report.warnings)


def _count(number: int, plural: str) -> str:
    return f"{number} {plural.removesuffix('s') if number == 1 else plural}"


def _drawing(level: Level) -> list[str]:
    from termrampage.maps.sketch import sketch
    from termrampage.maps.toml_writer import legend_lines
    from termrampage.text import printable

    drawn = sketch(level)
    ruler = "1" + "".join(f"{column:5}" for column in range(5, level.width + 1, 5))[1:]
    rows = [f"{number:5} {row}" for number, row in enumerate(drawn.rows, 1)]
    legend = [f"      {printable(line)}" for line in legend_lines(level, drawn)]
    return ["", f"      {ruler}", *rows, "", *legend, *([""] if legend else [])]


def _convert(draft: Draft, target: str) -> None:
    from termrampage.maps.toml_writer import level_text, pack_text

    pack = draft.pack()
    single = len(pack.levels) == 1 and not pack.arena and not draft.has_own_files
    text = level_text(pack.levels[0]) if single else pack_text(pack.name, pack.levels, pack.arena)
    if target == "-":
        sys.stdout.buffer.write(text.encode())
    else:
        try:
            with Path(target).open("x", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            raise UserError(f"{target}: {error.strerror}; choose another file") from None
    if draft.has_own_files:
        print("Name it pack.toml, and copy art/ and sounds/ beside it.", file=sys.stderr)
