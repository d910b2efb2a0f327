"""Makes a level from a seed. `generate.py` lists the stages.

The same seed gives the same level on every Python, so nothing here iterates over a set.
"""
