"""Print a script that lets a shell complete these commands and options."""

import argparse
from pathlib import Path

import shtab

from termrampage.cli import play


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish", "tcsh"], help="which shell")


def run(args: argparse.Namespace) -> int:
    parser = args.make_parser()
    _add_options_of_play(parser)
    _mark_paths(parser)
    print(shtab.complete(parser, args.shell))
    if args.shell == "bash":  # A level or a script may stand in place of the command.
        print("compopt -o default termrampage")
    return 0


def _add_options_of_play(parser: argparse.ArgumentParser) -> None:
    """They need no command before them."""
    play.add_arguments(own := argparse.ArgumentParser(add_help=False))
    for action in own._get_optional_actions():
        parser._add_action(action)


def _mark_paths(parser: argparse.ArgumentParser) -> None:
    """Tell shtab which arguments are files. argparse has no public way to list them."""
    for action in parser._actions:
        if action.type is Path:
            action.complete = shtab.FILE  # type: ignore[attr-defined]
        elif isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                _mark_paths(command)
