"""Finds the nearest wall, door or push-wall for every column of the view at once."""

from math import ceil

import numpy as np

from termrampage.engine.geometry import Box, relative
from termrampage.engine.world import World
from termrampage.frame import Subject
from termrampage.render.camera import Camera
from termrampage.render.scenery import NO_WALL, Scenery
from termrampage.render.sight import Sight

MAX_LINES = 64  # Grid lines that a ray may cross. What lies beyond is drawn as a wall in the fog.
LOOK_BITS = 16
NEAR = 1e-3

# The rows of `Rays.hits`.
DEPTH = 0  # Along the way that the camera faces, which keeps walls straight.
LOOK = 1
ACROSS = 2  # Its fraction is how far across the picture the ray landed.
SLANT = 3  # 1 for a face seen head on, and more as it turns away.
AXIS = 4  # 0 for a face that looks east or west, and 1 for north or south.


class Rays:
    """Arrays here are (2, width): for the grid lines that x crosses, and for those that y does."""

    def __init__(self, width: int, focal: float) -> None:
        self._lens = np.stack([np.ones(width), (np.arange(width) + 0.5 - width / 2) / focal])
        self._steps = np.arange(MAX_LINES, dtype=np.float64)[:, None, None]
        self._ranks = np.arange(MAX_LINES, dtype=np.int32)[:, None, None] << LOOK_BITS
        self._first_way = np.array([[0], [2]])
        self._candidates = np.zeros((5, 2, width))
        self._candidates[AXIS, 1] = 1
        self._lines = 16
        self.directions = np.zeros((2, width))
        self.hits = np.zeros((5, width))

    def cast(self, camera: Camera, scenery: Scenery, world: World) -> Sight:
        east, south = camera.facing
        self.directions = np.dot(((east, -south), (south, east)), self._lens)
        bounds = self._meet_walls(camera, scenery)
        sight = Sight(camera, bounds, self.hits[DEPTH].tolist())
        for door in sight.among(world.doors, radius=0.5, offset=0.5):
            if door.state != "open":
                look = scenery.look(Subject.DOOR, door.spot.picture)
                self._meet_face(camera, door.box, 0 if door.north_south else 1, look)
        for wall in sight.among(world.pushwalls, radius=1.6, offset=0.5):
            look = scenery.wall_look(world.level.tile(wall.spot.x, wall.spot.y).wall)
            self._meet_face(camera, wall.box, 0, look)
            self._meet_face(camera, wall.box, 1, look)
        return sight

    def _meet_walls(self, camera: Camera, scenery: Scenery) -> Box:
        """Test every ray against its next few grid lines together, instead of stepping.

        A ray's place in `scenery.faces` grows by the same amount from each line to the next, so all
        its places come from one multiplication. Return a box around all the rays.
        """
        x, y, side = camera.x + 1, camera.y + 1, scenery.side
        column, row = int(x), int(y)
        directions, sideways = self.directions, self.directions[::-1]
        by_way = np.array(
            [
                (column + 1 - x, x - column, row + 1 - y, y - row),
                (
                    (column + 1) * side + y,
                    (side + column - 1) * side + y,
                    (2 * side + row + 1) * side + x,
                    (3 * side + row - 1) * side + x,
                ),
                (side, -side, side, -side),
                (1, -1, -1, 1),
                (y, y, x, x),
            ]
        )
        gap, start, stride, flip, origin = by_way.take((directions < 0) + self._first_way, axis=1)
        depth, look, across, slant, _ = self._candidates
        np.reciprocal(np.abs(directions) + 1e-9, out=slant)
        drift = sideways * slant  # Along the lines, from one to the next.
        start += gap * drift
        stride += drift
        while True:
            lines = self._lines
            places = self._steps[:lines] * stride  # (lines, 2, width)
            places += start
            faces = scenery.faces.take(places.astype(np.intp), mode="clip")
            faces[-1] &= NO_WALL - 1
            # With its line's number above each look, the least entry is the first wall.
            faces += self._ranks[:lines]
            first = faces.min(axis=0)
            crossed = gap + (first >> LOOK_BITS)
            np.multiply(crossed, slant, out=depth)
            ends = directions * np.minimum(depth[0], depth[1])
            (west, north), (east, south) = ends.min(axis=1).tolist(), ends.max(axis=1).tolist()
            # The next frame will need about as many lines as this one did.
            needed = int(max(east, south, -west, -north) + 1e-6) + 3
            self._lines = min(needed + 1 if needed <= lines else 2 * lines, MAX_LINES)
            if needed <= lines or lines == MAX_LINES:
                break
        look[:] = first & (1 << LOOK_BITS) - 1
        np.multiply(origin + crossed * drift, flip, out=across)
        self.hits = np.where(depth[1] < depth[0], self._candidates[:, 1], self._candidates[:, 0])
        x, y = camera.x, camera.y
        return x + min(west, 0), y + min(north, 0), x + max(east, 0), y + max(south, 0)

    def _meet_face(self, camera: Camera, box: Box, axis: int, look: int) -> None:
        """Let the near side of a box, across one axis, hide what is behind it."""
        eye, other = (camera.x, camera.y), 1 - axis
        if box[axis] <= eye[axis] <= box[axis + 2]:
            return
        plane = box[axis] if eye[axis] < box[axis] else box[axis + 2]
        ends = [(plane, box[other]), (plane, box[other + 2])]
        span = _columns(camera, *(end[::-1] if axis else end for end in ends))
        if span.start >= span.stop:
            return
        hits, face = self.hits[:, span], self._candidates[:, axis, span]
        np.multiply(face[SLANT], abs(plane - eye[axis]), out=face[DEPTH])
        nearer = face[DEPTH] < hits[DEPTH]
        if np.count_nonzero(nearer):
            flip = 1 if (plane > eye[axis]) == (axis == 0) else -1
            across = face[DEPTH] * self.directions[other, span] + (eye[other] - box[other])
            np.multiply(across, flip, out=face[ACROSS])
            face[LOOK] = look
            np.copyto(hits, face, where=nearer)


def _columns(camera: Camera, one: tuple[float, ...], other: tuple[float, ...]) -> slice:
    """Return the columns whose rays pass between two points."""
    near, far = sorted(relative(camera, camera.facing, *point) for point in (one, other))
    if far[0] <= NEAR:
        return slice(0, 0)
    if near[0] < NEAR:  # Cut off what lies behind the camera.
        near = NEAR, near[1] + (far[1] - near[1]) * (NEAR - near[0]) / (far[0] - near[0])
    centre = camera.width / 2 - 0.5
    first, last = sorted(
        ceil(centre + camera.focal * aside / ahead) for ahead, aside in (near, far)
    )
    return slice(max(first, 0), min(last, camera.width))
