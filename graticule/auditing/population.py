"""The checks that need many instances: Blind, the rest of Style-free, and Balanced."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean, median
from typing import Any, NamedTuple

from graticule.auditing import features, guessers
from graticule.auditing.guessers import ALPHA, surprise
from graticule.auditing.results import Result
from graticule.authoring import Problem, Task, prompts
from graticule.grading import score
from graticule.instance.request import Request, digest
from graticule.instance.style import Style
from scenes import Caption, Rng

_CONSTANTS = 25  # how many constant guesses are tried on an open answer
_CLASSES = 40  # the most open answers that a guesser chooses among


class Case(NamedTuple):
    request: Request
    problem: Problem

    @property
    def answer(self) -> str:
        """The true answer as JSON."""
        return json.dumps(self.problem.answer.value, sort_keys=True)

    def accepts(self, answer: str) -> bool:
        """Whether an answer, as JSON, is right under the task's own tolerance."""
        if self.problem.options or answer == self.answer:
            return answer == self.answer
        reply = answer if self.problem.answer.is_object else f'{{"answer": {answer}}}'
        return _is_right(reply, json.dumps(self.problem.answer.as_json()))


@lru_cache(4096)
def _is_right(reply: str, truth: str) -> bool:
    """By the reward that a generated record gives."""
    return bool(score(reply, {"answer_gt": json.loads(truth)}, strict=True)["reward"])


def blind(task: Task, cases: Sequence[Case], styles: Sequence[Style] = ()) -> Result:
    """`styles` are those of the first cases, in which a guesser may see the cards' pictures."""
    split = 2 * len(cases) // 3
    tried = cases[split:]
    asked = [
        prompts.compose(
            task, case.problem, Rng(case.request.seed, task.id, "prompt"), "pixels", (0, 0)
        ).variants["answer_only"]
        for case in cases
    ]
    answers = [case.answer for case in cases]
    common = set(guessers.commonest(answers[:split], _CLASSES))
    classes = [answer if answer in common else answers[0] for answer in answers]
    guesses = {
        "the prompt": guessers.predicted([*map(features.of_prompt, asked)], classes, split)[0]
    }
    figures: dict[str, Any] = {"held_out": len(tried)}
    if all(case.problem.options for case in cases):
        options = [case.problem.options or {} for case in cases]
        rows = [features.of_options(*pair) for pair in zip(options, asked, strict=True)]
        right = [
            list(offered).index(case.problem.answer.value)
            for offered, case in zip(options, cases, strict=True)
        ]
        picks = guessers.best_option(rows, right, split)
        guesses["the options"] = [
            json.dumps(list(offered)[i]) for offered, i in zip(options[split:], picks, strict=True)
        ]
        figures["chance"] = base = fmean(1 / len(offered) for offered in options[split:])
        summary = f"chance {base:.1%}"
    else:
        constant, base = _best_constant(cases[:split], tried)
        figures["best_constant"] = {"answer": json.loads(constant), "accuracy": base}
        summary = f"the best constant guess, {constant}, {base:.1%}"
        base += 2 * math.sqrt(base * (1 - base) / len(tried)) + 1 / len(tried)  # it is an estimate
    fault: tuple[str, Case] | None = None
    for source, guessed in guesses.items():
        hits = [case for case, guess in zip(tried, guessed, strict=True) if case.accepts(guess)]
        figures[f"from {source}"] = share = len(hits) / len(tried)
        summary += f"; from {source} {share:.1%}"
        if surprise(len(hits), len(tried), base) < ALPHA:
            fault = f"the answer can be guessed from {source}", hits[0]
    pictured = [pair for pair in zip(cases, styles, strict=False) if _has_pictures(pair[0])]
    if len(pictured) > 1:
        hits, chance, held_out = _from_cards(pictured)
        figures["from the cards' pictures"] = share = len(hits) / held_out
        summary += f"; from the cards' pictures {share:.1%}"
        if surprise(len(hits), held_out, chance) < ALPHA:
            fault = "the answer can be guessed from the cards' pictures", hits[0]
    for shortcut in task.shortcuts:
        left = [shortcut.leaves(case.problem.facts) for case in cases]
        odds = [
            (case.problem.answer.value in candidates) / max(1, len(candidates))
            for case, candidates in zip(cases, left, strict=True)
        ]
        figures[shortcut.name] = share = fmean(odds)
        summary += f"; {shortcut.name} {share:.1%} (ceiling {shortcut.ceiling:.0%})"
        if surprise(round(sum(odds)), len(odds), shortcut.ceiling) < ALPHA:
            fault = f"{shortcut.name} succeeds too often", cases[odds.index(max(odds))]
    if fault:
        return Result("Blind", "fail", f"{fault[0]}: {summary}", figures, fault[1].request)
    return Result("Blind", "pass", summary, figures)


def _has_pictures(case: Case) -> bool:
    cards = case.problem.cards
    return bool(
        cards and not all(isinstance(content, Caption) for content in cards.contents.values())
    )


def _from_cards(pictured: Sequence[tuple[Case, Style]]) -> tuple[list[Case], float, int]:
    """The held-out cases that are guessed, the share that chance would give, and how many."""
    cases, split = [case for case, _ in pictured], len(pictured) // 2
    labels = [[*(case.problem.options or ())] for case in cases]
    pages = (style.look.page for _, style in pictured)
    rows = [*map(features.of_cards, pages, labels)]
    right = [
        offered.index(case.problem.answer.value)
        for offered, case in zip(labels, cases, strict=True)
    ]
    picks = guessers.best_option(rows, right, split)
    hits = [cases[i] for i, pick in enumerate(picks, split) if pick == right[i]]
    return hits, fmean(1 / len(offered) for offered in labels[split:]), len(picks)


