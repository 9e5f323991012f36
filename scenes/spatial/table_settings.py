"""Tables that are set so that a question about places has one plain answer."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from scenes.meaning.draw import Draw
from scenes.spatial.blocks import Angle
from scenes.spatial.standing import ANGLES, Level, scattered
from scenes.spatial.tabletop import Table, TwoViews, in_order

Places = Mapping[int, complex]  # by number
LEVELS = [
    *map(Level, (4, 4, 5, 5, 6), (5, 6, 8, 9, 11), (2, 2, 2, 3, 3), (2, 2, 3, 3, 4)),
    Level(7, 18, 3, 8),
    Level(9, 30, 4, 14, place=2),
    Level(11, 45, 4, 22, place=2),
    Level(12, 57, 4, 30, place=3),
    Level(14, 78, 4, 40, place=4),
]
HUDDLES = [
    row._replace(solids=solids, huddled=True)
    for row, solids in zip(LEVELS, (5, 6, 8, 9, 11, 18, 29, 43, 53, 71), strict=True)
]
# One missing solid would be narrowed down by its shape or height, so at first all are alike.
PAIRS = [
    *(Level(size, solids, 1, 1, heights=1) for size, solids in ((4, 5), (4, 6), (5, 7))),
    *(Level(5, solids, 2, 2) for solids in (8, 9)),
    Level(6, 14, 2, 3, heights=2),
    *(Level(size, size**2 * 9 // 20, 2, 2 * size - 10, heights=1) for size in range(7, 11)),
]
_LOW_ANGLES = [angle for angle in ANGLES if angle.elevation < 35]
_CLEAR = 0.25  # squares between a solid's middle and a line that decides about it
_LEAD = 1.08  # the second nearest solid is at least so many times as far as the nearest


def _laid(rng: Draw, level: Level, *others: Angle, front: int | None = None) -> Table:
    """Fair to the eye from its own angle, and from any others."""
    while True:
        angle = rng.choice(_LOW_ANGLES if others or level.huddled else ANGLES)
        pieces = scattered(rng, level, (angle, *others))
        if len(pieces) == level.solids:
            return Table(level.size, pieces, front, angle=angle)


def _varied(rng: Draw, table: Table, answer: Sequence[int], others: Iterable[int]) -> Table:
    """In a twin, a solid of the answer exchanges numbers with one of some others."""
    one = rng.choice(answer)
    other = rng.choice([number for number in others if number != one])
    return table.swapped(one, rng.vary(one, (one, other)))


def from_edge(table: Table) -> Places:
    """Each solid's line from the left and row from the stripe, for someone at the stripe."""
    squares = table.turned(-(table.front or 0)).squares
    return {n: complex(at.real + 1, table.size - at.imag) for n, at in squares.items()}


def up_or_down(places: Places, numbers: Iterable[int]) -> list[list[int]]:
    order = sorted(numbers, key=lambda number: places[number].imag)
    return [order, order[::-1]]


def by_depth(places: Places, numbers: Iterable[int]) -> list[int]:
    return sorted(numbers, key=lambda number: (places[number].imag, places[number].real))


def with_depths(rng: Draw, level: Level) -> tuple[Table, list[int]]:
    """With solids that are not in order on the page: some in different rows, or else all."""
    while True:
        table = _laid(rng, level, front=rng.below(4))
        places = from_edge(table)
        in_row = {places[number].imag: number for number in rng.shuffled(places)}
        order = by_depth(places, in_row.values())[: level.size - 1]
        if level.size > 6:
            order = by_depth(places, places)
        if len(order) > 2 and order not in up_or_down(table.on_page, order):
            return _varied(rng, table, order, order), sorted(order)


