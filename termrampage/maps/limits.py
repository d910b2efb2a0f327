"""How much a level file may ask for. The man page lists these."""

MAX_FILE = 4 << 20  # Bytes, of any one file.
MAX_PACK = 32 << 20  # Bytes, of a pack's levels and art together.
MAX_NESTING = 16
MAX_VALUES = 100_000  # In one TOML file.
MAX_LEVELS = 200
MAX_SIDE = 512
MAX_TILES = 2 << 20  # In all of a pack's levels.
MAX_TILE_KINDS = 256  # A cell is a byte.
MAX_THINGS = 20_000
MAX_MONSTERS = 2000
MAX_MONSTER_KINDS = 200
MAX_ACTIONS = 16  # Of one switch, trigger or death.
MAX_NAME = 80
MAX_TEXT = 2000  # A briefing or a message.
MAX_PAR = 86_400
MAX_PIXELS = 8 << 20  # In all of a pack's pictures.
