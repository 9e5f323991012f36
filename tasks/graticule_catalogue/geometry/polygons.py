"""Questions about the angles and sides of polygons."""

from graticule import Answer, BoxOf, Found, Step
from graticule_catalogue.geometry.deducing import (
    asking_angle,
    asking_length,
    find_angle,
    find_turn,
    textbook,
)
from scenes.geometry.chasing import chases
from scenes.geometry.construction import Construction, side
from scenes.geometry.construction_figure import role
from scenes.geometry.polygons import Star, Steps, patchwork, rectilinear, star
from scenes.geometry.sketching import off_scale, roomy
from scenes.geometry.theorems import faces, given_sizes
from scenes.geometry.turning import whole_turn
from scenes.meaning.words import added, plural

polygons = textbook("polygons")


@polygons.task(
    asking_angle(),
    sample=off_scale(patchwork),
    levels=chases(lines=(0, 1, 1, 2, 3, 4, 5, 6, 7, 8), steps=(1, 2, 3, 4, 5, 6, 8, 9, 11, 12)),
)
def interior_angle(figure: Construction) -> Found:
    """Chase an angle through the angle sums of neighbouring polygons."""
    return find_angle(figure)


STARS = roomy(
    Star,
    corners=(4, 6, 5, 7, 7, 9, 10, 11, 13, 15),
    strides=[(1,), (1,), (2,), (2,), (2, 3), (2, 3), (2, 3, 4), (2, 3, 4), (3, 4, 5), (3, 4, 5, 6)],
    reflex=[0] * 4 + [0.2] * 4 + [0.25] * 2,
)


@polygons.task(
    asking_angle("The figure is one closed path, which bends only at the dots."),
    sample=off_scale(star),
    levels=STARS,
    families=["topology", "aggregation", "formula_evaluation"],
)
def star_angle(figure: Construction) -> Found:
    """Find an angle of a polygon that may cross itself, from how often it winds round."""
    laps = plural(abs(whole_turn(figure)) // 360, "time")
    return find_turn(figure, f"Before it closes it goes round the middle {laps}")


STEPS = roomy(
    Steps,
    corners=range(6, 26, 2),
    columns=(3, 4, 4, 5, 6, 7, 7, 8, 8, 9),
    rows=(2, 3, 3, 4, 4, 5, 5, 6, 6, 6),
)


@polygons.task(
    asking_length("Every corner of the shape is a right angle."),
    sample=off_scale(rectilinear),
    levels=STEPS,
    families=["spatial_relations", "filtering", "aggregation"],
)
def missing_side(figure: Construction) -> Found:
    """Find a side of a right-angled polygon from those that run with it and against it."""
    (outline,), sizes, target = faces(figure), given_sizes(figure), figure.unknown
    points = figure.points
    ways = {side(start, end): points[end] - points[start] for _, start, end in map(tuple, outline)}
    along = {name: (ways[name] / ways[target]).real for name in sorted(ways) if name != target}
    rule = f"The sides parallel to {target} go as far one way as the other."
    steps, totals = [Step(f"Go once round the shape. {rule}", role(target))], []
    for sign, words in ((-1, "against"), (1, "the same way as")):
        sides = [name for name in along if sign * along[name] > 0.01]
        lengths = [round(sizes[name]) for name in sides]
        totals.append(sum(lengths))
        if sides:
            text = f"Running {words} it: {' + '.join(sides)} = {added(lengths, totals[-1])}."
            steps.append(Step(text, *map(role, sides)))
    length = totals[0] - totals[1]
    last = Step(f"So x = {totals[0]} − {totals[1]} = {length}.", role(target))
    return Found(Answer("integer", length), BoxOf(role(target)), [*steps, last])
