"""Finds the nearest wall, door or push-wall for every column of the view at once."""

from math import ceil

import numpy as np

from termrampage.engine.geometry import Box
from termrampage.engine.world import World
from termrampage.render.camera import Camera
from termrampage.render.faces import EAST, LOOK_BITS, NO_WALL, NORTH, SOUTH, WEST, Faces

MAX_LINES = 64  # Grid lines that a ray may cross. What lies beyond is drawn as a wall in the fog.
NEAR = 1e-3
AHEAD = 4096  # Added to a place along a wall, so that it stays positive when it is mirrored.

# The rows of `Rays.hits`.
DEPTH = 0  # Along the way that the camera faces, which keeps walls straight.
SLANT = 1  # The depth that a ray gains in half a tile across the face: more as that turns away.
LOOK = 2
ACROSS = 3  # Its fraction is how far across the picture the ray landed.
AXIS = 4  # 0 for a face that looks east or west, and 1 for north or south.


class Rays:
    """Arrays here are (2, width): for the grid lines that x crosses, and for those that y does.

    At these sizes a numpy call costs more than its arithmetic, so the aim is to make few.
    """

    def __init__(self, width: int, focal: float) -> None:
        # The nudge keeps the middle ray from ever running exactly along the grid.
        self._lens = np.stack([np.ones(width), (np.arange(width) - width / 2 + 0.5000003) / focal])
        self._spread = width / 2 / focal
        self._first_way = np.repeat([[EAST], [SOUTH]], width, axis=1)
        halves = np.arange(0, 2 * MAX_LINES, 2, dtype=np.int32)  # Half tiles from the first line.
        self._halves = np.stack([np.ones(MAX_LINES), halves], axis=1)
        self._ranks = np.repeat(halves[:, None] << LOOK_BITS, 2 * width, axis=1)
        self._lines = 16
        self._candidates = np.zeros((5, 2, width))
        self._candidates[AXIS, 1] = 1
        self._rows = list(self._candidates)
        self.directions = np.zeros((2, width))
        self.hits = np.zeros((5, width))
        self.farthest = 0.0

    def cast(self, camera: Camera, faces: Faces, world: World) -> None:
        loose = faces.follow(world)
        self._meet_table(camera, faces)
        for box, axis, look in loose:
            self._meet_face(camera, box, axis, look)

    def _meet_table(self, camera: Camera, faces: Faces) -> None:
        """Test every ray against its next few grid lines together, instead of stepping.

        A ray's place in the table grows by the same amount from each line to the next, so all the
        places are one matrix product.
        """
        x, y, side, (east, south) = camera.x + 1, camera.y + 1, faces.side, camera.facing
        column, row, half = int(x), int(y), side / 2
        turned = np.dot(((east, -south), (south, east), (east, -south)), self._lens)
        self.directions, sideways = turned[:2], turned[1:]
        by_way = np.array(
            [
                # The first line's place in the table and half the step to the next; the half tiles
                # to that line; and how a place along it becomes a place across a picture.
                ((EAST * side + column + 1) * side + y, half, 2 * (column + 1 - x), y, 1.0),
                ((WEST * side + column - 1) * side + y, -half, 2 * (x - column), AHEAD - y, -1.0),
                ((SOUTH * side + row + 1) * side + x, half, 2 * (row + 1 - y), AHEAD - x, -1.0),
                ((NORTH * side + row - 1) * side + x, -half, 2 * (y - row), x, 1.0),
            ]
        )
        chosen = by_way.T.take(np.signbit(self.directions) + self._first_way, axis=1)
        start, stride, gap, origin, flip = chosen[0], chosen[1], chosen[2], chosen[3], chosen[4]
        depth, slant, look, across, _ = self._rows
        np.divide(0.5, np.abs(self.directions), out=slant)
        drift = sideways * slant  # Along the lines, in half a tile across them.
        start += gap * drift
        stride += drift
        # The most lines of one kind that a ray crosses for each tile of depth.
        east, south = abs(east), abs(south)
        lines_a_tile = max(east + south * self._spread, south + east * self._spread)
        while True:
            lines = self._lines
            places = np.dot(self._halves[:lines], chosen[:2].reshape(2, -1))
            met = faces.table.take(places.astype(np.intp), mode="clip")  # (lines, 2 * width)
            met[-1] &= NO_WALL - 1
            # With its distance above each look, the least entry is the first wall.
            met += self._ranks[:lines]
            first = np.minimum.reduce(met).reshape(2, -1)
            crossed = gap + (first >> LOOK_BITS)
            np.multiply(crossed, slant, out=depth)
            self.farthest = float(np.minimum(depth[0], depth[1]).max())
            # The next frame will need about as many lines as this one.
            needed = int(self.farthest * lines_a_tile) + 2
            self._lines = min(needed + 1 if needed <= lines else 2 * lines, MAX_LINES)
            if needed <= lines or lines == MAX_LINES:
                break
        np.bitwise_and(first, (1 << LOOK_BITS) - 1, out=look)
        np.add(origin, crossed * drift * flip, out=across)
        self.hits = np.where(depth[1] < depth[0], self._candidates[:, 1], self._candidates[:, 0])

    def _meet_face(self, camera: Camera, box: Box, axis: int, look: int) -> None:
        """Let the near side of a box, across one axis, hide what is behind it."""
        eye, other = (camera.x, camera.y), 1 - axis
        if box[axis] <= eye[axis] <= box[axis + 2]:
            return
        plane = (box[axis] if eye[axis] < box[axis] else box[axis + 2]) - eye[axis]
        start, end = box[other] - eye[other], box[other + 2] - eye[other]
        span = _columns(camera, axis, plane, start, end)
        if span.start >= span.stop:
            return
        hits, face = self.hits[:, span], self._candidates[:, axis, span]
        np.multiply(face[SLANT], 2 * abs(plane), out=face[DEPTH])
        nearer = face[DEPTH] < hits[DEPTH]
        if np.count_nonzero(nearer):
            flip = 1 if (plane > 0) == (axis == 0) else -1
            across = face[DEPTH] * self.directions[other, span] - start
            np.add(across * flip, AHEAD, out=face[ACROSS])
            face[LOOK] = look
            np.copyto(hits, face, where=nearer)


def _columns(camera: Camera, axis: int, plane: float, start: float, end: float) -> slice:
    """Return the columns whose rays meet part of a grid line. All are relative to the camera."""
    _, _, (east, south), width, focal = camera
    # The ahead and aside of a step across the line, and of a step along it.
    across, along = ((east, -south), (south, east))[:: -1 if axis else 1]
    ahead, aside = plane * across[0], plane * across[1]
    edges = []
    for place in (start, end):
        # An end behind the camera goes to just before it: far off to one side.
        if ahead + place * along[0] < NEAR and along[0]:
            place = min(max((NEAR - ahead) / along[0], start), end)
        if (depth := ahead + place * along[0]) < NEAR / 2:
            return slice(0, 0)
        edges.append(ceil(width / 2 - 0.5 + focal * (aside + place * along[1]) / depth))
    return slice(max(min(edges), 0), min(max(edges), width))
