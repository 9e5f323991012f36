"""Questions about the top faces of some dice."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from scenes import Rng
from scenes.dice import Dice, Die
from tasks.core import (
    Answer,
    BoxOf,
    Choice,
    Draw,
    Each,
    Legible,
    Number,
    Params,
    Problem,
    SetOf,
    Step,
    task,
)

_FACES = range(1, 7)
_COUNT = {"dice": Number("How many dice there are.", 2, 12)}
# Each kind of property, with its wordings and the faces that have it.
_PROPERTIES: dict[str, dict[str, Sequence[int]]] = {
    "equal": {f"exactly {n}": (n,) for n in _FACES},
    "parity": {"an even number": (2, 4, 6), "an odd number": (1, 3, 5)},
    "above": {f"more than {n}": _FACES[n:] for n in (2, 3, 4)},
    "below": {f"less than {n}": _FACES[: n - 1] for n in (3, 4, 5)},
}
dice = partial(task, domain="math", scene="dice", prompts="math_dice_v1")


def _levels(*counts: int) -> list[str]:
    views = ["seen from above"] * 2 + ["each with three faces showing"] * 3
    return [f"{count} dice, {view}." for count, view in zip(counts, views, strict=True)]


@dice(params=_COUNT, levels=_levels(3, 5, 5, 8, 12), families=["counting", "aggregation"])
def total(rng: Draw, params: Params) -> Problem:
    """Add up the pips on top of the dice."""
    count = params.get("dice", rng.by_level(3, 5, 5, 8, 12))
    totals = range(2 * count - 2, 5 * count + 3)  # beyond these, nearly all the dice are alike
    usual = rng.choice(totals)
    tops = _nudged([rng.choice(_FACES) for _ in range(count)], usual, rng.fork("original"))
    answer = rng.vary(usual, totals)
    thrown = _thrown(_nudged(tops, answer, rng.fork("changed")), rng)
    added = " + ".join(str(die.top) for die in thrown.dice)
    return _problem(
        thrown,
        answer,
        sum,
        annotation=SetOf(BoxOf, (f"{thrown.die(i)}/top" for i in range(count))),
        last=Step(f"The total is {added} = {answer}."),
    )


def _nudged(tops: list[int], wanted: int, rng: Rng) -> list[int]:
    """The tops, with one die after another thrown again so as to come nearer a total."""
    tops = tops.copy()
    while short := wanted - sum(tops):
        way = 1 if short > 0 else -1
        i = rng.choice([i for i, top in enumerate(tops) if top + way in _FACES])
        tops[i] = rng.choice([top for top in _FACES if 0 < (top - tops[i]) * way <= abs(short)])
    return tops


@dice(
    params={**_COUNT, "property": Choice("What is counted.", tuple(_PROPERTIES), free=True)},
    levels=_levels(4, 6, 6, 9, 12),
    families=["filtering", "counting"],
)
def count_with_property(rng: Draw, params: Params) -> Problem:
    """Count the dice whose top is even, odd, or above, below or equal to a number."""
    count = params.get("dice", rng.by_level(4, 6, 6, 9, 12))
    wordings = _PROPERTIES[params.get("property", rng.choice([*_PROPERTIES]))]
    wording = rng.choice([*wordings])
    having = wordings[wording]
    lacking = [face for face in _FACES if face not in having]
    ranks = rng.shuffled(range(count))
    either = [(rng.choice(lacking), rng.choice(having)) for _ in ranks]
    answer = rng.decide(range(count + 1))
    thrown = _thrown([own[rank < answer] for own, rank in zip(either, ranks, strict=True)], rng)
    found = [i for i, rank in enumerate(ranks) if rank < answer]
    listed = ", ".join(str(thrown.dice[i].top) for i in found)
    verdict = f"{answer} of them show{'s' * (answer == 1)} {wording} ({listed})."
    roles = [*map(thrown.die, found)]
    return _problem(
        thrown,
        answer,
        lambda tops: sum(top in having for top in tops),
        annotation=SetOf(BoxOf, roles),
        last=Step(
            verdict if found else f"None of them shows {wording}, so the count is 0.", *roles
        ),
        property=wording,
    )


def _thrown(tops: list[int], rng: Draw) -> Dice:
    turns = rng.fork("turns")
    return Dice(tuple(Die(top, turns.below(4)) for top in tops), solid=rng.level > 2)


def _problem(
    thrown: Dice,
    answer: int,
    of_tops: Callable[[list[int]], int],
    annotation: SetOf,
    last: Step,
    **asked: Any,
) -> Problem:
    """`of_tops` gives the answer afresh, and `asked` fills the prompt's blanks."""
    tops, top = [die.top for die in thrown.dice], f"{thrown.die()}/top"
    faces = [die.faces if thrown.solid else {"top": die.top} for die in thrown.dice]
    return Problem(
        figure=thrown,
        answer=Answer("integer", answer),
        annotation=annotation,
        evidence=(Legible(f"{top}/pips"),),
        facts={"dice": faces, **asked, "answer": answer},
        render_map={"die_bboxes_px": Each(BoxOf(thrown.die()))},
        prompt_fields=asked,
        solution=[Step(f"In reading order, the tops show {', '.join(map(str, tops))}.", top), last],
        fitting=[of_tops(tops)],
    )
