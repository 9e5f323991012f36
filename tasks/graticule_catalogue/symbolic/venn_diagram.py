"""Questions about Venn diagrams."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from graticule import (
    Answer,
    Cards,
    CenterOf,
    Choice,
    Draw,
    Entities,
    Entity,
    Found,
    Number,
    Posed,
    SceneKind,
    Shortcut,
    Step,
    Told,
    asking,
)
from graticule_catalogue.symbolic import matching
from scenes import Expression, VennDiagram
from scenes.meaning.search import redrawn, until
from scenes.symbolic.logic.confusable import Closeness
from scenes.symbolic.logic.expression import ROWS, SET_NOTATIONS, true_rows
from scenes.symbolic.logic.grammar import functions_written_in, long_expression
from scenes.symbolic.logic.venn import REGIONS, Counting, counts_in, read_venn

TOTALS = range(10, 50)
TYPED = SET_NOTATIONS["set_prime"]  # a bar cannot be typed in a prompt
SCENE = {
    "venn_diagram": [
        "The Venn diagram shows sets A, B and C in a universe ξ, and part of it is shaded.",
        "In this Venn diagram, the circles are the sets A, B and C, and the rectangle is the "
        "universal set ξ.",
        "The picture shows three sets, A, B and C, inside a universal set ξ.",
    ],
    "counted": [
        "In the Venn diagram of A, B and C, each of the eight regions shows how many elements lie "
        "in that region alone.",
        "The Venn diagram gives the number of elements in each separate region of the sets A, B "
        "and C, in a universe ξ.",
        "Each number in this Venn diagram counts the elements of just its own region. The "
        "rectangle is the universal set ξ.",
    ],
    "with_unknown": [
        "In the Venn diagram of A, B and C, each region shows how many elements lie in that region "
        "alone. One count is an unknown x, and n(ξ) is the size of the whole universe.",
        "The Venn diagram gives the number of elements in each separate region of the sets A, B "
        "and C, and their total n(ξ). One of the numbers is replaced by x.",
        "Each entry in this Venn diagram, including the unknown x, counts the elements of just its "
        "own region. All eight add up to n(ξ), the size of the universe.",
    ],
}
venn_diagram = SceneKind(
    "symbolic",
    "venn_diagram",
    reread=read_venn,
    prompts={"scene": SCENE, **matching.SIGNS},
    version=2,
    things={"**/set[*]": "set's outline"},
)


def _clash(region: int, included: int) -> Step:
    if included:
        return Step(f"includes {REGIONS[region]}, which is not shaded")
    return Step(f"leaves out {REGIONS[region]}, which is shaded")


def _shaded(rng: Draw, function: int, level: Closeness) -> VennDiagram:
    return VennDiagram(function)


@matching.with_expressions(venn_diagram, _shaded, SET_NOTATIONS).task(
    asking(
        "Which of the expressions $labels describes exactly the shaded part?",
        "Choose the card whose set is the whole shaded part, and nothing else.",
        "Exactly one of the four sets equals the shaded part. Which one?",
    ),
    params={"notation": Choice("How a complement is printed.", tuple(SET_NOTATIONS), free=True)},
    families=["logical_composition", "matching"],
)
def shaded_expression(diagram: VennDiagram, cards: Cards[Expression]) -> Found:
    """Pick the set expression for the shaded part of a Venn diagram."""
    return matching.same_function(diagram.shaded, cards, _clash)


def _subset(rng: Draw, literals: int) -> Expression:
    pool = [f for f in functions_written_in(literals) if 1 < f.bit_count() < 7]
    return long_expression(rng.choice(pool), literals, rng)


def _populated(rng: Draw, level: Counting) -> Posed:
    expression = _subset(rng, level.literals)
    regions = true_rows(expression.function)
    unknown = rng.choice(regions) if level.unknown else None
    counts = [rng.integer(1, 20) for _ in ROWS]
    total = rng.vary(rng.pinned("count", rng.choice(TOTALS)), TOTALS)
    cuts = [0, *sorted(rng.sample(range(1, total), len(regions) - 1)), total]
    for region, (low, high) in zip(regions, pairwise(cuts), strict=True):
        counts[region] = high - low
    entries = tuple("x" if region == unknown else str(counts[region]) for region in ROWS)
    scene = "with_unknown" if level.unknown else "counted"
    return Posed(
        VennDiagram(0, entries, f"n(ξ) = {sum(counts)}" if level.unknown else "ξ"),
        {"subset": Told(expression, str(TYPED.write(expression)))},
        facts={
            "expression": str(expression),
            "region_counts": {f"{region:03b}": counts[region] for region in ROWS},
            "unknown_region": None if unknown is None else f"{unknown:03b}",
        },
        **matching.explained(TYPED, str(expression), scene=scene),
    )


HOW_MANY = asking(
    "How many elements are in $subset?",
    "Find the number of elements in the set $subset.",
    "What is the size of the set $subset?",
    answer=["that number of elements", "the count, as an integer"],
    annotation="the middle of the number or x in each region of that set",
    example=[12, 19, 26, 33, 41, 47],
)


@venn_diagram.task(
    HOW_MANY,
    sample=_populated,
    params={"count": Number("How many elements the set has.", TOTALS[0], TOTALS[-1])},
    levels=[
        *map(Counting, (1, 2, 3, 4)),
        *(Counting(n, unknown=True) for n in (4, 6, 8, 10, 12, 16)),
    ],
    families=["filtering", "aggregation", "logical_composition"],
    incidental=["subset"],
)
def set_count(diagram: VennDiagram, subset: Expression) -> Found:
    """Count the elements of a set, from the number in each region of a Venn diagram."""
    counts, inside = counts_in(diagram), true_rows(subset.function)
    regions = [Entity(i, counts[i], diagram.entry(i), REGIONS[i]) for i in inside]
    return Entities(regions, "region", "the regions that make up the set", mark=CenterOf).total()


def _conditioned(rng: Draw, level: Counting) -> Posed:
    """The two sets overlap, and neither holds the other."""
    event, known = until(
        lambda: (_subset(rng, level.literals), _subset(rng, min(level.literals, 2))),
        lambda sets: sets[0].function & sets[1].function not in (0, *(s.function for s in sets)),
    )
    diagram = redrawn(
        rng,
        lambda: VennDiagram(0, tuple(str(rng.integer(1, 20)) for _ in ROWS)),
        lambda diagram: conditional_chance.defined(diagram, event, known).answer,
    )
    given = {k: Told(s, str(TYPED.write(s))) for k, s in (("event", event), ("known", known))}
    return Posed(diagram, given, **matching.explained(TYPED, f"{event}{known}", scene="counted"))


@venn_diagram.task(
    asking(
        "A random element is known to be in $known. What is the probability that it is in $event?",
        "One of the elements of $known is chosen at random. How likely is it to lie in $event?",
        "Find the conditional probability that a random element is in $event, given $known.",
        answer='that probability as an exact fraction in quotes, such as "3/7"',
        annotation="the middle of the number in each region of $known",
        example=["5/18", "11/24", "23/31"],
    ),
    sample=_conditioned,
    levels=[*map(Counting, (*range(1, 9), 10, 12))],
    shortcuts=[Shortcut("out of the whole universe", lambda f: [f["chance_of_both"]], 0.01)],
    families=["filtering", "formula_evaluation", "logical_composition"],
)
def conditional_chance(diagram: VennDiagram, event: Expression, known: Expression) -> Found:
    """Find the probability of one set given another, from the counts in a Venn diagram."""
    found: Found = set_count.defined(diagram, known)
    counts, both = counts_in(diagram), true_rows(event.function & known.function)
    hits, named = sum(counts[i] for i in both), "; ".join(REGIONS[i] for i in both)
    chance = Fraction(hits, found.answer.value)
    last = Step(f"Of those, {hits} are in {TYPED.write(event)} ({named}), a share of {chance}.")
    facts = {"region_counts": counts, "chance_of_both": str(Fraction(hits, sum(counts)))}
    return replace(found, answer=Answer("expression", chance)).adding(solution=[last], facts=facts)
