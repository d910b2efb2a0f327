"""Every sound that the game asks for, and how each is played."""

from typing import NamedTuple


class Effect(NamedTuple):
    cap: int = 4  # Instances at once.
    wobble: float = 0  # Most cents of random detune, so that repeats do not sound stamped out.
    bell: bool = False  # Whether it matters enough to ring a terminal's bell.
    ducks: bool = False  # Whether the music makes way, so that it can be placed from afar.


PLAIN = Effect()
SINGLE = Effect(cap=1)
IMPACT = Effect(wobble=120)
THROAT = Effect(wobble=150)
WARNING = Effect(wobble=150, bell=True, ducks=True)
NEWS = Effect(cap=1, bell=True)

EFFECTS = {
    "pistolFire": Effect(wobble=40),
    "shotgunFire": Effect(wobble=40),
    "minigunFire": Effect(wobble=70),
    "minigunSpin": PLAIN,
    "reload": SINGLE,
    "launcherFire": PLAIN,
    "explosion": IMPACT,
    "monsterHit": IMPACT,
    "armorHit": IMPACT,
    "ricochet": Effect(cap=3, wobble=250),
    "monsterGroan": WARNING,
    "monsterSwipe": IMPACT,
    "monsterDeath": THROAT,
    "houndBark": WARNING,
    "houndBite": THROAT,
    "houndDeath": THROAT,
    "spitterGurgle": WARNING,
    "spit": IMPACT,
    "splat": IMPACT,
    "spitterDeath": THROAT,
    "bruteGrunt": WARNING,
    "bruteSmash": IMPACT,
    "bruteDeath": THROAT,
    "bossRoar": Effect(cap=1, bell=True, ducks=True),
    "bossDeath": SINGLE,
    "boltFire": IMPACT,
    "spawn": IMPACT,
    "playerHit": Effect(cap=1, wobble=60, bell=True),  # The player has one throat.
    "playerDeath": NEWS,
    "squelch": IMPACT,
    "doorSlide": PLAIN,
    "doorLocked": NEWS,
    "wallSlide": PLAIN,
    "wallThud": PLAIN,
    "switchFlip": PLAIN,
    "playerWalk": PLAIN,
    "bump": Effect(cap=1, wobble=120),
    "medkit": PLAIN,
    "weaponPickup": PLAIN,
    "ammoPickup": PLAIN,
    "armorPickup": PLAIN,
    "keyPickup": NEWS,
    "treasure": PLAIN,
    "secret": NEWS,
    "menuClick": PLAIN,
    "experience": Effect(cap=2),
    "cash": Effect(cap=2),
    "levelUp": NEWS,
    "waveStart": NEWS,
    "waveComplete": NEWS,
    "gameOverSting": SINGLE,
    "victorySting": SINGLE,
}

JINGLES = ("victory", "gameOver")  # Music that plays once. All other music loops.
MUSIC = ("menu", "gameplay", "boss", *JINGLES)
