"""The settings screens. Every change acts at once, and is saved."""

from functools import partial
from typing import Any, get_args

from termrampage.app.controls.bindings import ACTIONS, CHOICES, Preset
from termrampage.app.controls.wording import key_title
from termrampage.app.panel import Item
from termrampage.app.screens.menu import Menu, dial, named
from termrampage.app.settings import RESERVED_KEYS
from termrampage.app.state import AppState
from termrampage.frame import Bitmap
from termrampage.terminal.input.events import MODIFIERS, Event, Key, Size
from termrampage.terminal.options import ColorOption, GlyphOption, SampleOption, rate_text

SWITCH = {False: "off", True: "on"}
VOLUMES = {step / 10: f"{step * 10}%" for step in range(11)}
RATES = (10_000_000, 4_000_000, 1_000_000, 256_000, 115_200, 56_000, 19_200, 9600)

# For each section of the settings file: a row's text, its field, and its options.
PAGES: dict[str, list[tuple[str, str, dict[Any, str]]]] = {
    "picture": [
        ("Colours", "color", named(*get_args(ColorOption))),
        ("Glyphs", "glyphs", named(*get_args(GlyphOption))),
        ("Frames a second", "fps", named(10, 15, 20, 30, 60)),
        ("Samples", "samples", named(*get_args(SampleOption))),
        ("Exact picture", "exact", SWITCH),
        ("Bandwidth", "bandwidth", {None: "auto"} | {rate: rate_text(rate) for rate in RATES}),
    ],
    "controls": [
        ("Preset", "preset", named(*get_args(Preset))),
        ("Turn speed", "turn_speed", named(90, 135, 180, 240, 300, 360, 540)),
        ("Mouse aiming", "mouse", SWITCH),
        ("Mouse speed", "sensitivity", named(0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0)),
    ],
    "sound": [
        ("Volume", "master", VOLUMES),
        ("Effects", "effects", VOLUMES),
        ("Music", "music", VOLUMES),
        ("Mute", "muted", SWITCH),
    ],
    "game": [
        ("Aim assist", "aim_assist", SWITCH),
        ("Always run", "always_run", SWITCH),
        ("Minimap", "minimap", SWITCH),
        ("Captions", "captions", SWITCH),
        ("Reduce flashing", "reduce_flashing", SWITCH),
        ("Death", "death", named("fizzle", "drip")),
    ],
}
NOTES = {
    "glyphs": '"pixels" is sharp; "space" hides gaps',
    "fps": "Fewer leave more bytes for each",
    "samples": "2 is smoother, for twice the bytes",
    "exact": "A slow link drops frames, not detail",
    "bandwidth": "The most bits a second to send",
    "turn_speed": "Degrees a second, by keys",
    "mouse": "Click in the window to start",
    "aim_assist": "Near misses count as hits",
    "captions": "Each sound, and where it comes from",
    "death": "How the screen goes red",
}
ACTION_TITLES = {
    "picture": "Real pixels on or off",
    "chat": "Chat, when playing together",
    "forward": "Walk forward",
    "back": "Walk back",
    "quarter-left": "Quarter turn left",
    "quarter-right": "Quarter turn right",
    "about-face": "About-face",
    "sidestep": "Turn keys sidestep",
    "strafe-left": "Sidestep left",
    "strafe-right": "Sidestep right",
}


class SettingsMenu(Menu):
    title = "Settings"

    def items(self) -> list[Item]:
        def show(section: str) -> None:
            self.app.push(Page(self.app, section))

        return [*(Item(it.title(), partial(show, it)) for it in PAGES), *super().items()]


class Page(Menu):
    def __init__(self, app: AppState, section: str) -> None:
        super().__init__(app)
        self.title, self._section = section.title(), section

    def backdrop(self, size: Size) -> Bitmap:
        if self._section == "picture":  # Undimmed, since it is what the player is judging.
            return self.app.screens[0].draw(size).pixels
        return super().backdrop(size)

    def items(self) -> list[Item]:
        app = self.app

        def change(field: str, value: object) -> None:
            app.change(self._section, **{field: value})

        values = getattr(app.settings, self._section)
        items = [
            dial(
                text, options, getattr(values, field), partial(change, field), NOTES.get(field, "")
            )
            for text, field, options in PAGES[self._section]
        ]
        if self._section == "controls":
            items.append(Item("Change keys", lambda: app.push(Keys(app))))
        return [*items, *super().items()]


class Keys(Menu):
    title = "Keys"
    _binding: str | None = None  # The action that waits for its key.

    def items(self) -> list[Item]:
        def item(action: str) -> Item:
            keys = " ".join(map(key_title, self.app.controls.keys_for(action)))
            value = "press a key" if action == self._binding else keys
            note = "Esc cancels" if self._binding else "Enter, then the new key"
            return Item(
                _title(action), partial(setattr, self, "_binding", action), value, note=note
            )

        reset = Item("Reset all keys", lambda: self.app.change("controls", keys={}))
        return [*(item(it) for it in ACTIONS if it not in CHOICES), reset, *super().items()]

    def handle(self, event: Event, now: float) -> None:
        if not self._binding:
            super().handle(event, now)
        # A modifier counts only once it is let go, since it may be the start of `?` or Ctrl-F.
        elif isinstance(event, Key) and event.action == (
            "release" if event.name in MODIFIERS else "press"
        ):
            if event.name != "escape" and event.name not in RESERVED_KEYS:
                self._bind(self._binding, event.name)
            self._binding = None

    def _bind(self, action: str, key: str) -> None:
        before = self.app.settings.controls
        self.app.change("controls", keys=before.rebind(action, key).keys)
        for other, keys in before.bindings().items():
            if other != action and keys == (key,):
                self.app.notify(f"{_title(other)} now has no key")


def _title(action: str) -> str:
    return ACTION_TITLES.get(action) or action.replace("-", " ").capitalize()
