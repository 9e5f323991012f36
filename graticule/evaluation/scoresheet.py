"""Scores a file of replies against a dataset, and sums it up by task, domain and level."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from statistics import fmean
from typing import Any, NamedTuple

from graticule.data.loading import Example
from graticule.evaluation.estimates import independent, wilson
from graticule.grading import Explanation, RecordError
from graticule.grading.shapes import Reply
from graticule.views.text import in_order

FACETS = {"tasks": "task", "domains": "domain", "levels": "level", "splits": "split"}


class Scored(NamedTuple):
    facets: dict[str, str]
    group: str  # which twins share
    scores: dict[str, float]  # the means over its replies
    answered: bool
    categories: Mapping[str, Sequence[str]]  # a benchmark's own


@dataclass
class Scoresheet:
    """Every item's scores, and the ids that did not pair up."""

    items: list[Scored] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        return {
            **{name: self._by(facet) for name, facet in FACETS.items()},
            "categories": self._by_category(),
            "overall": _summed(self.items),
            "missing": self.missing,
            "repeated": self.repeated,
            "unknown": self.unknown,
        }

    def _by(self, facet: str) -> dict[str, Any]:
        parts = defaultdict(list)
        for item in self.items:
            parts[item.facets[facet]].append(item)
        return {name: _summed(parts[name]) for name in sorted(parts, key=in_order)}

    def _by_category(self) -> dict[str, Any]:
        parts: dict[str, dict[str, list[Scored]]] = defaultdict(lambda: defaultdict(list))
        for item in self.items:
            for category, values in item.categories.items():
                for value in values:
                    parts[category][value].append(item)
        return {
            category: {name: _summed(groups[name]) for name in sorted(groups, key=in_order)}
            for category, groups in parts.items()
        }


def means(scores: list[dict[str, float]]) -> dict[str, float]:
    names = dict.fromkeys(name for one in scores for name in one)
    return {name: fmean(one[name] for one in scores if name in one) for name in names}


def _summed(items: list[Scored]) -> dict[str, Any]:
    mean = means([item.scores for item in items])
    return {
        "items": len(items),
        "answered": sum(item.answered for item in items),
        "accuracy": mean["answer"],
        "interval": wilson(mean["answer"], independent(item.group for item in items)),
        "means": mean,
    }


def mark(
    examples: Iterable[Example],
    replies: Mapping[str, Sequence[Reply]],
    grade: Callable[[Reply, dict[str, Any]], Explanation],
    observe: Callable[[str, Explanation], object] = lambda name, explanation: None,
) -> Scoresheet:
    """A reply names its item by id or image file. Several count as their mean; none is wrong."""
    sheet, spellings, taken = Scoresheet(), defaultdict(list), set[str]()
    for key in replies:
        for spelling in {key, _last_parts(key)}:
            spellings[spelling].append(key)
    for example in examples:
        record, name = example.record, example.record["instance_id"]
        keys = dict.fromkeys(key for alias in _names(example) for key in spellings.get(alias, ()))
        if again := taken.intersection(keys):
            advice = "use ids" if "categories" in record else "use ids, or give --split"
            raise ValueError(f"{again.pop()} names the picture of several items; {advice}")
        taken.update(keys)
        given = [reply for key in keys for reply in replies[key]]
        if len(given) != 1:
            (sheet.repeated if given else sheet.missing).append(name)
        try:
            explanations = [grade(reply, record) for reply in given or [Reply("")]]
        except RecordError as error:
            raise ValueError(f"item {name}: {error}") from None
        for explanation in explanations[: len(given)]:
            observe(name, explanation)
        about = record | {"split": example.split}
        facets = {facet: str(about.get(facet) or "any") for facet in FACETS.values()}
        scores = means([explanation.scores for explanation in explanations])
        group, categories = record.get("group_id") or name, record.get("categories", {})
        sheet.items.append(Scored(facets, group, scores, bool(keys), categories))
    sheet.unknown = [key for key in replies if key not in taken]
    if not taken:
        raise ValueError(
            f"no reply has the id of an item: the replies have ids such as {sheet.unknown[0]!r}, "
            f"and the items such as {sheet.missing[0]!r}"
        )
    return sheet


def _names(example: Example) -> Iterator[str]:
    file = _last_parts(example.record["file_name"])
    name = PurePosixPath(file).name
    yield from (example.record["instance_id"], file, name, f"{example.split}/{name}")


def _last_parts(path: str) -> str:
    """A file's folder and name, wherever it was kept."""
    return "/".join(path.replace("\\", "/").split("/")[-2:])
