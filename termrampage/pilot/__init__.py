"""Plays the game through `Input` alone, with the same result on every machine.

So, as in the engine, there is no trigonometry from the math library, no `**` and no `sum` of
floats, whose rounding changed in Python 3.12.
"""
