"""Reads one level of our TOML format, with the style that it inherits from its pack and theme."""

from collections.abc import Callable, Mapping
from functools import partial
from os.path import commonprefix
from typing import Annotated, Any
from unicodedata import normalize

from msgspec import Meta, Struct, field
from msgspec.structs import asdict

from termrampage.engine.content.kinds import Row
from termrampage.engine.content.tables import Tables
from termrampage.errors import UserError
from termrampage.maps.formats.legend import BUILT_IN, Entry, read_entry
from termrampage.maps.formats.map_reader import Defaults, read_map
from termrampage.maps.formats.tables import Table, typed_fields
from termrampage.maps.formats.toml_colors import read_lamp, with_color
from termrampage.maps.formats.toml_content import read_tables
from termrampage.maps.formats.toml_file import TomlFile
from termrampage.maps.layout import assemble, default_name
from termrampage.maps.limits import MAX_KINDS, MAX_LIGHTS, MAX_PAR, require_size
from termrampage.maps.report import Report
from termrampage.text import printable, suggestion

Name = Annotated[str, Meta(min_length=1)]
Rows = Annotated[dict[str, Table], Meta(max_length=MAX_KINDS)]


class StyleKeys(Row, frozen=True):
    """What a pack, a theme and a level may each set."""

    wall: Name
    floor: Name
    ceiling: Name
    door: Name
    fog: str | int
    visibility: Annotated[float, Meta(ge=1, le=1000)]
    dark: bool
    infighting: bool
    no_exit: bool
    ambient: Annotated[float, Meta(ge=0.2, le=1)]
    lights: Annotated[Table, Meta(max_length=MAX_LIGHTS)]
    music: str
    legend: Table
    monsters: Rows
    projectiles: Rows
    weapons: Rows
    pickups: Rows
    props: Rows
    wares: Rows


class LevelKeys(StyleKeys, frozen=True):
    map: str
    name: str
    theme: str
    briefing: str
    par: Annotated[int, Meta(ge=0, le=MAX_PAR)]
    secret: bool
    next: str


class LevelStyle(Struct, frozen=True):
    defaults: Defaults = field(default_factory=Defaults)
    settings: dict[str, Any] = field(default_factory=dict)  # Fields of `Level`.
    legend: dict[str, Entry] = field(default_factory=dict)
    tables: Tables = field(default_factory=Tables)
    named_at: dict[str, Callable[[], str]] = field(default_factory=dict)  # As in `Report`.
    # As in `read_entry`, each with whether it looks meant for our prop of that name.
    own_walls: dict[str, bool] = field(default_factory=dict)

    def overridden(self, keys: Table, file: TomlFile, start: int, report: Report) -> "LevelStyle":
        """Return this style with a table's keys on top. The table is written from `start` on."""
        pictures = {key: keys[key] for key in Defaults._fields if key in keys}
        plain = ("fog", "visibility", "dark", "ambient", "infighting", "no_exit", "music")
        settings = {it: keys[it] for it in plain if it in keys}
        settings = with_color(settings, "fog", file.error_handler(report, start))
        settings["lights"] = self.settings.get("lights", {}) | {
            name.strip().lower(): read_lamp(it, file.error_handler(report, start, "lights", name))
            for name, it in keys.get("lights", {}).items()
        }
        tables = read_tables(self.tables, keys, partial(file.error_handler, report, start))
        legend = dict(self.legend)
        for char, value in keys.get("legend", {}).items():
            on_error = file.error_handler(report, start, "legend", char)
            if len(char := normalize("NFC", char)) != 1:
                on_error("", "a legend's key is one character; is this line under the wrong table?")
            else:
                entry = legend[char] = read_entry(value, tables, on_error, self.own_walls)
                if isinstance(value, str) and self.own_walls.get(entry.wall or ""):
                    cures = f'{{ prop = "{entry.wall}" }}, or {{ wall = "{entry.wall}" }}'
                    report.warn(f"legend {char!r} is a wall with clear pixels; write {cures}")
        named_at = {name: partial(file.place_of, key, start) for key, name in pictures.items()}
        defaults = self.defaults._replace(**pictures)
        return LevelStyle(
            defaults,
            self.settings | settings,
            legend,
            tables,
            self.named_at | named_at,
            self.own_walls,
        )


def read_level(
    file: TomlFile, table: Table, name: str, styles: Mapping[str, LevelStyle], start: int = 0
) -> Report:
    """`styles` has the themes, and the pack's own style under "". `name` is the default."""
    report = Report(str(file.path))
    on_error = file.error_handler(report, start)
    keys = typed_fields(table, LevelKeys, on_error)
    report.name = printable(keys.get("name", "")).strip() or default_name(name)
    if (theme := keys.get("theme", "")) not in styles:
        on_error("theme", f"unknown theme {theme!r}{suggestion(theme, styles)}")
        return report  # Each character of the theme's legend would be an error too.
    style = styles[theme].overridden(keys, file, start, report)
    report.named_at = style.named_at
    if "map" not in keys:
        report.error("no map: draw one between map = ''' and ''', above any [table]")
        return report
    legend = BUILT_IN | style.defaults.legend() | style.legend
    briefing = "\n".join(printable(line).strip() for line in keys.get("briefing", "").split("\n"))
    try:
        rows = _rows(keys["map"], file, start, report)
        legend |= _unknown_chars(rows, legend, report)
        width, used = len(rows[0]), set("".join(rows))
        report.rows = rows
        report.legend = {char: entry for char, entry in style.legend.items() if char in used}
        tiles, things = read_map("".join(rows), width, legend, style.defaults)
        report.level = assemble(
            report.name,
            width,
            tiles,
            things,
            par=keys.get("par", 0),
            briefing=briefing.strip(),
            secret=keys.get("secret", False),
            next=printable(keys.get("next", "")).strip(),
            **style.settings | asdict(style.tables),
        )
    except UserError as error:
        on_error("map", str(error))
    return report


def _rows(drawing: str, file: TomlFile, start: int, report: Report) -> list[str]:
    """Return rows of one length, without the blank lines and margin around them."""
    blank_above = len(drawing) - len(drawing.lstrip())
    top = drawing.rfind("\n", 0, blank_above) + 1
    drawing = drawing[top:].rstrip()
    first_row = drawing.partition("\n")[0].strip()
    require_size(len(first_row), drawing.count("\n") + 1)  # Before any work.
    rows = [row.rstrip() for row in normalize("NFC", drawing).split("\n")]
    margin = len(commonprefix([row.removesuffix(row.lstrip()) for row in rows if row]))  # noqa: RUF071
    width = max(map(len, rows)) - margin
    require_size(width, len(rows))
    if (offset := file.text.find(drawing, start)) >= 0:
        report.drawn_at = margin + 1, file.line(offset)
    return [row[margin:].ljust(width) for row in rows]


def _unknown_chars(
    rows: list[str], legend: Mapping[str, Entry], report: Report
) -> dict[str, Entry]:
    """Report where each is first used, and return stand-ins so that the rest can be checked."""
    chars = "".join(rows)
    unknown = [char for char in dict.fromkeys(chars) if char not in legend]
    for char in unknown[:100]:
        y, x = divmod(chars.index(char), len(rows[0]))
        cure = "use spaces" if char == "\t" else "add it under [legend]"
        report.error(f"{char!r} is not in the legend; {cure}", (x, y))
    return dict.fromkeys(unknown, Entry())
