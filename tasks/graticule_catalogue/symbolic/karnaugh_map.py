"""Questions about Karnaugh maps."""

from graticule import Cards, Draw, Found, SceneKind, asking
from graticule_catalogue.symbolic import matching
from scenes import Expression, KarnaughMap, TruthTable
from scenes.symbolic.logic.confusable import Closeness
from scenes.symbolic.logic.karnaugh import read_map

SCENE = [
    "The Karnaugh map shows P as a function of A, B and C.",
    "The picture shows a Karnaugh map of P, with inputs A, B and C.",
    "Each cell of this Karnaugh map holds P for one combination of A, B and C.",
]
karnaugh_map = SceneKind(
    "symbolic",
    "karnaugh_map",
    reread=read_map,
    prompts={"scene": SCENE, **matching.SIGNS},
    version=2,
)


def _mapped(rng: Draw, function: int, level: Closeness) -> KarnaughMap:
    return KarnaughMap(function)


@matching.with_expressions(karnaugh_map, _mapped).task(
    asking(
        "Which of the expressions $labels equals P in every cell?",
        "Choose the card whose expression has this map.",
        "Exactly one of the four expressions agrees with all eight cells. Which one?",
    ),
    params={"notation": matching.NOTATION},
    families=["logical_composition", "matching"],
)
def matching_expression(shown: KarnaughMap, cards: Cards[Expression]) -> Found:
    """Pick the Boolean expression that a Karnaugh map shows."""
    return matching.same_function(shown.function, cards)


TABLE_LEVELS = (
    *(Closeness(ones=ones) for ones in ((1,), (2, 6), (3, 4, 5))),
    Closeness(ones=(3, 4, 5), tight=True),
    Closeness(ones=(3, 4, 5), tight=True, shuffled=True),
    Closeness(ones=(3, 4, 5), tight=True, mixed="rows"),
    Closeness(ones=(3, 4, 5), tight=True, shuffled=True, mixed="columns"),
    Closeness(ones=(3, 4, 5), tight=True, mixed="rows and columns"),
    Closeness(ones=(3, 5), tight=True, mixed="rows and columns", options=6),
    Closeness(ones=(3, 4, 5), mixed="rows and columns", options=8),
)


@matching.with_tables(karnaugh_map, _mapped).task(
    asking(
        "Which of the truth tables $labels shows the same function?",
        "Choose the card whose truth table agrees with the map in all eight rows.",
        "Exactly one of the truth tables has this map. Which one?",
    ),
    levels=TABLE_LEVELS,
    families=["transformation", "matching"],
)
def matching_table(shown: KarnaughMap, cards: Cards[TruthTable]) -> Found:
    """Pick the truth table that a Karnaugh map shows."""
    return matching.same_function(shown.function, cards)
