"""Which items of two runs are the same problem, however each run worded it."""

from collections.abc import Iterable, Sequence

from graticule.evaluation.marking import Marked
from graticule.instance.request import CONVENTIONS, digest

_WORDING = (*CONVENTIONS, "mode", "frame")


def partners(items: Sequence[Marked], others: Iterable[Marked]) -> dict[str, Marked]:
    """By id, the other run's item wherever the two are alike and both have a reply."""
    theirs = by_ids_of(items, others)
    return {
        item.id: other
        for item in items
        if (other := theirs.get(item.id))
        and item.replies
        and other.replies
        and is_alike(item, other)
    }


def by_ids_of(items: Iterable[Marked], others: Iterable[Marked]) -> dict[str, Marked]:
    """The others, each under the id that its instance has among the items, or else its own."""
    ids = {_unworded(item): item.id for item in items}
    return {ids.get(_unworded(other), other.id): other for other in others}


def is_alike(one: Marked, other: Marked) -> bool:
    """Whether items of one id have one problem, which those of two benchmarks may not."""
    return _problem(one) == _problem(other)


def _unworded(item: Marked) -> str:
    """The same for an instance however it is asked, which its id is not."""
    if not (request := item.record.get("request")):
        return item.id
    meaning = {name: value for name, value in request.items() if name not in _WORDING}
    return digest(meaning, item.record["task_version"])


def _problem(item: Marked) -> str:
    record = item.record
    return digest(record.get("problem_id") or record["prompt"], record["answer_gt"])
