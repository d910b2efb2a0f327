"""Finds everywhere that a player can get to, by following keys, switches and push-walls."""

from collections import defaultdict
from collections.abc import Iterable

from termrampage.engine import level as spots
from termrampage.engine.geometry import direction
from termrampage.engine.items import PICKUPS, PROPS
from termrampage.engine.level import Action, Level, Thing
from termrampage.engine.terrain import OPEN, WALL, Terrain

DOOR, LOCKED, PROP, PUSHWALL = 2, 3, 4, 5
MAX_PUSHES = 3  # Of one wall. More would be a puzzle that nobody sets by accident.
_WALKABLE = bytes(kind in (OPEN, DOOR) for kind in range(256))


class Board:
    """A level as a grid of obstacles, with a ring of wall around it."""

    def __init__(self, level: Level, things: Iterable[Thing] | None = None) -> None:
        terrain = Terrain(level)
        self.cells, self.stride = terrain.cells, terrain.stride
        self.steps = (1, self.stride, -1, -self.stride)
        for thing in level.things if things is None else things:
            if isinstance(thing, spots.DoorSpot):
                self.cells[self.cell(thing)] = LOCKED if thing.lock else DOOR
            elif isinstance(thing, spots.PushWallSpot):
                self.cells[self.cell(thing)] = PUSHWALL
            elif isinstance(thing, spots.PropSpot) and is_solid(thing):
                # A barrel stops a push-wall as a door does, and the player can shoot it away.
                self.cells[self.cell(thing)] = DOOR if PROPS[thing.kind].blast else PROP

    def cell(self, thing: Thing) -> int:
        return (thing.y + 1) * self.stride + thing.x + 1

    def place(self, cell: int) -> tuple[int, int]:
        return cell % self.stride - 1, cell // self.stride - 1

    def region(self, start: int, cells: bytearray | None = None) -> list[int]:
        """Return the cells to which one can walk from a cell, nearest first."""
        unseen, found = (cells or self.cells).translate(_WALKABLE), [start]
        unseen[start] = False
        for cell in found:
            for step in self.steps:
                if unseen[side := cell + step]:
                    unseen[side] = False
                    found.append(side)
        return found

    def step(self, heading: float) -> int:
        east, south = map(round, direction(heading))
        return east + south * self.stride

    def used_from(self, thing: Thing) -> list[int]:
        """Return the cells from which the player can use, take or meet a thing."""
        cell = self.cell(thing)
        if self.cells[cell] in (OPEN, DOOR):
            return [cell]
        return [cell + step for step in self.steps]


def is_solid(prop: spots.PropSpot) -> bool:
    return prop.kind in PROPS and PROPS[prop.kind].solid


def landing(cells: bytearray, cell: int, step: int, reach: int | None) -> int:
    """Return where a push-wall stops, which is where it is if it cannot move."""
    last = cell + step * reach if reach else None
    while cells[cell + step] == OPEN and cell != last:
        cell += step
    return cell


def yields(thing: Thing) -> tuple[str | None, tuple[Action, ...]]:
    """Return the key and the actions that a thing gives on every skill."""
    match thing:
        case spots.PickupSpot():
            return PICKUPS[thing.kind].key, ()
        case spots.MonsterSpot(skill="easy"):
            return PICKUPS[thing.drops].key if thing.drops else None, thing.actions
        case spots.SwitchSpot() | spots.TriggerSpot():
            return None, thing.actions
    return None, ()


class Reach:
    """What the best play reaches in a level without errors. `thing in reach` asks about one.

    Each way to push a wall is tried as if it were the only one, so this may err toward
    reachable. `lockouts` makes no such allowance.
    """

    def __init__(self, level: Level) -> None:
        self.keys: set[str] = set()
        self.exits: set[str] = set()  # The levels that reachable exits name; "" is the next.
        self._board = board = Board(level)
        self._cells = bytearray(board.cells)
        self._reached = bytearray(len(board.cells))
        self._used: set[Thing] = set()
        self._near: dict[int, list[Thing]] = defaultdict(list)
        self._doors: dict[tuple[str, str | None], list[int]] = defaultdict(list)
        self._driven: dict[str, list[spots.PushWallSpot]] = defaultdict(list)
        self._walls: list[tuple[spots.PushWallSpot, int, int]] = []  # With its cell and pushes.
        for thing in level.things:
            self._index(thing)
        self._doorways = [board.cell(level.all(spots.Start)[0])]
        self._explore()

    def __contains__(self, thing: Thing) -> bool:
        """A push-wall counts as reached only if it can be moved."""
        return thing in self._used

    def visits(self, x: int, y: int) -> bool:
        return bool(self._reached[(y + 1) * self._board.stride + x + 1])

    def _index(self, thing: Thing) -> None:
        cell = self._board.cell(thing)
        if isinstance(thing, spots.PushWallSpot):
            if thing.tag:
                self._driven[thing.tag].append(thing)
            else:
                self._walls.append((thing, cell, 0))
            return
        if isinstance(thing, spots.DoorSpot):
            self._doors["tag", thing.tag].append(cell)
            self._doors["lock", thing.lock].append(cell)
        for place in self._board.used_from(thing):
            self._near[place].append(thing)

    def _explore(self) -> None:
        tried: set[tuple[int, int]] = set()
        while True:
            while self._doorways:
                self._flood([self._doorways.pop()])
            pushes = [
                (wall, cell, step, count)
                for wall, cell, count in self._walls
                for step in self._board.steps
                if self._reached[cell - step] and (cell, step) not in tried
            ]
            if not pushes:
                return
            for wall, cell, step, count in pushes:
                tried.add((cell, step))
                self._push(wall, cell, step, count)

    def _push(self, wall: spots.PushWallSpot, cell: int, step: int, count: int) -> None:
        end = landing(self._cells, cell, step, wall.reach)
        if end != cell:
            self._used.add(wall)
            self._cells[cell], self._cells[end] = OPEN, WALL
            self._flood([cell])
            self._cells[end] = OPEN if self._reached[end] else PUSHWALL
            if not wall.reach and count + 1 < MAX_PUSHES:
                self._walls.append((wall, end, count + 1))

    def _flood(self, frontier: list[int]) -> None:
        cells, reached, steps, near = self._cells, self._reached, self._board.steps, self._near
        while frontier:
            cell = frontier.pop()
            reached[cell] = True
            if cell in near:
                for thing in near.pop(cell):
                    self._use(thing)
            for step in steps:
                if not reached[side := cell + step] and cells[side] in (OPEN, DOOR):
                    reached[side] = True
                    frontier.append(side)

    def _use(self, thing: Thing) -> None:
        self._used.add(thing)
        key, actions = yields(thing)
        if key:
            self.keys.add(key)
            self._clear(self._doors.pop(("lock", key), ()), DOOR)
        for action in actions:
            if action.verb == "exit":
                self.exits.add(action.target)
            elif action.verb in ("open", "unlock"):
                self._clear(self._doors.pop(("tag", action.target), ()), DOOR)
            elif action.verb == "push":
                for wall in self._driven.pop(action.target, ()):
                    self._drive(wall)

    def _drive(self, wall: spots.PushWallSpot) -> None:
        cell = self._board.cell(wall)
        end = landing(self._cells, cell, self._board.step(wall.heading), wall.reach)
        if end != cell:
            self._used.add(wall)
            self._cells[end] = WALL
            self._clear([cell], OPEN)

    def _clear(self, places: Iterable[int], obstacle: int) -> None:
        for cell in places:
            self._cells[cell] = obstacle
            if any(self._reached[cell + step] for step in self._board.steps):
                self._doorways.append(cell)
