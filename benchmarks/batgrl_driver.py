"""batgrl's raycaster, at its fastest settings, on a scene from scene.py.

    python benchmarks/batgrl_driver.py [SCENE.npz]

In a terminal it draws up to 60 frames a second. The right and left arrows start it turning, the
down arrow stops it, and Ctrl-C quits. Without a file it shows the campaign's first level.
"""

import asyncio
import os
import sys
from math import cos, pi, sin
from time import monotonic

import numpy as np
from batgrl._rendering import terminal_render
from batgrl.app import App
from batgrl.gadgets._root import _Root
from batgrl.gadgets.raycaster import Raycaster
from batgrl.geometry import Size
from batgrl.terminal.linux_terminal import LinuxTerminal

FRAME_SECONDS = 1 / 60
TURN_SPEEDS = {"right": -pi, "left": pi, "down": 0}  # Radians a second, as in the game.


class View(Raycaster):
    def __init__(self, scene, size):
        super().__init__(
            caster_map=scene["map"],
            wall_textures=list(scene["walls"]),
            floor=scene["floor"],
            ceiling=scene["ceiling"],
            sprite_textures=list(scene["sprites"]),
            camera_fov=float(scene["fov"]),
            size=size,
            is_transparent=False,
        )
        self._numbers, self._places = scene["sprite_numbers"], scene["sprite_places"]
        self.speed = 0
        self.aim(*scene["cameras"][0].tolist())

    def aim(self, y, x, angle):
        """Set the camera, and keep only the sprites on screen: others crash batgrl."""
        self.camera_coord, self.camera_angle = (y, x), angle
        turn = np.array([[cos(angle), sin(angle)], [sin(angle), -cos(angle)]])
        ahead, aside = turn @ (self._places - (y, x)).T
        seen = (ahead > 0.3) & (abs(aside) < ahead * self.camera_fov)
        self.sprite_indexes, self.sprite_coords = self._numbers[seen], self._places[seen]

    def on_key(self, key_event):
        self.speed = TURN_SPEEDS.get(key_event.key, self.speed)


class Turntable(App):
    def __init__(self, scene):
        super().__init__(render_interval=FRAME_SECONDS, fg_color=(0, 0, 0), bg_color=(0, 0, 0))
        self._scene = scene

    async def on_start(self):
        view = View(self._scene, self.root.size)
        self.add_gadget(view)
        y, x, angle = self._scene["cameras"][0].tolist()
        last = monotonic()
        while True:
            view.aim(y, x, angle)
            view.cast_rays()
            await asyncio.sleep(FRAME_SECONDS)
            while not view.speed:
                last = monotonic()
                await asyncio.sleep(FRAME_SECONDS)
            before, last = last, monotonic()
            angle += view.speed * (last - before)


class Stepper:
    """Runs the body of batgrl's frame loop on demand, writing to a file descriptor."""

    def __init__(self, scene, columns, rows, output):
        self._app = Turntable(scene)
        self._app._terminal = LinuxTerminal(output, output)
        self._root = self._app.root = _Root(app=self._app, size=Size(rows, columns))
        self._root.on_size()
        self.view = View(scene, self._root.size)
        self._app.add_gadget(self.view)

    def draw(self):
        self.view.cast_rays()
        resized = self._root._resized
        self._root._render()
        terminal_render(resized, self._app, self._root, (1, 1))


def _first_level():
    from scene import Scene

    from termrampage.maps.load import load_pack
    from termrampage.render.gallery import Gallery
    from termrampage.resources import shipped

    pack = load_pack(shipped("levels"))
    return Scene(pack.levels[0], Gallery(pack.pictures), 1).for_batgrl(*os.get_terminal_size())


if __name__ == "__main__":
    Turntable(dict(np.load(sys.argv[1])) if sys.argv[1:] else _first_level()).run()
