"""Questions about the angles, sides and areas of triangles."""

from fractions import Fraction

from graticule import Answer, BoxOf, Found, Step, asking
from graticule_catalogue.geometry.deducing import (
    ANGLES,
    asking_angle,
    asking_length,
    exact,
    find_angle,
    find_length,
    measuring,
    textbook,
)
from scenes.geometry.chasing import chases
from scenes.geometry.construction import Construction
from scenes.geometry.construction_figure import Diagram, role
from scenes.geometry.sketching import off_scale, roomy
from scenes.geometry.strips import Strip
from scenes.geometry.triangles import (
    Cuts,
    cevians,
    oblique_triangles,
    right_triangles,
    shaded_part,
    shares,
    similar_triangles,
    special_triangles,
)

SQUARES = "A small square marks a right angle."
MARKS = "Segments with the same ticks are equal, as are angles with the same double or triple arcs."
STRIPS = roomy(
    Strip, shapes=(1, 2, 3, 4, 5, 6, 8, 10, 12, 14), branches=(0, 0, 0, 1, 1, 2, 2, 3, 3, 4)
)
triangles = textbook("triangles")
in_surds = triangles.but(levels=STRIPS, shortcuts=measuring(lambda length: str(round(length))))


@triangles.task(
    asking_angle(MARKS, SQUARES),
    sample=off_scale(cevians),
    levels=chases(lines=(0, 1, 2, 3, 3, 4, 5, 6, 7, 8), steps=(1, 2, 3, 4, 5, 6, 7, 8, 10, 11)),
)
def cevian_angle(figure: Construction) -> Found:
    """Chase an angle through a triangle's bisectors, altitudes and isosceles parts."""
    return find_angle(figure)


RATIOS = (
    "The numbers along a straight line give the ratio in which the dots divide it. "
    "Numbers on different lines are not in the same units."
)
SHADING = asking(
    f"{RATIOS} What fraction of the whole triangle's area is shaded?",
    f"{RATIOS} Find the area of the shaded triangle as a fraction of the largest one.",
    f"{RATIOS} If the outer triangle has area 1, what is the shaded area?",
    answer=["an exact fraction", "the fraction, exactly"],
    annotation=["the shaded triangle", "the triangle that is shaded"],
    example=["3/14", "5/27"],
)
CUTS = roomy(Cuts, nested=(1, 2, 2, 3, 4, 4, 5, 6, 7, 8), others=(0, 0, 1, 1, 1, 3, 3, 4, 5, 6))


@triangles.task(
    SHADING,
    sample=off_scale(shaded_part),
    levels=CUTS,
    shortcuts=measuring(lambda percent: str(Fraction(percent / 100).limit_denominator(40))),
)
def shaded_fraction(figure: Construction) -> Found:
    """Find what share of a triangle is left after cuts that divide bases in given ratios."""
    fraction, steps = Fraction(1), []
    for whole, part, of_part, of_whole in shares(figure):
        fraction *= Fraction(of_part, of_whole)
        text = (
            f"Triangles {part} and {whole} have the same height from {part[0]}, and bases in the "
            f"ratio {of_part} : {of_whole}. So {part} is {fraction} of the outer triangle."
        )
        steps.append(Step(text, *map(role, figure.between(*whole[1:]))))
    return Found(Answer("expression", fraction), BoxOf(Diagram.SHADED), steps)


@triangles.task(
    asking_length("Angles with the same small letter are equal."),
    sample=off_scale(similar_triangles),
    levels=roomy(
        Strip, shapes=(1, 1, 2, 2, 3, 4, 5, 5, 6, 7), branches=(0, 1, 0, 1, 0, 0, 0, 1, 1, 0)
    ),
)
def similar_length(figure: Construction) -> Found:
    """Carry a length through pairs of similar triangles."""
    return find_length(figure)


EXACTLY = {
    "answer": ["the exact length, with √ for any root", "x exactly, with any surd left as √"],
    "example": ["3√5", "√41", "7√3/2"],
}


def _exactly(length: float) -> Answer:
    return Answer("expression", exact(length))


@in_surds.task(asking_length(SQUARES, **EXACTLY), sample=off_scale(right_triangles))
def pythagorean_length(figure: Construction) -> Found:
    """Carry a length through right triangles by Pythagoras' theorem."""
    return find_length(figure, _exactly)


@in_surds.task(asking_length(SQUARES, ANGLES, **EXACTLY), sample=off_scale(special_triangles))
def exact_trigonometry(figure: Construction) -> Found:
    """Carry a length through right triangles by the ratios of 30°, 45° and 60°."""
    return find_length(figure, _exactly)


@triangles.task(
    asking_length(
        ANGLES,
        answer=["x as a decimal, correct to within 1%", "the length as a number, within 1%"],
        example=[8.35, 14.7],
    ),
    sample=off_scale(oblique_triangles),
    levels=STRIPS,
    shortcuts=measuring(lambda length: round(length, 2)),
)
def sine_and_cosine_rules(figure: Construction) -> Found:
    """Carry a length through oblique triangles by the sine and cosine rules."""
    return find_length(
        figure,
        lambda length: Answer("number", round(length, 2), tolerance=round(length / 100 + 0.005, 3)),
        lambda length: f"{round(length, 2):g}",
    )
