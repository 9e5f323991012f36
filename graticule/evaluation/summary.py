"""A run's figures, and its comparison with another, ready for JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, median
from typing import Any

from graticule.evaluation import failure_modes
from graticule.evaluation.estimates import difference, share
from graticule.evaluation.folder import Run
from graticule.evaluation.guessing import Guess, guesses
from graticule.evaluation.marking import OUTCOMES, RUBRICS, Marked, facets_of
from graticule.evaluation.scoresheet import means
from graticule.grading.instrument import Instrument
from graticule.views.text import in_order

REPORT_FORMAT_VERSION = 1
_ERRORS = 5  # distinct messages listed

Figures = dict[str, Any]


def summary(run: Run, items: Sequence[Marked], scoring: Mapping[str, Any]) -> Figures:
    """Failed and pending requests are counted, and play no part in any score."""
    scored = [item for item in items if item.replies]
    guessed, replies = guesses(scored), [s for item in items for s in item.replies]
    requests = run.header["items"]["count"] * run.header["samples"]
    outcomes = _outcomes(items)
    outcomes["pending"] += requests - sum(outcomes.values())
    errors = Counter(row["error"] for row in run.failures.values())
    seconds = [s.row["seconds"] for s in replies if "seconds" in s.row]
    tokens = ("prompt_tokens", "completion_tokens")
    return {
        "format_version": REPORT_FORMAT_VERSION,
        "run": described(run),
        "scoring": dict(scoring),
        "other_rubric": _other_rubric(scored),
        "requests": requests,
        "outcomes": outcomes,
        "right_though_cut_off": sum(
            s.outcome == "cut_off" and s.scores["answer"] > 0 for s in replies
        ),
        "errors": dict(errors.most_common(_ERRORS)),
        "overall": _figures(items, guessed),
        "by": by_facet(items, lambda part: _figures(part, guessed)),
        "failure_modes": failure_modes.failure_modes(scored),
        "calibration": failure_modes.calibration(scored),
        "twins": failure_modes.twins(items),
        "usage": {
            **{name: sum(s.row.get(name, 0) for s in replies) for name in tokens},
            "median_seconds": median(seconds) if seconds else None,
        },
        "comparison": None,
    }


def described(run: Run) -> Figures:
    header = run.header
    return {
        "name": run.folder.resolve().name,
        **header["settings"],
        **{name: header.get(name) for name in ("samples", "endpoint", "started", "graticule")},
        "source": header["items"]["name"],
        "items": header["items"]["count"],
    }


def _other_rubric(items: Sequence[Marked]) -> str | None:
    """Of an instrument's two rubrics, the one that is reported beside the accuracy."""
    instruments = [item.expected for item in items if isinstance(item.expected, Instrument)]
    if any(instrument.strict for instrument in instruments):
        return "loose"
    return "strict" if any(instrument.has_strict for instrument in instruments) else None


def _outcomes(items: Sequence[Marked]) -> dict[str, int]:
    counts = Counter(sample.outcome for item in items for sample in item.samples)
    return {outcome: counts[outcome] for outcome in (*OUTCOMES, *counts)}


def by_facet(items: Sequence[Marked], figures: Callable[[list[Marked]], Figures]) -> Figures:
    parts: dict[str, dict[str, list[Marked]]] = {f: defaultdict(list) for f in facets_of(items)}
    for item in items:
        for facet, values in item.parts.items():
            for value in values:
                parts[facet][value].append(item)
    return {
        f: {value: figures(groups[value]) for value in sorted(groups, key=in_order)}
        for f, groups in parts.items()
    }


def _having(items: Sequence[Marked], rubric: str) -> list[Marked]:
    """None has a second rubric worth a figure unless one of them is an instrument."""
    having = [item for item in items if rubric in item.scores]
    differs = rubric == "answer" or any(isinstance(i.expected, Instrument) for i in having)
    return having if differs else []


def _figures(items: Sequence[Marked], guessed: Mapping[str, Guess]) -> Figures:
    scored = _having(items, "answer")
    figures: Figures = {"items": len(scored), "outcomes": _outcomes(items)}
    for name, rubric in RUBRICS.items():
        having = _having(items, rubric)
        if estimate := share((item.group, item.scores[rubric]) for item in having):
            baselines = [guessed[item.id] for item in having]
            estimate["chance"] = _mean([guess.chance.get(rubric) for guess in baselines])
            estimate["constant"] = _mean([guess.constant.get(rubric) for guess in baselines])
        figures[name] = estimate
    kinds = {(item.facets["task"], item.facets["instrument"]) for item in scored}
    figures["constant_guess"] = guessed[scored[0].id].best if len(kinds) == 1 else None
    figures["means"] = means([item.scores for item in scored])
    return figures


def _mean(values: Sequence[float | None]) -> float | None:
    """An item with no figure counts as a miss, so that the mean is over the accuracy's items."""
    return None if all(value is None for value in values) else fmean(v or 0 for v in values)


def comparison(items: Sequence[Marked], other: Run, paired: Mapping[str, Marked]) -> Figures:
    """Each difference is this run's score less the other's, on the same items."""

    def figures(part: Sequence[Marked]) -> Figures:
        found: Figures = {"items": len(part)}
        for name, rubric in RUBRICS.items():
            pairs = [
                (i.group, i.scores[rubric], paired[i.id].scores[rubric])
                for i in _having(part, rubric)
            ]
            found[name] = (
                {
                    "this": fmean(ours for _, ours, _ in pairs),
                    "other": fmean(theirs for _, _, theirs in pairs),
                    "difference": difference((group, a - b) for group, a, b in pairs),
                }
                if pairs
                else None
            )
        return found

    shared = [item for item in items if item.id in paired]
    return {
        "run": described(other),
        "only_here": sum(bool(item.replies) for item in items) - len(shared),
        "only_there": len({name for name, _ in other.replies}) - len(shared),
        "overall": figures(shared),
        "by": by_facet(shared, figures),
    }
