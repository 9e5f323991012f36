"""The relations between sizes that school geometry finds in a construction."""

import math
from collections.abc import Iterator
from itertools import combinations, permutations, product

from scenes.geometry.construction import UNKNOWN, Circle, Construction, side, sweep
from scenes.geometry.deduction import Relation, adding_to, equal, made_of


def given_sizes(figure: Construction) -> dict[str, float]:
    written = {**figure.angles, **figure.lengths}
    numbers = {name: text.removesuffix("°") for name, text in written.items()}
    sizes = {name: float(text) for name, text in numbers.items() if text.isdigit()}
    return dict.fromkeys(figure.squares, 90.0) | sizes


def angle_relations(figure: Construction) -> Iterator[Relation]:
    for vertex in figure.rays:
        yield from _at_a_point(figure, vertex)
    for triangle in figure.triangles:
        yield from _in_a_triangle(figure, triangle)
    for one, other in combinations(sorted(figure.arcs), 2):
        if figure.arcs[one] == figure.arcs[other]:
            yield equal("Angles with the same arcs are equal", one, other)
            for first, second in ((one, other), (other, one)):
                whole = first[:2] + second[2]
                if first[1:] == second[1::-1] and figure.corners[first] < 89:
                    for half in (first, second):
                        yield Relation("The arcs show a bisector", (whole, half), (1, -2))
    for face in faces(figure):
        if len(face) > 3:
            name, total = "".join(angle[1] for angle in face), 180 * (len(face) - 2)
            reason = f"The polygon {name} has {len(face)} sides, so its angles add up to {total}°"
            yield adding_to(reason, total, *face)
    for one, other in permutations(sorted(figure.arrows), 2):
        if figure.arrows[one] == figure.arrows[other]:
            yield from _across_parallels(figure, one, other)
    for circle in figure.circles:
        yield from _in_a_circle(figure, circle)
        yield from _at_tangents(figure, circle)


def faces(figure: Construction) -> Iterator[list[str]]:
    """The angles round each region that no line divides."""
    ahead = {angle[:2]: angle for angle in figure.corners}
    while ahead:
        first = ahead.pop(next(iter(ahead)))
        walk = [first]
        while walk[-1][1:] in ahead:
            walk.append(ahead.pop(walk[-1][1:]))
        bends = [angle for angle in walk if not figure.is_straight(angle)]
        inside = sum(figure.corners[angle] for angle in bends) < 180 * len(bends)
        if walk[-1][1:] == first[:2] and inside:
            yield bends


def _at_a_point(figure: Construction, vertex: str) -> Iterator[Relation]:
    rays = figure.rays[vertex]
    opposite = {a: b for a, b in permutations(rays, 2) if figure.is_straight(a + vertex + b)}
    for start, end in permutations(rays, 2):
        angle, straight = start + vertex + end, opposite.get(start) == end
        if not straight and sweep(figure.points, angle) > 180:
            continue
        parts = figure.parts(angle)
        splits = [parts] if parts[1:] else []
        splits += ([angle[:2] + p[0], p[0] + angle[1:]] for p in parts[1:] if parts[2:])
        for split in splits:
            if straight:
                yield adding_to("Angles on a straight line add up to 180°", 180, *split)
            else:
                yield made_of("An angle is the sum of its parts", angle, *split)
        if not straight and end in opposite and start < opposite.get(start, ""):
            across = opposite[start] + vertex + opposite[end]
            yield equal("Vertically opposite angles are equal", angle, across)
    if len(rays) > 1 and not opposite:
        corners = (angle for angle in figure.corners if angle[1] == vertex)
        yield adding_to("Angles round a point add up to 360°", 360, *corners)


def _turns(triangle: str) -> tuple[str, str, str]:
    return triangle, triangle[1:] + triangle[0], triangle[2] + triangle[:2]


def _in_a_triangle(figure: Construction, triangle: str) -> Iterator[Relation]:
    at = {turn[1]: figure.angle(*turn) for turn in _turns(triangle)}
    yield adding_to(f"The angles of triangle {triangle} add up to 180°", 180, *at.values())
    for a, apex, b in map(tuple, _turns(triangle)):
        if why := _why_equal(figure, apex, a, b):
            reason = f"Triangle {triangle} is isosceles, as {apex}{a} and {apex}{b} {why}"
            yield equal(reason, at[a], at[b])
            for base in (a, b):
                yield Relation(reason, (at[base], at[apex]), (2, 1), 180)


