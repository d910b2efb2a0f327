"""What generated levels look like."""

from typing import NamedTuple


class Decor(NamedTuple):
    """One kind of place. All are names of pictures or props."""

    wall: str
    accents: tuple[str, ...]  # Set into the walls at even intervals.
    floor: str
    ceiling: str
    runner: str | None = None  # The floor down the middle.
    light: str | None = None  # Hangs along the middle.
    centrepiece: str | None = None
    rows: str | None = None  # Stands in two rows.
    corners: str | None = None
    along_walls: tuple[str, ...] = ()
    litter: tuple[str, ...] = ()


class Theme(NamedTuple):
    fog: int
    door: str
    corridor: Decor
    rooms: tuple[Decor, ...]
    hints: dict[str, str]  # For a wall, the odd picture that gives a secret away.
    adjectives: tuple[str, ...]
    nouns: tuple[str, ...]


# fmt: off
CRYPT = Theme(
    fog=0x140C1C,
    door="door",
    corridor=Decor("brick", (), "floor", "ceiling", litter=("bones", "rubble")),
    rooms=(
        # A chapel, an ossuary, a library, a dining hall, a graveyard, a dungeon, a cellar.
        Decor("stone", ("window", "stone-banner"), "floor", "ceiling", runner="floor-carpet",
              light="chandelier", rows="pillar", corners="brazier"),
        Decor("stone", ("stone-skulls", "stone-torch"), "floor-cracked", "ceiling",
              centrepiece="statue", along_walls=("coffin",), litter=("bones",)),
        Decor("wood", ("wood-books",), "floor-wood", "ceiling-beams", runner="floor-carpet",
              light="chandelier", corners="lamp", along_walls=("table", "plant")),
        Decor("wood", ("wood-portrait",), "floor-wood", "ceiling-beams", light="chandelier",
              rows="table", corners="plant"),
        Decor("moss", (), "floor-dirt", "ceiling-night", centrepiece="well", rows="tombstone",
              corners="tree", litter=("bones",)),
        Decor("stone", ("bars", "stone-torch"), "floor-cracked", "ceiling", corners="cage",
              along_walls=("skeleton",), litter=("bones", "puddle")),
        Decor("brick", ("brick-slimy",), "floor", "ceiling-beams", corners="brazier",
              along_walls=("keg", "keg", "crate"), litter=("puddle",)),
    ),
    hints={"stone": "brick-cracked", "wood": "stone-skulls", "moss": "stone-skulls",
           "brick": "brick-cracked"},
    adjectives=("Weeping", "Forgotten", "Restless", "Hollow", "Mouldy", "Whispering", "Crooked"),
    nouns=("Crypt", "Catacombs", "Abbey", "Vaults", "Manor", "Tombs", "Cloister"),
)

SEWER = Theme(
    fog=0x08181A,
    door="door-sewer",
    corridor=Decor("sewer", (), "floor-grate", "ceiling-sewer", litter=("puddle",)),
    rooms=(
        # A canal, a pump room, a store, a squat, a cistern, a cave-in.
        Decor("sewer", ("sewer-drain", "sewer-lamp"), "floor-sewer", "ceiling-sewer",
              runner="floor-water", litter=("puddle", "bones")),
        Decor("sewer", ("sewer-pipes",), "floor-grate", "ceiling-sewer", light="ceiling-light",
              rows="pipe", corners="pipe", litter=("puddle",)),
        Decor("concrete", ("crates", "concrete-hazard"), "floor", "ceiling-beams",
              light="ceiling-light", rows="crate", along_walls=("crate", "keg")),
        Decor("concrete", ("concrete-graffiti",), "floor-cracked", "ceiling", centrepiece="brazier",
              corners="flag", along_walls=("bed", "table"), litter=("bones", "rubble")),
        Decor("brick", ("brick-slimy",), "floor-water", "ceiling-sewer", runner="floor-grate",
              rows="pillar"),
        Decor("moss", (), "floor-dirt", "ceiling", corners="brazier",
              along_walls=("skeleton",), litter=("rubble", "puddle")),
    ),
    hints={"sewer": "moss", "concrete": "rust", "brick": "brick-cracked", "moss": "sewer-drain"},
    adjectives=("Gurgling", "Flooded", "Reeking", "Rusty", "Clogged", "Slimy", "Bottomless"),
    nouns=("Drains", "Cistern", "Outfall", "Culvert", "Sump", "Waterworks", "Tunnels"),
)

LAB = Theme(
    fog=0x0A1024,
    door="door-lab",
    corridor=Decor("steel", (), "floor-grate", "ceiling-lab", litter=("ceiling-light",)),
    rooms=(
        # A control room, a specimen hall, a ward, a reactor, a loading bay, a kennel.
        Decor("lab", ("lab-computer",), "floor-lab", "ceiling-lab", light="ceiling-light",
              corners="plant", along_walls=("console",)),
        Decor("lab", ("lab-tank", "lab-sign"), "floor-lab", "ceiling-lab", rows="tank",
              litter=("puddle",)),
        Decor("lab", ("lab-sign",), "floor-lab", "ceiling-lab", light="ceiling-light",
              corners="lamp", along_walls=("bed", "bed", "skeleton")),
        Decor("steel", ("reactor", "steel-lamp"), "floor-grate", "ceiling", runner="floor-hazard",
              centrepiece="tank", corners="pipe"),
        Decor("concrete", ("concrete-hazard",), "floor", "ceiling-lab", light="ceiling-light",
              rows="crate", along_walls=("crate",)),
        Decor("steel", ("steel-vent", "steel-lamp"), "floor-sewer", "ceiling-lab",
              along_walls=("cage",), litter=("bones", "puddle")),
    ),
    hints={"lab": "steel-vent", "steel": "rust", "concrete": "concrete-graffiti"},
    adjectives=("Sealed", "Leaking", "Humming", "Abandoned", "Unlicensed", "Glowing", "Sterile"),
    nouns=("Laboratory", "Ward", "Reactor", "Annexe", "Clinic", "Test Site", "Cold Store"),
)
# fmt: on

THEMES = (CRYPT, SEWER, LAB)
