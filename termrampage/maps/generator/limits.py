"""What the generator can be asked for. The command line reads this without loading the rest."""

SIDES = range(20, 257)
DEPTHS = range(1, 10_001)  # A sequence needs a length. Nobody lives to see this one's end.
DEFAULT_SIZE = (44, 36)
DEFAULT_DEPTH = 3
