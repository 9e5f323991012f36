"""What an item yields to a guess: by chance, or by one answer given to all of its kind."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from graticule.evaluation.marking import RUBRICS, Marked
from graticule.grading.answers import ClockTime
from graticule.grading.choices import Choice
from graticule.grading.instrument import Instrument
from graticule.grading.published import AnyOption

_SCORES = tuple(RUBRICS.values())
_FOLDS = 5  # also the fewest problems from which a constant is chosen
_CANDIDATES, _JUDGED = 20, 100  # near misses count for these answers, each tried on so many items


@dataclass(frozen=True)
class Guess:
    """Each maps a rubric to a score, and lacks it where there is no figure."""

    chance: dict[str, float]
    constant: dict[str, float]
    best: str | None  # the constant that does best under the rubric that is rewarded


def guesses(items: Sequence[Marked]) -> dict[str, Guess]:
    """By id. Items are of a kind when they share a task, and any instrument's type."""
    kinds: dict[object, list[Marked]] = defaultdict(list)
    for item in items:
        kinds[item.facets["task"], item.facets["instrument"]].append(item)
    return {name: guess for kind in kinds.values() for name, guess in _guesses(kind).items()}


def chance(item: Marked) -> dict[str, float]:
    """For an instrument: naming it and its unit, and reading the middle of its scale."""
    expected = item.expected
    if isinstance(expected, Choice) and expected.options:
        right = len(expected.right) if isinstance(expected, AnyOption) else 1
        return dict.fromkeys(_SCORES, right / len(expected.options))
    clock = expected.clock if isinstance(expected, Instrument) else expected
    if isinstance(clock, ClockTime):
        return dict.fromkeys(_SCORES, min(1.0, float(2 * clock.minutes + 1) / 720))
    if not isinstance(expected, Instrument):
        return {}
    scale = expected.scales[0]
    widths = {"loose": 2 * scale.tolerance}
    if scale.division:
        widths["strict"] = 2 * expected.strict_tolerance(scale) or scale.division
    if width := widths.get("strict" if expected.strict else "loose"):
        widths["answer"] = width
    return {rubric: min(1.0, float(width / scale.span)) for rubric, width in widths.items()}


def _guesses(items: Sequence[Marked]) -> dict[str, Guess]:
    """A constant is scored only on problems that had no say in choosing it, or luck would count."""
    groups = {group: i % _FOLDS for i, group in enumerate(dict.fromkeys(i.group for i in items))}
    if len(groups) < _FOLDS:
        return {item.id: Guess(chance(item), {}, None) for item in items}
    folds, truths = [groups[item.group] for item in items], [item.truth for item in items]
    near = any(_has_tolerance(item) for item in items)

    @cache  # it lives only as long as this call
    def scores(guess: str, at: int) -> dict[str, float]:
        return _judged(items[at], guess) if near else dict.fromkeys(_SCORES, guess == truths[at])

    common = [truth for truth, _ in Counter(truths).most_common(_CANDIDATES)]

    def best(rubric: str, known: Callable[[int], bool]) -> str:
        places = [at for at in range(len(items)) if known(at)]
        seen = Counter(truths[at] for at in places)
        if not near or not (candidates := [guess for guess in common if guess in seen]):
            return seen.most_common(1)[0][0]
        return max(
            candidates, key=lambda g: sum(scores(g, i).get(rubric, 0) for i in places[:_JUDGED])
        )

    chosen = {
        (rubric, fold): best(rubric, lambda at, fold=fold: folds[at] != fold)  # type: ignore[misc]
        for rubric in _SCORES
        for fold in range(_FOLDS)
    }
    overall, found = best("answer", lambda at: True), {}
    for at, item in enumerate(items):
        earned = {rubric: scores(chosen[rubric, folds[at]], at).get(rubric) for rubric in _SCORES}
        constant = {rubric: float(score) for rubric, score in earned.items() if score is not None}
        found[item.id] = Guess(chance(item), constant, overall)
    return found


def _has_tolerance(item: Marked) -> bool:
    return isinstance(item.expected, Instrument) or bool(item.record["answer_gt"].get("tolerance"))


def _judged(item: Marked, guess: str) -> dict[str, float]:
    """Another item's truth as an answer to this one. The guesser knows the instrument's type."""
    expected, taken = item.expected, item.expected.take(guess)
    value = taken[0] if taken else None
    if not isinstance(expected, Instrument):
        return dict.fromkeys(_SCORES, expected.judge(value, {}, "")[0]["answer"])
    fields = {
        "instrument_type": item.record["answer_gt"]["value"]["instrument_type"],
        "unit": guess.partition(" ")[2],
    }
    return expected.judge(value, fields, "")[0]