def _why_equal(figure: Construction, apex: str, a: str, b: str) -> str:
    if figure.ticks.get(side(apex, a), 0) == figure.ticks.get(side(apex, b)):
        return "have the same ticks"
    for circle in figure.circles:
        if a in circle.on and b in circle.on:
            if apex == circle.centre:
                return "are radii"
            if sum(apex in line and (a in line or b in line) for line in circle.tangents) == 2:
                return "are tangents from one point"
    return ""


def _across_parallels(figure: Construction, one: str, other: str) -> Iterator[Relation]:
    lines = f"the parallel lines {one[0]}{one[-1]} and {other[0]}{other[-1]}"
    for p, q in product(one, other):
        if q not in figure.toward[p]:
            continue
        beyond = [r for r in figure.rays[q] if figure.toward[p].get(r) and r not in other]
        beyond = [r for r in beyond if figure.is_straight(p + q + r)]
        arms = [a for a in figure.rays[p] if a in one], [b for b in figure.rays[q] if b in other]
        for a, b in product(*arms):
            here, there = figure.angle(a, p, q), figure.angle(b, q, p)
            if not figure.same_side(p + q, a, b):
                if one < other:
                    yield equal(f"Alternate angles between {lines} are equal", here, there)
                continue
            if one < other:
                yield adding_to(f"Co-interior angles between {lines} make 180°", 180, here, there)
            for r in beyond:
                reason = f"Corresponding angles on {lines} are equal"
                yield equal(reason, here, figure.angle(b, q, r))


def _standing_on(figure: Construction, circle: Circle, a: str, b: str) -> list[str]:
    """The points of a circle that are joined to both ends of a chord."""
    return [c for c in circle.on if a in figure.toward[c] and b in figure.toward[c]]


def _in_a_circle(figure: Construction, circle: Circle) -> Iterator[Relation]:
    centre = circle.centre
    for a, b in combinations(circle.on, 2):
        seen = {c: figure.angle(a, c, b) for c in _standing_on(figure, circle, a, b)}
        for c, d in combinations(seen, 2):
            if figure.same_side(a + b, c, d):
                yield equal(f"Angles in the same segment on {a}{b} are equal", seen[c], seen[d])
            else:
                reason = f"Opposite angles of the cyclic quadrilateral {a}{c}{b}{d} make 180°"
                yield adding_to(reason, 180, seen[c], seen[d])
        if not centre or not {a, b} <= figure.toward[centre].keys():
            continue
        for c, angle in seen.items():
            if figure.is_straight(a + centre + b):
                yield adding_to(f"{a}{b} is a diameter, and {c} is on its semicircle", 90, angle)
                continue
            reason = f"On an arc {a}{b}, the angle at the centre is twice that at the circumference"
            names = figure.angle(a, centre, b), angle
            if figure.same_side(a + b, c, centre):
                yield Relation(reason, names, (1, -2))
            else:
                yield Relation(reason, names, (1, 2), 360, written="360° − {} = 2 × {}")


def _at_tangents(figure: Construction, circle: Circle) -> Iterator[Relation]:
    for line, touch in product(circle.tangents, circle.on):
        for end in (end for end in figure.rays[touch] if touch in line and end in line):
            if circle.centre in figure.toward[touch]:
                right = figure.angle(end, touch, circle.centre)
                yield adding_to(f"The tangent at {touch} is square to the radius", 90, right)
            for far in (far for far in circle.on if far in figure.toward[touch]):
                for c in _standing_on(figure, circle, touch, far):
                    if not figure.same_side(touch + far, c, end):
                        reason = f"By the alternate segment theorem, with the tangent at {touch}"
                        angles = figure.angle(end, touch, far), figure.angle(touch, c, far)
                        yield equal(reason, *angles)


def length_relations(figure: Construction) -> Iterator[Relation]:
    for line in figure.lines:
        for i, j, k in combinations(range(len(line)), 3):
            a, b, c = line[i], line[j], line[k]
            yield made_of(f"{b} lies on {side(a, c)}", side(a, c), side(a, b), side(b, c))
    sizes = given_sizes(figure)
    for triangle in figure.triangles:
        yield from _trigonometry(figure, triangle, sizes)
    yield from _similarity(figure)
    for circle in figure.circles:
        yield from _chords_and_tangents(figure, circle)


