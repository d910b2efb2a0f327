"""The option that every command with a LEVELS argument shares."""

import argparse


def add_codes_option(parser: argparse.ArgumentParser) -> None:
    """Add `--code`. Pass `args.codes` on to `load_pack`."""
    parser.add_argument(
        "--code",
        dest="codes",
        action="append",
        metavar="CODE=MEANING",
        help="say what a code means in a Retro Rampage or Wolfenstein 3D file, "
        "as in tile:8=stone or thing:9=hound; give it once for each code",
    )
