"""Samplers that search for a state with a fitting answer, where none can be built to order."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from operator import eq
from typing import Any, TypeVar

from scenes.meaning.draw import Draw

S = TypeVar("S")
K = TypeVar("K")
L = TypeVar("L")
Variants = Iterable[tuple[Hashable, Any]]  # figures for one prompt, each after its answer

_TRIES = 50_000
_PATIENCE = 150  # changes after which a worse one is taken, to leave a dead end


def deciding(variants: Callable[[Draw, L], Variants]) -> Callable[[Draw, L], Any]:
    """A sampler that draws evenly among the answers of some variants. A twin gets another."""

    def sample(rng: Draw, level: L) -> Any:
        while True:
            by_answer = dict(variants(rng, level))
            if len(by_answer) > 1:
                return by_answer[rng.decide([*by_answer])]

    return sample


def until(draw: Callable[[], S], fits: Callable[[S], object]) -> S:
    """The first thing drawn that fits."""
    for _ in range(_TRIES):
        if fits(drawn := draw()):
            return drawn
    raise ValueError(f"none of {_TRIES} draws fits")


def varied(rng: Draw, state: S, change: Callable[[S], S], answer: Callable[[S], Any]) -> S:
    """A state whose `answer` is not None. A twin goes on from it until the answer is another."""

    def changed(state: S, *refused: Any) -> S:
        for _ in range(_TRIES):
            if answer(state) not in refused:
                return state
            state = change(state)
        raise ValueError("no change to the state gives an answer")

    state = changed(state, None)
    return changed(state, None, answer(state)) if rng.vary(False, (False, True)) else state


def redrawn(rng: Draw, draw: Callable[[], S], answer: Callable[[S], Any]) -> S:
    """Like `varied`, where a state is drawn afresh rather than changed."""
    return varied(rng, draw(), lambda _: draw(), answer)


def well_apart(rng: Draw, draw: Callable[[], S], answer: Callable[[S], float | None]) -> S:
    """A state whose `answer` is neither None nor 0. A twin's is more than a half away."""
    state = until(draw, answer)
    if not rng.vary(False, (False, True)):
        return state
    first = answer(state) or 0
    return until(draw, lambda other: abs((answer(other) or first) - first) > 0.5)


def tuned(
    rng: Draw,
    state: S,
    change: Callable[[S], S],
    count: Callable[[S], int | None],
    among: Sequence[int],
) -> S:
    """A state whose `count` is drawn evenly. A twin goes on from it to another count."""

    def toward(state: S, wanted: int) -> S:
        trial, gap = state, float("inf")
        for turn in range(1, _TRIES):
            found = count(trial)
            if found == wanted:
                return trial
            distance = float("inf") if found is None else abs(found - wanted)
            if distance <= gap or turn % _PATIENCE == 0:
                state, gap = trial, distance
            trial = change(state)
        raise ValueError(f"no change to the state gives the count {wanted}")

    wanted = rng.choice(among)
    return toward(toward(state, wanted), rng.vary(wanted, among))


def misleading(
    rng: Draw, answer: Callable[[S], Any], decoys: Callable[[S], Collection[Any]], choices: int
) -> Callable[[S], Any]:
    """`answer`, mostly refused where a shortcut would give it, which leaves that near chance."""
    if rng.uniform() < 1.2 / choices:
        return answer
    return lambda state: None if (found := answer(state)) in decoys(state) else found


def in_place(values: Mapping[K, Any], place: int = 1) -> K | None:
    """The key of the value in a place from the greatest, if there is no tie down to there."""
    order = sorted(values, key=values.__getitem__, reverse=True)[: place + 1]
    untied = len({values[key] for key in order}) == len(order) >= place
    return order[place - 1] if untied else None


def greatest(values: Mapping[K, Any]) -> list[K]:
    """The keys that share the greatest value."""
    most = max(values.values())
    return [key for key, value in values.items() if value == most]


def most_alike(model: Sequence[Any], cards: Mapping[K, Sequence[Any]]) -> list[K]:
    """The keys of the cards that agree with a model in the most places."""
    return greatest({key: sum(map(eq, card, model)) for key, card in cards.items()})


def steps_from(start: K, onward: Callable[[K], Iterable[K]]) -> dict[K, int]:
    """The fewest steps to all that can be reached, nearest first."""
    steps, queue = {start: 0}, [start]
    for place in queue:
        for other in onward(place):
            if other not in steps:
                steps[other] = steps[place] + 1
                queue.append(other)
    return steps


def replaced(items: tuple[S, ...], index: int, item: S) -> tuple[S, ...]:
    return (*items[:index], item, *items[index + 1 :])
