"""Report every problem in level files, draw their maps, or convert them to TOML."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("levels", metavar="LEVELS", type=Path, help="a level file or a folder")


def run(args: argparse.Namespace) -> int:
    from termrampage.maps.checker import check_draft
    from termrampage.maps.load import read_draft

    draft = read_draft(args.levels)
    check_draft(draft)
    for error in draft.all_errors:
        print(f"error: {error}")
    for report in draft.reports:
        for warning in report.warnings:
            print(f"warning: {warning}")
    return 1 if draft.all_errors else 0
