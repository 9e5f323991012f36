"""Questions about Venn diagrams."""

from functools import partial
from itertools import pairwise

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
    Choice,
    Draw,
    Each,
    Legible,
    Number,
    Params,
    Problem,
    SetOf,
    Shown,
    Step,
    task,
)
from graticule_catalogue.symbolic.grammar import expression_for, functions_with
from graticule_catalogue.symbolic.matching import (
    LEVELS,
    SHORTCUTS,
    Subject,
    explained,
    match_expression,
)
from scenes.symbolic.logic import SET_NOTATIONS, VennDiagram, value_at
from scenes.symbolic.logic.tables import ROWS

_REGIONS = (
    "the outside of all three sets",
    "C only",
    "B only",
    "B and C only",
    "A only",
    "A and C only",
    "A and B only",
    "the overlap of all three sets",
)
_TOTALS = range(10, 50)
_SETS = {"set_bboxes_px": {name: BoxOf(VennDiagram.circle(name)) for name in "ABC"}}
venn_diagram = partial(
    task, domain="symbolic", scene="venn_diagram", prompts="symbolic_venn_diagram_v1.toml"
)


@venn_diagram(
    params={"notation": Choice("How a complement is printed.", tuple(SET_NOTATIONS), free=True)},
    levels=[level.description for level in LEVELS],
    shortcuts=SHORTCUTS,
    families=["logical_composition", "matching"],
)
def shaded_expression(rng: Draw, params: Params) -> Problem:
    """Pick the set expression for the shaded part of a Venn diagram."""
    return match_expression(rng, params, _subject, SET_NOTATIONS)


def _subject(function: int) -> Subject:
    figure = VennDiagram(shaded=function)
    values = [value_at(figure.shaded, region) for region in ROWS]
    shaded = "; ".join(name for name, value in zip(_REGIONS, values, strict=True) if value)
    return Subject(
        figure,
        values,
        reading=[Step(f"The shading covers {shaded}.", figure.SHADING)],
        evidence=[Legible(figure.LABELS), Shown(figure.SHADING)],
        render_map={**_SETS, "shading_bbox_px": BoxOf(figure.SHADING)},
        facts={},
        clash=lambda region, own: (
            f"{'includes' if own else 'leaves out'} {_REGIONS[region]}, "
            f"which is {'not ' * own}shaded"
        ),
    )


@venn_diagram(
    params={"count": Number("How many elements the set has.", _TOTALS[0], _TOTALS[-1])},
    levels=(
        "The set is A, B or C, or the complement of one.",
        "The set's expression has two literals.",
        "The set's expression has three literals.",
        "The set's expression has four literals.",
        "As 4, and one region's count must be found from the size of the universe.",
    ),
    families=["filtering", "aggregation", "logical_composition"],
)
def set_count(rng: Draw, params: Params) -> Problem:
    """Count the elements of a set, from the number in each region of a Venn diagram."""
    literals = rng.by_level(1, 2, 3, 4, 4)
    notation = SET_NOTATIONS["set_prime"]  # a bar cannot be typed in a prompt
    pool = functions_with(range(literals, literals + 1))
    expression = expression_for(rng.choice([f for f in pool if 1 < f.bit_count() < 7]), rng)
    regions = [region for region in ROWS if value_at(expression.function, region)]
    unknown = rng.choice(regions) if rng.level == 5 else None
    counts = [rng.integer(1, 20) for _ in ROWS]
    total = rng.vary(params.get("count", rng.choice(_TOTALS)), _TOTALS)
    cuts = [0, *sorted(rng.sample(range(1, total), len(regions) - 1)), total]
    for region, (low, high) in zip(regions, pairwise(cuts), strict=True):
        counts[region] = high - low
    entries = tuple("x" if region == unknown else str(counts[region]) for region in ROWS)
    figure = VennDiagram(0, entries, "ξ" if unknown is None else f"n(ξ) = {sum(counts)}")
    written, roles = str(notation.write(expression)), [*map(figure.entry, regions)]
    steps = [
        Step(
            f"{written} is made of these regions: {'; '.join(_REGIONS[r] for r in regions)}.",
            *roles,
        )
    ]
    if unknown is not None:
        x, rest = counts[unknown], sum(counts) - counts[unknown]
        text = f"The other seven regions hold {rest}, so x = {rest + x} − {rest} = {x}."
        steps.append(Step(text, figure.entry(unknown)))
    scene = "counted" if unknown is None else "with_unknown"
    terms = " + ".join(str(counts[region]) for region in regions)
    steps.append(Step(f"The set has {terms} = {total} elements.", *roles))
    return Problem(
        figure=figure,
        answer=Answer("integer", total),
        annotation=SetOf(CenterOf, roles),
        evidence=(Legible((figure.LABELS, figure.entry())),),
        facts={
            "expression": str(expression),
            "region_counts": {f"{region:03b}": counts[region] for region in ROWS},
            "unknown_region": None if unknown is None else f"{unknown:03b}",
        },
        render_map={**_SETS, "entry_points_px": Each(CenterOf(figure.entry()))},
        solution=steps,
        fitting=[sum(count * expression.at(region) for region, count in enumerate(counts))],
        **explained(notation, str(expression), scene, set=written),
    )