def _best_constant(known: Sequence[Case], tried: Sequence[Case]) -> tuple[str, float]:
    """Chosen on known cases and measured on others, so that its luck does not count."""
    answers = [case.answer for case in known]
    spread = sorted(set(answers), key=lambda text: (len(text), text))
    candidates = (
        guessers.commonest(answers, _CONSTANTS) + spread[:: max(1, len(spread) // _CONSTANTS)]
    )
    best = max(
        dict.fromkeys(candidates), key=lambda guess: sum(c.accepts(guess) for c in known[:300])
    )
    return best, fmean(case.accepts(best) for case in tried)


def style_predicts(cases: Sequence[Case], styles: Sequence[Style]) -> Result:
    split = len(cases) // 2
    rows = features.of_styles(styles, [case.problem.colored for case in cases])
    levels = [case.problem.level for case in cases[split:]]
    shares = {}
    for target, classes in _targets(cases).items():
        guesses, telling = guessers.predicted(rows, classes, split)
        true = classes[split:]
        hits = [case for case, a, b in zip(cases[split:], guesses, true, strict=True) if a == b]
        # What these guesses would score if they were dealt at random within each level. A level is
        # meaning: it may set both the size of the figure and the range of the answer.
        counts, sizes = Counter(zip(levels, true, strict=True)), Counter(levels)
        luck = fmean(counts[pair] / sizes[pair[0]] for pair in zip(levels, guesses, strict=True))
        shares[target] = {"accuracy": len(hits) / len(true), "chance": luck, "held_out": len(true)}
        if surprise(len(hits), len(true), luck) < ALPHA:
            detail = f"style predicts {target} {len(hits) / len(true):.1%} of the time, "
            detail += f"against {luck:.1%} by chance; most telling is “{telling}”"
            return Result("Style-free", "fail", detail, shares, hits[0].request)
    parts = (
        f"{target} {s['accuracy']:.1%} (chance {s['chance']:.1%})" for target, s in shares.items()
    )
    return Result("Style-free", "pass", "from style alone, " + " and ".join(parts), shares)


def _targets(cases: Sequence[Case]) -> dict[str, list[str]]:
    """What style must not predict: which answer it is, and whether its number is high or low."""
    answers = [case.answer for case in cases]
    common = set(guessers.commonest(answers, _CLASSES))
    targets = {"the answer": [answer if answer in common else "other" for answer in answers]}
    sizes = [features.NUMBER.search(_printed(case.problem)) for case in cases]
    if all(case.problem.position is not None for case in cases):
        # Which instrument it is shows in its style, and fixes the range but not the place in it.
        halves = [str((case.problem.position or 0) > 0.5) for case in cases]
        return {"whether it is high or low in its range": halves}
    if all(sizes):
        numbers = [float(size[0]) for size in sizes if size]
        middle = median(numbers)
        targets["whether it is high or low"] = [str(number > middle) for number in numbers]
    return targets


def _printed(problem: Problem) -> str:
    value = problem.answer.value
    return problem.options[value] if problem.options else str(value)


def balanced(task: Task, cases: Sequence[Case], styles: Sequence[Style], *, pinned: bool) -> Result:
    distinct = len({digest(case.problem.facts) for case in cases})
    redraws = fmean(style.redraws > 0 for style in styles) if styles else 0.0
    counts = Counter(case.answer for case in cases)
    figures: dict[str, Any] = {
        "sampled": len(cases),
        "distinct_problems": distinct,
        "style_redraw_rate": redraws,
    }
    variety = f"{distinct:,} distinct problems in {len(cases):,}"
    # Shuffled options make many problems of one figure, so count the figures too.
    if any(case.problem.options for case in cases):
        figures["distinct_figures"] = len({digest(task.identity(case.problem)) for case in cases})
        variety += f", on {figures['distinct_figures']:,} figures"
    variety += f"; {redraws:.1%} of styles redrawn"
    if pinned:
        return Result("Balanced", "exempt", f"parameters are pinned; {variety}", figures)
    top, most = counts.most_common(1)[0]
    example = next(case.request for case in cases if case.answer == top)
    if len(counts) == 1:
        return Result(
            "Balanced", "fail", f"the answer is always {top}; {variety}", figures, example
        )
    expected: Counter[str] = Counter()
    for case in cases:
        for label in (options := case.problem.options or {}):
            expected[json.dumps(label)] += 1 / len(options)  # type: ignore[assignment]
    if positions := [p for case in cases if (p := case.problem.position) is not None]:
        tenths = Counter(min(9, int(10 * position)) for position in positions)
        found, dues = [tenths[i] for i in range(10)], [len(positions) / 10] * 10
        detail = f"{min(found) / len(positions):.1%} to {max(found) / len(positions):.1%} of "
        detail += f"answers lie in each tenth of their range; {variety}"
        figures["tenths"] = found
    elif not expected:
        return Result(
            "Balanced",
            "pass",
            f"the commonest answer is {most / len(cases):.1%}; {variety}",
            figures,
        )
    else:
        shares = {json.loads(label): counts[label] / len(cases) for label in sorted(expected)}
        found, dues = [counts[label] for label in expected], list(expected.values())
        detail = f"labels from {min(shares.values()):.1%} to {max(shares.values()):.1%}; {variety}"
        figures["labels"] = shares
    n = len(cases)
    uneven = any(
        min(surprise(count, n, due / n), surprise(n - count, n, 1 - due / n)) < ALPHA / len(dues)
        for count, due in zip(found, dues, strict=True)
    )
    return Result(
        "Balanced", "fail" if uneven else "pass", detail, figures, example if uneven else None
    )
