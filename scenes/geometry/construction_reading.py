"""Recovers a construction from its picture: dots first, then what joins them, then the marks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from scenes.geometry.construction import TOUCH, Circle, Construction, Points, line_through, sweep
from scenes.meaning.plane import distance
from scenes.reading.sight import Sight, Unreadable, only

T = TypeVar("T")


def read_construction(sight: Sight) -> Construction:
    points = _points(sight)
    lines = tuple(sorted(_line(points, line) for line in sight.all("line")))
    circles = (
        Circle.among(points, lines, complex(*ring.center), _radius(ring))
        for ring in sight.all("circle")
    )
    bare = Construction(points, lines, tuple(sorted(circles)))
    arcs = _distinct((_arc_angle(bare, arc), arc) for arc in sight.all("arc"))
    angles = _distinct((_holder(bare, arcs, size), size.text) for size in sight.all("size"))
    shaded = (_at(points, at) for area in sight.all("shaded") for at in _outline(area)[:-1])
    return replace(
        bare,
        angles=angles,
        lengths=_distinct(
            (_nearest(bare, bare.pieces, text, 45), text.text) for text in sight.all("length")
        ),
        ticks=_distinct(
            (_nearest(bare, bare.pieces, row, 4), len(row.outlines)) for row in sight.all("ticks")
        ),
        arcs={angle: len(arc.outlines) for angle, arc in arcs.items() if angle not in angles},
        arrows=_distinct(
            (_nearest(bare, lines, row, 6), len(row.outlines)) for row in sight.all("arrows")
        ),
        squares=tuple(sorted(_square_angle(bare, square) for square in sight.all("square"))),
        shaded="".join(sorted(shaded)),
    )


def _distinct(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    found = [*pairs]
    if len(dict(found)) < len(found):
        raise Unreadable("two marks belong to one thing")
    return dict(found)


def _outline(mark: Sight) -> list[complex]:
    return [complex(*point) for point in mark.outlines[0]]


def _radius(ring: Sight) -> float:
    return abs(_outline(ring)[0] - complex(*ring.center))


def _points(sight: Sight) -> dict[str, complex]:
    dots = [complex(*dot.center) for dot in sight.all("dot")]
    letters = _distinct((letter.text, complex(*letter.center)) for letter in sight.all("letter"))
    points = {name: min(dots, key=lambda dot: abs(dot - at)) for name, at in letters.items()}
    if not len(dots) == len(points) == len({*points.values()}):
        raise Unreadable("the points do not have one letter each")
    return points


def _at(points: Points, place: complex) -> str:
    return only((name for name in points if abs(points[name] - place) < TOUCH), "point there")


def _line(points: Points, line: Sight) -> str:
    start, end = (points[_at(points, end)] for end in _outline(line))
    return line_through(points, start, end)


def _nearest(figure: Construction, segments: Iterable[str], mark: Sight, within: float) -> str:
    at, points = complex(*mark.center), figure.points
    gap, name = min((distance(at, points[name[0]], points[name[-1]]), name) for name in segments)
    if gap > within:
        raise Unreadable(f"{mark} is by no line")
    return name


def _corner(figure: Construction, vertex: str, start: complex, end: complex, inner: complex) -> str:
    """The angle whose arms a mark joins, on the side where the mark lies."""
    points = {**figure.points, "?": inner}

    def joins(angle: str) -> bool:
        arms = [(points[vertex], points[arm]) for arm in angle[::2]]
        on_arms = all(min(distance(at, *arm) for arm in arms) < TOUCH for at in (start, end))
        return on_arms and sweep(points, angle[:2] + "?") < figure.corners[angle]

    return only((a for a in figure.corners if a[1] == vertex and joins(a)), "angle for a mark")


def _arc_angle(figure: Construction, arc: Sight) -> str:
    rim = _outline(arc)

    def is_centre(point: complex) -> bool:
        reaches = [abs(at - point) for at in rim]
        return max(reaches) - min(reaches) < 0.2

    vertex = only((name for name, at in figure.points.items() if is_centre(at)), f"centre of {arc}")
    return _corner(figure, vertex, rim[0], rim[-1], rim[len(rim) // 2])


def _square_angle(figure: Construction, square: Sight) -> str:
    start, inner, end = _outline(square)
    return _corner(figure, _at(figure.points, start + end - inner), start, end, inner)


def _holder(figure: Construction, arcs: dict[str, Sight], size: Sight) -> str:
    """Of the marked angles that some writing lies in, the one whose arc is nearest."""
    at = complex(*size.center)
    points = {**figure.points, "?": at}
    gaps = [
        (min(abs(at - point) for point in _outline(arc)), angle)
        for angle, arc in arcs.items()
        if 0.3 < sweep(points, angle[:2] + "?") / figure.corners[angle] < 0.7
    ]
    if not gaps or min(gaps)[0] > 80:
        raise Unreadable(f"{size} is in no marked angle")
    return min(gaps)[1]
