"""Compares two runs item by item."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from graticule.evaluation.estimates import difference
from graticule.evaluation.folder import Run
from graticule.evaluation.marking import UNSCORED, Marked, marked
from graticule.evaluation.pairing import by_ids_of, is_alike
from graticule.evaluation.summary import Figures, by_facet, described
from graticule.files import Location

COMPARISON_FORMAT_VERSION = 1


def compare(run_a: Location, run_b: Location, **scoring: Any) -> dict[str, Any]:
    """How much better run B did than run A, on the items that both have a scored reply to.

    It gives the paired difference with its 95% interval, `overall` and `by` each facet, the items
    `gained` and `lost`, and the ids that were `left_out`. Further keywords go to `score`.
    """
    runs = [Run.read(run_a), Run.read(run_b)]
    b = {item.id: item for item in _scored(runs[1], scoring)}
    a = by_ids_of(b.values(), _scored(runs[0], scoring))
    alike = {name for name in a.keys() & b.keys() if is_alike(a[name], b[name])}
    shared = [b[name] for name in b if name in alike and a[name].replies and b[name].replies]
    left_out = {
        "only_in_a": [name for name in a if name not in b],
        "only_in_b": [name for name in b if name not in a],
        "changed": [name for name in b if name in a and name not in alike],
        "unanswered": [n for n in b if n in alike and not (a[n].replies and b[n].replies)],
    }
    if not shared:
        sources = " and ".join("{count:,} of {name}".format(**run.header["items"]) for run in runs)
        reused = ""
        if changed := left_out["changed"]:
            reused = f"; {len(changed):,} ids are in both, but for other questions"
        raise ValueError(
            f"{run_a} and {run_b} have replies to no item in common (they asked {sources}"
            f"{reused}); "
            "a comparison needs the same dataset, or the same tasks and arguments"
        )

    def gain(item: Marked) -> float:
        return round(item.scores["answer"] - a[item.id].scores["answer"], 9)

    def figures(part: Sequence[Marked]) -> Figures:
        return {
            "items": len(part),
            "a": fmean(a[item.id].scores["answer"] for item in part),
            "b": fmean(item.scores["answer"] for item in part),
            "difference": difference((item.group, gain(item)) for item in part),
            "gained": sum(gain(item) > 0 for item in part),
            "lost": sum(gain(item) < 0 for item in part),
        }

    return {
        "format_version": COMPARISON_FORMAT_VERSION,
        "a": described(runs[0]),
        "b": described(runs[1]),
        "scoring": scoring,
        "overall": figures(shared),
        "by": {facet: parts for facet, parts in by_facet(shared, figures).items() if parts},
        "gained": [_change(a[item.id], item) for item in shared if gain(item) > 0],
        "lost": [_change(a[item.id], item) for item in shared if gain(item) < 0],
        "left_out": left_out,
        "reworded": sum(_wording(item) != _wording(a[item.id]) for item in shared),
    }


def _scored(run: Run, scoring: dict[str, Any]) -> list[Marked]:
    items = marked(run, scoring)
    if any(sample.outcome == UNSCORED for item in items for sample in item.samples):
        raise ValueError(f"{run.folder} has no scores, since its benchmark hides the answers")
    return items


def _wording(item: Marked) -> tuple[str | None, str]:
    return item.record.get("system_prompt"), item.record["prompt"]


def _change(before: Marked, after: Marked) -> Figures:
    sides = {
        name: {"score": item.scores["answer"], "answers": [reply.answer for reply in item.replies]}
        for name, item in (("a", before), ("b", after))
    }
    return {"id": after.id, "in": after.parts, "truth": after.truth, **sides}
