"""What the game asks to hear, once every step."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import msgspec

from termrampage.engine.sound import SoundEvent

Gain = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Volumes(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The player's volume settings. They act at once on whatever is playing."""

    master: Gain = 0.8
    effects: Gain = 1.0
    music: Gain = 0.6
    muted: bool = False


class Cue(NamedTuple):
    """New sound events, and the music and volumes that should hold from now on."""

    events: Sequence[SoundEvent] = ()
    music: str | None = None  # A change crossfades, and None fades out.
    volumes: Volumes = Volumes()
