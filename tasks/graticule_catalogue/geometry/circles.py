"""Questions that need the circle theorems."""

from graticule import Found
from graticule_catalogue.geometry.deducing import (
    asking_angle,
    asking_length,
    find_angle,
    find_length,
    textbook,
)
from scenes.geometry.chasing import chases
from scenes.geometry.circles import (
    Chords,
    central,
    crossing_chords,
    inscribed,
    tangent_quadrilaterals,
    tangents,
)
from scenes.geometry.construction import Construction
from scenes.geometry.sketching import off_scale, roomy
from scenes.geometry.strips import Strip

ON_IT = "Points that appear to be on the circle are on it."
LEVELS = chases(lines=(0, 1, 1, 2, 2, 3, 3, 4, 5, 5), steps=(1, 2, 3, 4, 5, 6, 7, 8, 8, 9))
circles = textbook("circles").but(levels=LEVELS)


@circles.task(asking_angle(ON_IT), sample=off_scale(inscribed))
def inscribed_angle(figure: Construction) -> Found:
    """Chase an angle through equal segments and cyclic quadrilaterals."""
    return find_angle(figure)


@circles.task(asking_angle(ON_IT, "O is its centre."), sample=off_scale(central))
def central_angle(figure: Construction) -> Found:
    """Chase an angle through radii, diameters and angles at the centre."""
    return find_angle(figure)


@circles.task(
    asking_angle(ON_IT, "The lines outside it are tangents. A point O, if shown, is its centre."),
    sample=off_scale(tangents),
)
def tangent_angle(figure: Construction) -> Found:
    """Chase an angle through tangents and their alternate segments."""
    return find_angle(figure)


CHORDS = roomy(
    Chords, chords=(2, 2, 3, 3, 4, 5, 5, 6, 7, 8), longest=(16, 36, 24, 40, 30, 30, 44, 40, 44, 48)
)


@circles.task(
    asking_length("Each line is a chord of the circle."),
    sample=off_scale(crossing_chords),
    levels=CHORDS,
)
def chord_length(figure: Construction) -> Found:
    """Carry a length from chord to chord by the products of their parts."""
    return find_length(figure)


@circles.task(
    asking_length("Each circle touches all four sides of the quadrilateral round it."),
    sample=off_scale(tangent_quadrilaterals),
    levels=roomy(
        Strip, shapes=(1, 2, 2, 3, 3, 4, 5, 6, 6, 7), branches=(0, 0, 1, 1, 2, 2, 2, 2, 3, 3)
    ),
)
def tangent_length(figure: Construction) -> Found:
    """Carry a length through quadrilaterals whose sides are tangents."""
    return find_length(figure)