def _trigonometry(
    figure: Construction, triangle: str, sizes: dict[str, float]
) -> Iterator[Relation]:
    angles = {turn[1]: figure.angle(*turn) for turn in _turns(triangle)}
    at = {vertex: sizes[angle] for vertex, angle in angles.items() if angle in sizes}
    facing = {vertex: triangle.replace(vertex, "") for vertex in triangle}
    right = next((vertex for vertex in at if angles[vertex] in figure.squares), "")
    if len(at) == 1:
        ((vertex, size),) = at.items()
        names = facing[vertex], *(facing[other] for other in facing[vertex])
        if right:
            reason = f"By Pythagoras' theorem in triangle {triangle}"
            yield Relation(reason, names, (1, -1, -1), 0, "squares", "{}² = {}² + {}²")
        else:
            written = f"{{0}}² = {{1}}² + {{2}}² − 2 × {{1}} × {{2}} × cos {size:g}°"
            reason, cosine = f"By the cosine rule in triangle {triangle}", _cos(size)
            yield Relation(reason, names, (1, 1, 1), cosine, "cosine", written)
    elif len(at) == 2 and right:
        ((acute, size),) = (pair for pair in at.items() if pair[0] != right)
        opposite, adjacent, longest = facing[acute], side(acute, right), facing[right]
        for name, names, ratio in (
            ("sin", (opposite, longest), _cos(90 - size)),
            ("cos", (adjacent, longest), _cos(size)),
            ("tan", (opposite, adjacent), _cos(90 - size) / _cos(size)),
        ):
            reason, written = f"In the right triangle {triangle}", f"{name} {size:g}° = {{}} ÷ {{}}"
            yield Relation(reason, names, (1, -1), ratio, "product", written)
    elif len(at) == 2:
        (third,) = (vertex for vertex in triangle if vertex not in at)
        at[third] = 180 - sum(at.values())
        reason = f"Triangle {triangle} has {at[third]:g}° left for {third}, and by the sine rule"
        for a, b in combinations(triangle, 2):
            written = f"{{}} ÷ sin {at[a]:g}° = {{}} ÷ sin {at[b]:g}°"
            ratio = _cos(90 - at[a]) / _cos(90 - at[b])
            yield Relation(reason, (facing[a], facing[b]), (1, -1), ratio, "product", written)


def _cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def _similarity(figure: Construction) -> Iterator[Relation]:
    """Triangles with a common or vertically opposite angle, and two that have the same letter."""
    lettered = [
        (text, turn)
        for triangle in figure.triangles
        for turn in map("".join, permutations(triangle))
        if (text := figure.angles.get(figure.angle(*turn), "")).isalpha() and text != UNKNOWN
    ]
    for (text, one), (other_text, other) in combinations(lettered, 2):
        if text != other_text or one[0] != other[0] or one[1] == other[1]:
            continue
        apex = one[0]
        first, second = (figure.angle(turn[1], apex, turn[2]) for turn in (one, other))
        crossed = all(figure.is_straight(first[i] + apex + second[i]) for i in (0, 2))
        if first == second or crossed:
            why = "share their angle" if first == second else "have vertically opposite angles"
            reason = f"Triangles {one} and {other} {why} at {apex} and both have the angle {text}"
            pairs = [(side(one[i], one[i - 1]), side(other[i], other[i - 1])) for i in range(3)]
            for (a, b), (c, d) in combinations(pairs, 2):
                why, written = f"{reason}, so they are similar", "{} : {} = {} : {}"
                yield Relation(why, (a, b, c, d), (1, -1, -1, 1), 1, "product", written)


def _chords_and_tangents(figure: Construction, circle: Circle) -> Iterator[Relation]:
    chords = [line for line in figure.lines if line[0] in circle.on and line[-1] in circle.on]
    for one, other in combinations(chords, 2):
        for at in (at for at in one[1:-1] if at in other):
            names = tuple(side(at, chord[end]) for chord in (one, other) for end in (0, -1))
            reason = f"The chords {one[0]}{one[-1]} and {other[0]}{other[-1]} cross at {at}"
            yield Relation(reason, names, (1, 1, -1, -1), 1, "product", "{} × {} = {} × {}")
    if len(circle.tangents) == 4:
        first, *others = circle.tangents
        others.sort(key=lambda line: len({*line} & {*first}))
        reason = "Tangents from a point are equal, so opposite sides round a circle have equal sums"
        yield Relation(reason, (first, *others), (1, 1, -1, -1))
