"""Play the campaign, or your own levels."""

import argparse
import getpass
import os
import time
import zlib
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from termrampage.app.library import Library
from termrampage.app.reloading import ReloadingSession
from termrampage.app.screens.play import Play
from termrampage.app.screens.title import Title
from termrampage.app.session import Session
from termrampage.app.shell import Launch, Shell
from termrampage.app.storage.home import home_store, own_sounds
from termrampage.audio.speaker import open_speaker
from termrampage.cli.codes import add_codes_option
from termrampage.cli.options import (
    add_picture_options,
    add_sound_options,
    picture_options,
    whole_number,
)
from termrampage.engine.game import Mode
from termrampage.engine.kinds import SkillName
from termrampage.errors import UserError
from termrampage.maps.load import campaign, load_pack
from termrampage.terminal import tty
from termrampage.terminal.console import Console
from termrampage.terminal.events import Size


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("levels", nargs="?", type=Path, metavar="LEVELS", help="a level file, or a pack's folder")
    add("--level", type=whole_number(1, 10**6), metavar="N", help="go straight into level N")
    add("--seed", type=int, metavar="N", help="the same seed and keys give the same game")
    add("--skill", type=str.lower, choices=get_args(SkillName), default="normal", help="how hard")
    add("--mode", type=str.lower, choices=get_args(Mode), default="campaign", help="what to play")
    add_codes_option(parser)
    add_picture_options(parser)
    add_sound_options(parser)


def run(args: argparse.Namespace) -> int:
    library, store = _library(args), home_store()
    settings = store.settings()
    settings = replace(settings, picture=picture_options(args, settings.picture))
    launch = Launch(
        args.mode, args.skill, (time.time_ns() if args.seed is None else args.seed) % 2**32
    )
    if args.level and args.level > (count := len(library.levels(launch.mode, launch.seed))):
        raise UserError(f"{args.levels or args.mode}: no level {args.level}; the last is {count}")

    with ExitStack() as resources:

        def make_session(size: Size, environ: Mapping[str, str]) -> Session:
            folders = [*filter(None, [library.pack.sound_folder]), own_sounds()]
            speaker = resources.enter_context(open_speaker(args.audio, folders, environ))
            console = Console(size, environ, settings.picture, mouse=settings.controls.mouse)
            shell = Shell(console, library, store, settings, launch, _user_name())
            shell.music_allowed = not args.no_music
            shell.push(Play.new(shell, args.level - 1) if args.level else Title(shell))
            if args.levels and not shell.recorder:
                return ReloadingSession(shell, speaker, partial(load_pack, args.levels, args.codes))
            return Session(shell, speaker)

        status = tty.run(make_session)
    if store.problems:  # Too late for the screen, such as a save that failed at exit.
        raise UserError("\n".join(dict.fromkeys(store.problems)))
    return status


def _library(args: argparse.Namespace) -> Library:
    if not args.levels:
        return Library(campaign())
    place = os.fsencode(os.path.realpath(args.levels))
    return Library(load_pack(args.levels, args.codes), f"pack-{zlib.crc32(place):08x}")


def _user_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "you"
