"""A stand-in for the game: it plays a hum until its input ends, and prints each new notice."""

import os
import select
import sys
from pathlib import Path

from termrampage.audio.cue import Cue, Volumes
from termrampage.audio.speaker import open_speaker
from termrampage.engine.sound import SoundEvent

choice, folder = sys.argv[1:]
with open_speaker(choice, [Path(folder)], os.environ) as speaker:
    notice = None
    while not select.select([sys.stdin], [], [], 1 / 60)[0]:
        speaker.follow(Cue([SoundEvent("hum", channel=0, pan=-1)], volumes=Volumes(master=1)))
        if speaker.notice != notice:
            print(notice := speaker.notice, flush=True)
