"""A path with one angle marked at each bend, whose turns have a total that its shape shows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scenes.geometry.construction import UNKNOWN, Construction, Crowded, sweep
from scenes.geometry.construction_layout import Layout
from scenes.geometry.sketching import Exercise, Sketch


def route(figure: Construction) -> dict[str, int]:
    """The marked angles in order. Each is a turn to the right of `sign × (size − 180°)`."""
    ahead = dict(sorted((angle[1], angle) for angle in figure.angles))
    ends = [(arm, angle[1]) for angle in ahead.values() for arm in angle[::2] if arm not in ahead]
    first = next(iter(ahead.values()))
    (behind, at), signs = ends[0] if ends else (first[0], first[1]), {}
    while at in ahead:
        angle = ahead.pop(at)
        signs[angle] = 1 if angle[0] == behind else -1
        behind, at = at, angle[2] if angle[0] == behind else angle[0]
    return signs


def whole_turn(figure: Construction) -> int:
    """In degrees to the right: some half turns, since the path ends parallel to its start."""
    turns = (sign * (figure.corners[angle] - 180) for angle, sign in route(figure).items())
    return 180 * round(sum(turns) / 180)


def marked_bends(sketch: Sketch, bends: Sequence[str], reflex: float) -> Iterator[Exercise]:
    """All but one of the angles, of which about a share `reflex` are marked on the outside."""
    figure, rng = sketch.figure(enlarged=1.3), sketch.rng
    layout, angles = Layout(figure), []
    for vertex in bends:
        sizes = {angle: size for angle, size in figure.corners.items() if angle[1] == vertex}
        outside = max(sizes.values()) > 181 and rng.uniform() < reflex
        fit = [a for a in sizes if (sizes[a] > 181) == outside and not figure.is_straight(a)]
        angles.append(rng.choice(fit))
        if not layout.room_in(angles[-1], "60°"):
            raise Crowded
    target = rng.choice(angles)
    for points in sketch.true_figures(figure):
        true = {angle: round(sweep(points, angle)) for angle in angles}
        written = {angle: f"{size}°" for angle, size in true.items()} | {target: UNKNOWN}
        if abs(true[target] - figure.corners[target]) > 3:
            posed = replace(figure, angles=written)
            yield Exercise(posed, true[target], round(figure.corners[target]))