def with_overlaps(rng: Draw, level: Level) -> Table:
    while True:
        table = _laid(rng, level)
        hidden = [number for number, hiders in table.hiders().items() if hiders]
        if len(hidden) >= max(1, level.solids // 5):
            return _varied(rng, table, hidden, (n for n in table.squares if n not in hidden))


def in_each_line(places: Places, place: int) -> list[int]:
    """The solid in some place of each line that has so many, from the left."""
    lines: dict[float, list[int]] = {}
    for number in by_depth(places, places):
        lines.setdefault(places[number].real, []).append(number)
    return [number for line in sorted(lines) for number in lines[line][place - 1 : place]]


def with_viewer(rng: Draw, level: Level) -> Table:
    table = _laid(rng, level, front=rng.integer(1, 3))
    return _varied(rng, table, in_each_line(from_edge(table), level.place), table.squares)


def _depths_within(places: Places, start: int, target: int, quarter: complex) -> dict[int, float]:
    """How far each other solid is inside a quarter; negative for one outside."""
    facing = places[target] - places[start]
    turn = abs(facing) / facing
    seen = {n: (at - places[start]) * turn for n, at in places.items() if n not in (start, target)}
    return {n: min(at.real * quarter.real, at.imag * quarter.imag) for n, at in seen.items()}


def within(places: Places, start: int, target: int, quarter: complex) -> list[int]:
    return [n for n, depth in _depths_within(places, start, target, quarter).items() if depth > 0]


def with_stance(rng: Draw, level: Level, quarter: complex) -> tuple[Table, int, int]:
    """With a solid to stand at and one to face, so that no other is near the quarter's edge."""
    while True:
        table = _laid(rng, level)
        for _ in range(3 * level.solids):
            start, target = rng.sample(table.squares, 2)
            stance, facing = (start, target, quarter), table.squares[target] - table.squares[start]
            if level.size > 7 and not (facing**4).imag:  # along the lines, or their diagonals
                continue
            depths = _depths_within(table.squares, *stance)
            inside = [number for number in depths if depths[number] > 0]
            fair = min(map(abs, depths.values())) > _CLEAR
            sizeable = level.solids // 5 <= len(inside) <= level.solids // 2
            if fair and sizeable and inside != within(table.on_page, *stance):
                outside = (number for number in depths if number not in inside)
                return _varied(rng, table, inside, outside), start, target


def screened(places: Places, start: int) -> dict[int, tuple[int, complex]]:
    """For each solid that is in line behind another: the first, and the line's shortest step."""
    firsts, found = dict[complex, int](), {}
    for number in sorted(places, key=lambda number: abs(places[number] - places[start]))[1:]:
        offset = places[number] - places[start]
        step = offset / math.gcd(int(offset.real), int(offset.imag))
        if firsts.setdefault(step, number) != number:
            found[number] = firsts[step], step
    return dict(sorted(found.items()))


def with_lookout(rng: Draw, level: Level) -> tuple[Table, int]:
    """With a solid from which some are screened along a slant; on a big table, no diagonal."""
    while True:
        table = _laid(rng, level)
        for start in table.squares:
            hidden = screened(table.squares, start)
            if any(abs(step) > (1 if level.size < 9 else 2) for _, step in hidden.values()):
                clear = (n for n in table.squares if n != start and n not in hidden)
                return _varied(rng, table, [*hidden], clear), start


def unvisited(
    places: Places, kinds: Sequence[str], path: Sequence[int], kind: str
) -> list[tuple[float, int]]:
    """The distance and number of each solid of a kind that is not on a path, nearest first."""
    free = (n for n in places if kinds[n - 1] == kind and n not in path)
    return sorted((abs(places[number] - places[path[-1]]), number) for number in free)


def walk(places: Places, kinds: Sequence[str], start: int, route: Sequence[str]) -> list[int]:
    path = [start]
    for kind in route:
        path.append(unvisited(places, kinds, path, kind)[0][1])
    return path[1:]


def with_route(rng: Draw, level: Level) -> tuple[Table, int, list[str]]:
    """With a start and the kinds to hop to, where distances on the page would mislead."""
    while True:
        table = _laid(rng, level)
        kinds = [piece.kind for piece in table.pieces]
        for start in table.squares:
            path = [start]
            for _ in range(level.steps):
                offers = (unvisited(table.squares, kinds, path, k) for k in dict.fromkeys(kinds))
                clear = [o[0][1] for o in offers if len(o) > 1 and o[1][0] > _LEAD * o[0][0]]
                path += rng.sample(clear, min(1, len(clear)))
            stops, route = path[1:], [kinds[number - 1] for number in path[1:]]
            if len(stops) == level.steps and stops != walk(table.on_page, kinds, start, route):
                others = (number for number in table.squares if number != start)
                return _varied(rng, table, stops, others), start, route


def explanations(views: TwoViews) -> dict[int, list[int]]:
    """For each turn that puts a like solid wherever one is left, the solids that are gone."""
    left = {(piece.kind, piece.square) for piece in views.after.pieces}
    found = {}
    for quarters in range(4):
        pieces = enumerate(views.before.turned(quarters).pieces, 1)
        gone = [number for number, piece in pieces if (piece.kind, piece.square) not in left]
        if len(gone) + len(left) == len(views.before.pieces):
            found[quarters] = gone
    return found


def with_losses(rng: Draw, level: Level) -> TwoViews:
    while True:
        angle, quarters = rng.choice(_LOW_ANGLES), rng.integer(1, 3)
        before = _laid(rng, level, Angle(angle.azimuth + 90 * quarters, angle.elevation))
        gone = rng.sample(before.squares, level.steps)
        kept = [number for number in before.squares if number not in gone]
        turned = before.turned(quarters).pieces
        after = Table(level.size, in_order([turned[n - 1] for n in kept]), None, False, angle)
        views = TwoViews(before, after)
        if len(explanations(views)) == 1:
            return replace(views, before=_varied(rng, before, gone, kept))
