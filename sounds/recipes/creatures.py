"""Everything with a throat. Each kind keeps to its own size and pitch, to be told apart by ear."""

from .recipe import CLEAR, FIRM, LOUD, Recipe
from .sound import Sound
from .sources import (
    Dice,
    about,
    bubbles,
    burst,
    clack,
    in_room,
    layered,
    noise,
    ring,
    rubble,
    saw,
    sine,
    thump,
    wander,
    whoosh,
)
from .throat import Throat
from .weapons import explosion

PLAYER = Throat(size=1, rasp=0.25, breath=0.25)
ZOMBIE = Throat(size=1.12, rasp=0.65, breath=0.25)
HOUND = Throat(size=0.85, rasp=0.7, breath=0.55)
PUPPY = Throat(size=0.6, rasp=0.1, breath=0.1)
SPITTER = Throat(size=0.9, rasp=0.5, breath=0.45)
BRUTE = Throat(size=1.5, rasp=0.85, breath=0.3)
BOSS = Throat(size=1.75, rasp=1, breath=0.5)


def tune(dice: Dice, hertz: float, *contour: float) -> list[float]:
    """A rise and fall around a pitch, never quite the same twice."""
    base = about(dice, hertz)
    return [base * about(dice, step, 0.05) for step in contour]


def fall(dice: Dice, weight: float = 1) -> Sound:
    """A body lands, and then its limbs do."""
    thud = thump(170 / weight**0.5, 55, 0.04 * weight) * 0.5 + burst(dice, 420, 0.03 * weight)
    return (thud + (thud * 0.4).at(0.11 * weight**0.5)).drive(1.8)


def slop(dice: Dice, seconds: float) -> Sound:
    wet = noise(dice, seconds).band((2400, 900, 1300, 500), q=2.5) * wander(dice, seconds, 90)
    return (wet.decay(seconds / 3).full() + bubbles(dice, seconds, 24, 750) * 0.7).full()


def monster_groan(dice: Dice) -> Sound:
    word = " ".join(["mm", *dice.permutation(["ah", "er", "ae", "aw"])[:3], "oo"])
    voice = ZOMBIE.say(
        dice, word, about(dice, 1.05), tune(dice, 98, 0.8, 1.1, 1.25, 1.05, 0.9, 0.6)
    )
    return in_room(dice, voice.drive(1.6) * (0, 0.7, 1, 1, 0.8, 0.5, 0), 0.25, wet=0.2)


def monster_swipe(dice: Dice) -> Sound:
    effort = ZOMBIE.say(dice, "uh ae er", 0.2, tune(dice, 135, 1, 1.15, 0.8)) * (0, 1, 0.6, 0)
    return effort * 0.6 + whoosh(dice, 0.26, (500, about(dice, 2400), 700)).at(0.02)


def monster_death(dice: Dice) -> Sound:
    """The folds slow down until single flaps can be heard: a rattle."""
    cry = ZOMBIE.say(dice, "ae ah aw uh oo", 0.85, tune(dice, 150, 1.1, 1.3, 0.9, 0.5, 0.25, 0.15))
    return cry.drive(2).fade(0.015, 0.55) + (fall(dice) * 0.6).at(0.5)


def hound_bark(dice: Dice) -> Sound:
    def woof() -> Sound:
        voice = HOUND.say(dice, "oo ah ah aw oo", 0.17, tune(dice, 390, 0.7, 1.15, 1.05, 0.8, 0.5))
        return voice.drive(3).fade(0.012, 0.11) + thump(260, 130, 0.025) * 0.35

    return in_room(dice, woof() + woof().at(about(dice, 0.24)), 0.25, wet=0.25)


def hound_bite(dice: Dice) -> Sound:
    snarl = HOUND.say(dice, "er ae eh", 0.18, tune(dice, 170, 0.8, 1.1, 1.5)).flutter(34, 0.7)
    teeth = clack(dice, 1700, 0.008) + clack(dice, 1150, 0.01).at(0.014)
    return snarl.fade(0.03, 0.04) * 0.8 + (teeth * 0.8 + thump(300, 150, 0.015) * 0.3).at(0.16)


