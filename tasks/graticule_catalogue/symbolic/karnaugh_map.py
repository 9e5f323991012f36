"""Questions about Karnaugh maps."""

from functools import partial

from graticule import Draw, Each, FrameOf, Legible, Params, Problem, Step, task
from graticule_catalogue.symbolic.matching import (
    LEVELS,
    NOTATION,
    SHORTCUTS,
    Closeness,
    Subject,
    match_expression,
    match_table,
    true_rows,
)
from scenes.symbolic.logic import KarnaughMap, value_at
from scenes.symbolic.logic.tables import ROWS

_TABLE_LEVELS = (
    Closeness("The map has a single 1.", ones=(1,)),
    Closeness("The map has two 1s or two 0s.", ones=(2, 6)),
    Closeness("The map has three to five 1s.", ones=(3, 4, 5)),
    Closeness("As 3, and any two tables differ in only two rows.", near=all, ones=(3, 4, 5)),
    Closeness("As 4, and the tables' rows are out of order.", near=all, ones=(3, 4, 5)),
)
karnaugh_map = partial(
    task,
    domain="symbolic",
    scene="karnaugh_map",
    prompts="symbolic_karnaugh_map_v1.toml",
    shortcuts=SHORTCUTS,
)


@karnaugh_map(
    params={"notation": NOTATION},
    levels=[level.description for level in LEVELS],
    families=["logical_composition", "matching"],
)
def matching_expression(rng: Draw, params: Params) -> Problem:
    """Pick the Boolean expression that a Karnaugh map shows."""
    return match_expression(rng, params, _subject)


@karnaugh_map(
    levels=[level.description for level in _TABLE_LEVELS], families=["transformation", "matching"]
)
def matching_table(rng: Draw, params: Params) -> Problem:
    """Pick the truth table that a Karnaugh map shows."""
    order = tuple(rng.shuffled(ROWS)) if rng.level == 5 else ROWS
    return match_table(rng, rng.by_level(*_TABLE_LEVELS), _subject, order)


def _subject(function: int) -> Subject:
    figure = KarnaughMap(function)
    values = [value_at(figure.function, row) for row in ROWS]
    ones = (figure.cell(row) for row in ROWS if values[row])
    return Subject(
        figure,
        values,
        reading=[Step(f"By the map's labels, P is 1 {true_rows(values)}.", *ones)],
        evidence=[Legible((figure.cell(), figure.LABELS))],
        render_map={"map_cell_bboxes_px": Each(FrameOf(figure.cell()))},
        facts={},
    )
