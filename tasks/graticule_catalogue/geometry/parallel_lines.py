"""Questions about the angles that lines make with parallels."""

from graticule import Answer, BoxOf, Found, SetOf, Step, asking
from graticule_catalogue.geometry.deducing import (
    ANGLES,
    asking_angle,
    find_angle,
    find_turn,
    textbook,
    working,
)
from scenes.geometry.chasing import chases
from scenes.geometry.construction import Construction
from scenes.geometry.construction_figure import role
from scenes.geometry.parallel_lines import (
    Zigzag,
    carried,
    in_x,
    linear,
    transversals,
    with_algebra,
    zigzag,
)
from scenes.geometry.sketching import off_scale, roomy

ARROWS = "Lines with the same number of arrowheads are parallel, and no others need be."
LEVELS = chases(lines=(0, 1, 2, 2, 3, 4, 5, 6, 7, 8), steps=(1, 2, 3, 4, 5, 6, 7, 8, 8, 9))
parallels = textbook("parallel_lines")


@parallels.task(asking_angle(ARROWS), sample=off_scale(transversals), levels=LEVELS)
def chased_angle(figure: Construction) -> Found:
    """Chase an angle across parallels and their transversals."""
    return find_angle(figure)


SOLVING = asking(
    f"{ARROWS} {ANGLES} Two angles are given in terms of x. Find x.",
    f"{ARROWS} {ANGLES} What must x be, in degrees?",
    f"{ARROWS} {ANGLES} Form an equation in x, and solve it.",
    answer=["x in degrees, as a whole number", "the whole number of degrees in x"],
    annotation=["the two labels that contain x", "both of the expressions in x"],
    example=[14, 27, 35],
)


@parallels.task(
    SOLVING, sample=off_scale(with_algebra), levels=[row._replace(spare=0) for row in LEVELS]
)
def equation_in_x(figure: Construction) -> Found:
    """Link two angles that are written in x, and solve the equation."""
    chain, terms = carried(figure)
    end = chain[-1].name
    (a, b), (c, d) = terms[end], linear(figure.angles[end]) or (0, 0)
    x = (d - b) / (a - c)
    steps = working(figure, chain, {name: in_x(*term) for name, term in terms.items()})
    last = f"That angle is marked {in_x(c, d)}, so {in_x(a, b)} = {in_x(c, d)}, and x = {x:g}°."
    labels = [role(angle) for angle, text in sorted(figure.angles.items()) if linear(text)]
    return Found(Answer("integer", x, "°"), SetOf(BoxOf, labels), [*steps, Step(last, role(end))])


ZIGZAGS = roomy(Zigzag, bends=(1, 2, 3, 4, 5, 6, 7, 9, 11, 12), reflex=[0] * 4 + [0.3] * 6)


@parallels.task(asking_angle(ARROWS), sample=off_scale(zigzag), levels=ZIGZAGS)
def zigzag_angle(figure: Construction) -> Found:
    """Find an angle of a zigzag between two parallels."""
    return find_turn(figure, "It comes in along one parallel and leaves along the other")