def hound_death(dice: Dice) -> Sound:
    yelp = PUPPY.say(dice, "ee ae oo", 0.16, (650, 1150, 1000, 700)).fade(0.008, 0.07)
    whimper = PUPPY.say(dice, "eh oo mm", 0.42, (880, 820, 640, 420)).fade(0.03, 0.3)
    return yelp + (whimper * 0.55).at(0.2) + (fall(dice, 0.6) * 0.4).at(0.3)


def spitter_gurgle(dice: Dice) -> Sound:
    """A voice that has to force its way up through liquid."""
    voice = SPITTER.say(dice, "oo aw oo er aw oo ee", 0.8, tune(dice, 175, 0.8, 1.1, 0.9, 1.2, 1.4))
    glugs = voice.flutter(15 + 7 * wander(dice, 0.8, 10), 0.9).drive(2).fade(0.06, 0.2)
    return glugs + bubbles(dice, 0.8, 45, 520) * 0.8


def spit(dice: Dice) -> Sound:
    hawk = noise(dice, 0.12).band((1300, 2100), q=3).flutter(48, 0.9) * (0, 0.6, 0.7, 0)
    lips = thump(420, 170, 0.01) + burst(dice, 3600, 0.012)
    flight = burst(dice, (3200, 1300, 700), 0.05, q=3) + sine(0.12, (420, 1000)).decay(0.04) * 0.5
    return hawk + (lips * 0.7 + flight).at(0.12)


def splat(dice: Dice) -> Sound:
    acid = noise(dice, 0.4).band(6000, q=2).decay(0.15, attack=0.08) * 0.2
    return (burst(dice, 1100, 0.014) + thump(260, 110, 0.018) * 0.7 + slop(dice, 0.22)) + acid


def spitter_death(dice: Dice) -> Sound:
    swell = SPITTER.say(dice, "oo er eh ee", 0.3, (170, 230, 340, 560)).flutter((16, 36), 0.7)
    pop = (thump(520, 90, 0.035) + burst(dice, 1500, 0.015) + slop(dice, 0.45)).drive(1.8)
    return swell.fade(0.04, 0.01) * 0.7 + pop.at(0.29) + (bubbles(dice, 0.4, 9, 380) * 0.3).at(0.5)


def brute_grunt(dice: Dice) -> Sound:
    snort = burst(dice, (700, 1300), 0.03, q=2, attack=0.02) * 0.4
    voice = BRUTE.say(dice, "mm uh ah uh er", 0.55, tune(dice, 66, 0.9, 1.35, 1.2, 0.9, 0.7))
    return in_room(dice, snort + voice.drive(3.5).fade(0.05, 0.25).at(0.08), 0.25, wet=0.2)


def brute_smash(dice: Dice) -> Sound:
    blow = (thump(150, 42, 0.1) * 0.45 + burst(dice, (900, 200), 0.09) * 1.3).drive(3)
    impact = blow + rubble(dice, 0.45, 26, 1100) * 0.35
    return whoosh(dice, 0.12, (250, 900, 400)) * 0.6 + in_room(dice, impact, 0.3).at(0.08)


def brute_death(dice: Dice) -> Sound:
    moan = BRUTE.say(dice, "ae ah aw oo mm", 1.0, (95, 112, 84, 58, 36, 22)).drive(3)
    landing = fall(dice, 2) + rubble(dice, 0.35, 14, 900) * 0.25
    return moan.fade(0.03, 0.6) + (landing * 0.9).at(0.75)


def bellow(dice: Dice, vowels: str, seconds: float, *contour: float) -> Sound:
    """Three throats at once, a tritone and an octave apart."""
    chorus = layered(
        throat.say(dice, vowels, seconds, [hertz * step for step in contour]) * level
        for throat, hertz, level in ((BOSS, 58, 1), (BRUTE, 82, 0.7), (HOUND, 164, 0.45))
    )
    return chorus.flutter(27, 0.35).drive(3.5)


def boss_roar(dice: Dice) -> Sound:
    roar = bellow(dice, "oo er ah ae ah aw oo", 1.5, 0.7, 1.2, 1.45, 1.4, 1.3, 1.05, 0.7)
    return in_room(dice, roar.fade(0.15, 0.55), 0.6, wet=0.35)


