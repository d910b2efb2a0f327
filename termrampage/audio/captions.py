"""Sounds in words, for players who cannot hear them."""

from termrampage.engine.sound import SoundEvent

# Only what happens away from the player: their own sounds are plain from the picture.
WORDS = {
    "monsterGroan": "groan",
    "monsterSwipe": "swipe",
    "monsterDeath": "death rattle",
    "houndBark": "bark",
    "houndBite": "bite",
    "houndDeath": "yelp",
    "spitterGurgle": "gurgle",
    "spit": "spit",
    "splat": "splat",
    "spitterDeath": "wet pop",
    "bruteGrunt": "grunt",
    "bruteSmash": "smash",
    "bruteDeath": "heavy fall",
    "bossRoar": "roar",
    "bossDeath": "dying roar",
    "boltFire": "crackle",
    "spawn": "something rises",
    "explosion": "explosion",
    "squelch": "squelch",
    "doorSlide": "door",
    "wallSlide": "grinding stone",
    "wallThud": "thud",
}
QUIETEST = 0.01
SIDEWAYS = 0.35  # A pan of about 20 degrees.


def caption(event: SoundEvent) -> str | None:
    """Return words such as "groan, left", or None for a sound not worth a caption."""
    words = WORDS.get(event.name or "")
    if words is None or event.volume < QUIETEST:
        return None
    if abs(event.pan) < SIDEWAYS:
        return words  # Pan cannot tell ahead from behind.
    return f"{words}, {'left' if event.pan < 0 else 'right'}"
