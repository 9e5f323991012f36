"""Questions about ticks and arcs that mark parts as equal."""

from itertools import permutations

from graticule import Answer, BoxOf, Found, SetOf, Step, asking
from graticule_catalogue.geometry.deducing import measuring, textbook
from scenes.geometry.congruence import (
    MODEL,
    Lineup,
    Mosaic,
    lineup,
    marks,
    mosaic,
    pattern,
    proves,
    rim,
)
from scenes.geometry.construction import Construction
from scenes.geometry.construction_figure import role
from scenes.geometry.sketching import off_scale, roomy
from scenes.meaning.words import added, listed, plural

TICKS = "Sides with the same number of ticks are equal"
MARKS = f"{TICKS}, and so are angles with the same number of arcs."
congruence = textbook("congruence")

MATCHING = asking(
    f"{MARKS} The marks prove just one triangle congruent to ABC. Name it, with its vertices in "
    "the order that corresponds to A, B and C.",
    f"{MARKS} Complete the one statement that the marks prove: triangle ABC ≅ triangle ___. "
    "The order of the letters must match.",
    f"{MARKS} Which triangle do the marks show to be congruent to ABC? Give the vertex that "
    "matches A, then the one for B, then the one for C.",
    answer=["the three letters, in that order", "its three letters in matching order"],
    annotation=["the three letters of that triangle", "the letters at its three vertices"],
    example=["RPQ", "FED", "KLJ"],
)
LINEUPS = roomy(
    Lineup,
    others=(1, 2, 3, 4, 5, 5, 5, 7, 7, 7),
    traps=(0, 0, 0, 1, 1, 2, 2, 2, 2, 1),
    fewest=(1, 1, 1, 1, 1, 1, 2, 1, 2, 3),
)
_WHY_NOT = {
    "SSA": "has two matching sides and an angle that is not between them, which proves nothing",
    "AAA": "has three matching angles, so it need only be similar",
    "": "has marks that do not sit as they do in ABC, however it is turned or flipped",
}


@congruence.task(
    MATCHING,
    sample=off_scale(lineup),
    levels=LINEUPS,
    shortcuts=measuring(str, ceiling=0.07),
    families=["matching", "transformation", "logical_composition"],
)
def congruent_triangle(figure: Construction) -> Found:
    """Name the triangle that the marks prove congruent to another, vertex for vertex."""
    model, steps, proved = marks(figure, MODEL), [], []
    for triangle in (triangle for triangle in figure.triangles if triangle != MODEL):
        orders = map("".join, permutations(triangle))
        tests = [(pattern(model, marks(figure, order)), order) for order in orders]
        test, order = max(tests, key=lambda pair: (proves(pair[0]), pair[0]))
        if proves(test):
            proved.append((test, order))
        else:
            steps.append(Step(f"Triangle {triangle} {_WHY_NOT[test]}.", *map(role, triangle)))
    ((test, order),) = proved
    pairs = listed(f"{one} with {other}" for one, other in zip(MODEL, order, strict=True))
    letters = [*map(role, order)]
    last = Step(f"Pairing {pairs}, all three marks agree. So ABC ≅ {order} by {test}.", *letters)
    return Found(Answer("string", order), SetOf(BoxOf, letters), [*steps, last])


AROUND = asking(
    f"{TICKS}, and each number is the length of a side. Find the perimeter of the whole shape.",
    f"{TICKS}, and some lengths are given. How long is the outer boundary of the shape?",
    f"{TICKS}. From the lengths shown, work out the distance round the outside of the figure.",
    answer=["the perimeter, as a whole number", "that total length, a whole number"],
    annotation=["the lengths that are printed", "all the numbers on the figure"],
    example=[46, 83, 152],
)
MOSAICS = roomy(
    Mosaic, triangles=(2, 3, 4, 6, 7, 9, 12, 15, 18, 20), kinds=(2, 2, 3, 3, 4, 4, 4, 5, 5, 5)
)


@congruence.task(
    AROUND,
    sample=off_scale(mosaic),
    levels=MOSAICS,
    families=["matching", "counting", "aggregation"],
)
def ticked_perimeter(figure: Construction) -> Found:
    """Find a perimeter from sides that are ticked as equal to those whose lengths are given."""
    outer, steps, totals = rim(figure), [], []
    for piece in sorted(figure.lengths, key=figure.ticks.__getitem__):
        count, length = figure.ticks[piece], int(figure.lengths[piece])
        sides = [name for name in outer if figure.ticks[name] == count]
        totals.append(len(sides) * length)
        text = (
            f"{piece} shows that a side with {plural(count, 'tick')} is {length} long. On the "
            f"outside: {listed(sides)}, giving {len(sides)} × {length} = {totals[-1]}."
        )
        steps.append(Step(text, role(piece), *(f"**/ticks[{name}]" for name in sides)))
    labels = [*map(role, sorted(figure.lengths))]
    steps.append(Step(f"The perimeter is {added(totals, sum(totals))}.", *labels))
    return Found(Answer("integer", sum(totals)), SetOf(BoxOf, labels), steps)