def boss_death(dice: Dice) -> Sound:
    howl = bellow(dice, "ae ee ae ah aw oo mm", 1.8, 1.4, 2.2, 2, 1.5, 1, 0.6, 0.3)
    sobbing = howl.flutter((2, 5, 9), 0.5).fade(0.04, 0.9)
    return (
        in_room(dice, sobbing, 0.6) + explosion(dice).full().at(1.2) + slop(dice, 0.6).at(1.3) * 0.3
    )


def bolt_fire(dice: Dice) -> Sound:
    zap = saw(0.4, (1700, 620, 340, 210, 150)).flutter(95, 0.8).lowpass((7000, 1200), q=3)
    sparks = rubble(dice, 0.3, 30, 4500)
    return (zap.decay(0.14, attack=0.004) + sparks * 0.4 + thump(300, 90, 0.04) * 0.5).drive(2)


def spawn(dice: Dice) -> Sound:
    """The floor breaks, and a ghostly tritone slides up out of it."""
    ghosts = layered(sine(0.6, (hertz, hertz * 1.3, hertz * 2.4)) for hertz in (196, 277, 399))
    rise = ghosts.full().flutter((8, 22), 0.6) + whoosh(dice, 0.6, (300, 900, 2600))
    return in_room(dice, rise * (0, 0.4, 0.7, 1, 0) + rubble(dice, 0.5, 30, 800) * 0.7, 0.3)


def player_hit(dice: Dice) -> Sound:
    word = str(dice.choice(["uh uh mm", "ae uh er", "aw oo oo"]))
    grunt = PLAYER.say(dice, word, 0.2, tune(dice, 165, 1.05, 1.15, 0.9, 0.65))
    blow = thump(200, 70, 0.03) + burst(dice, 900, 0.015)
    return blow * 0.5 + grunt.drive(1.8).fade(0.01, 0.13).at(0.025)


def player_death(dice: Dice) -> Sound:
    scream = PLAYER.say(dice, "ae ae ah ah aw uh", 1.0, (230, 350, 335, 290, 220, 140, 70))
    dropped_gun = clack(dice, 800, 0.02) + (clack(dice, 1050) * 0.5).at(0.09)
    landing = fall(dice) * 0.7 + (dropped_gun * 0.3).at(0.16)
    return in_room(dice, scream.drive(2).fade(0.02, 0.6) + landing.at(0.75), 0.4, wet=0.25)


def squelch(dice: Dice) -> Sound:
    bones = layered(ring(about(dice, 1100, 0.4), 0.006).at(at) for at in (0, 0.03, 0.05, 0.11))
    return (bones * 0.7 + thump(180, 60, 0.05) * 0.6 + slop(dice, 0.55).at(0.03)).drive(2)


RECIPES = {
    "monsterGroan": Recipe(monster_groan, LOUD, variations=3),
    "monsterSwipe": Recipe(monster_swipe, FIRM, variations=2),
    "monsterDeath": Recipe(monster_death, LOUD, variations=2),
    "houndBark": Recipe(hound_bark, LOUD, variations=2),
    "houndBite": Recipe(hound_bite, FIRM),
    "houndDeath": Recipe(hound_death, FIRM),
    "spitterGurgle": Recipe(spitter_gurgle, LOUD),
    "spit": Recipe(spit, FIRM),
    "splat": Recipe(splat, CLEAR, variations=2),
    "spitterDeath": Recipe(spitter_death, FIRM),
    "bruteGrunt": Recipe(brute_grunt, LOUD, variations=2),
    "bruteSmash": Recipe(brute_smash, LOUD),
    "bruteDeath": Recipe(brute_death, LOUD),
    "bossRoar": Recipe(boss_roar, LOUD),
    "bossDeath": Recipe(boss_death, LOUD),
    "boltFire": Recipe(bolt_fire, FIRM),
    "spawn": Recipe(spawn, FIRM),
    "playerHit": Recipe(player_hit, FIRM, variations=3),
    "playerDeath": Recipe(player_death, FIRM),
    "squelch": Recipe(squelch, FIRM),
}
