"""Turns a floor plan into walls, floors, doors and furniture."""

from termrampage.engine.level import DoorSpot, PushWallSpot, Start, SwitchSpot, Tile
from termrampage.maps.generator.canvas import Canvas
from termrampage.maps.generator.floor_plan import FloorPlan
from termrampage.maps.generator.room import STEPS, Passage, Room
from termrampage.maps.generator.themes import Decor, Theme

ELEVATOR_TAG = "elevator"
SECRET_SLIDE = 2  # From the wall to the middle of the closet.
ARCH_CHANCE = 0.25
CELLS_A_LITTER = 22


def build(canvas: Canvas, plan: FloorPlan, theme: Theme, boss: bool) -> None:
    # Dealt like cards, so that rooms which follow each other differ.
    deck = canvas.chance.shuffled(theme.rooms)
    decors = {room: deck[index % len(deck)] for index, room in enumerate(plan.rooms)}
    if boss:
        last = plan.rooms[-1]
        decors[last] = decors[last]._replace(centrepiece=None, rows=None, along_walls=())
    for room, decor in decors.items():
        _shell(canvas, room, decor)
    for corridor in plan.corridors:
        _corridor(canvas, corridor, theme.corridor)
        _door(canvas, corridor, plan, theme.door)
    for secret in plan.secrets:
        _closet(canvas, secret, decors[secret.origin], theme)
    _elevator(canvas, plan.elevator, boss)
    _start(canvas, plan.rooms[0])
    for room, decor in decors.items():
        _furnish(canvas, room, decor)


def _shell(canvas: Canvas, room: Room, decor: Decor) -> None:
    for x, y in room.cells:
        _, across = _axes(room, x, y)
        floor = decor.runner if decor.runner and not across else decor.floor
        canvas.pave((x, y), floor, decor.ceiling)
    canvas.enclose(room.cells, decor.wall)
    posts = [post for way in room.entrances for post in way.posts]
    for x, y in room.cells if decor.accents else ():
        for dx, dy in STEPS:
            along, wall = abs(y - room.y if dx else x - room.x), (x + dx, y + dy)
            if along % 2 == 0 and wall not in canvas.walkable and wall not in posts:
                canvas.tiles[wall] = Tile(decor.accents[along // 2 % len(decor.accents)])
    canvas.lanes.update(way.out(-step) for way in room.entrances for step in (0, 1))


def _corridor(canvas: Canvas, corridor: Passage, decor: Decor) -> None:
    for cell in corridor.cells:
        canvas.pave(cell, decor.floor, decor.ceiling)
    canvas.enclose(corridor.cells, decor.wall)
    for cell in corridor.cells[2:-2:4]:
        canvas.furnish(cell, canvas.chance.choice(decor.litter))


def _door(canvas: Canvas, corridor: Passage, plan: FloorPlan, picture: str) -> None:
    """Hang a door at the end by which the player most likely comes, or leave an arch."""
    cell = corridor.cells[-1]
    key = next((key for key, locked in plan.locks.items() if locked is corridor), None)
    # The start is always shut off from monsters, and the last fight is a surprise.
    needed = {plan.rooms[0], plan.rooms[-1]} & {corridor.origin, corridor.end}
    if key:
        canvas.add(DoorSpot(*cell, f"door-{key}", key))
    elif needed or canvas.chance.fraction() > ARCH_CHANCE:
        canvas.add(DoorSpot(*cell, picture))


def _closet(canvas: Canvas, secret: Passage, decor: Decor, theme: Theme) -> None:
    for cell in secret.end.cells:
        canvas.pave(cell, decor.floor, decor.ceiling)
    canvas.enclose(secret.end.cells, decor.wall)
    canvas.tiles[secret.cells[0]] = Tile(theme.hints[decor.wall])
    canvas.add(PushWallSpot(*secret.cells[0], reach=SECRET_SLIDE))


def _elevator(canvas: Canvas, elevator: Passage, boss: bool) -> None:
    way = elevator.origin.entrances[0]
    for step in (1, 2):
        canvas.pave(way.out(step), "floor-elevator", "ceiling-elevator")
    canvas.tiles[way.out(3)] = Tile("elevator-back")
    canvas.enclose([way.out(2)], "elevator-side")
    canvas.add(SwitchSpot(*way.out(3)))
    if boss:
        canvas.add(DoorSpot(*way.out(1), "door-elevator", "switch", ELEVATOR_TAG))
    else:
        canvas.add(DoorSpot(*way.out(1), "door-elevator"))


def _start(canvas: Canvas, room: Room) -> None:
    """Stand the player as far back from the way on as they can be, facing it."""
    way = room.entrances[0]
    line = [way.out(0)]
    while (behind := way.out(-len(line))) in room.cells:
        line.append(behind)
    canvas.lanes.update(line)
    canvas.add(Start(*line[-1], heading=90.0 * STEPS.index((way.dx, way.dy))))


def _furnish(canvas: Canvas, room: Room, decor: Decor) -> None:
    chance, floor = canvas.chance, set(room.cells)
    length, breadth = max(room.w, room.h), min(room.w, room.h)
    if breadth > 1:
        canvas.furnish((room.x, room.y), decor.centrepiece)
    for x, y in room.cells:
        along, across = _axes(room, x, y)
        walls = sum((x + dx, y + dy) not in floor for dx, dy in STEPS)
        if walls >= 2 and (abs(x - room.x) == room.w or abs(y - room.y) == room.h == room.w):
            canvas.furnish((x, y), decor.corners)
        elif walls == 1 and across == breadth and along % 2 and decor.along_walls:
            canvas.furnish((x, y), chance.choice(decor.along_walls))
        elif not walls and across == (breadth + 1) // 2 and along % 2 and along < length:
            canvas.furnish((x, y), decor.rows)
        elif not across and along % 4 == (2 if length > 3 else 0):
            canvas.furnish((x, y), decor.light)
    if decor.litter:
        for cell in canvas.vacancies(room)[: 1 + len(floor) // CELLS_A_LITTER]:
            canvas.furnish(cell, chance.choice(decor.litter))


def _axes(room: Room, x: int, y: int) -> tuple[int, int]:
    """Return how far a cell is from the centre, along the room's length and across it."""
    dx, dy = abs(x - room.x), abs(y - room.y)
    return (dx, dy) if room.w >= room.h else (dy, dx)
