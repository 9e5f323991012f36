"""Scores a file of replies against a dataset, and sums it up by task."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import NormalDist, fmean
from typing import Any

from graticule import tables
from graticule.grading import Explanation, RecordError

COLUMNS = {
    "id": ("instance_id", "instanceid", "id", "name", "file_name", "filename", "image"),
    "reply": ("reply", "response", "completion", "output", "prediction", "text", "answer"),
}
_BY_SUFFIX = {".csv": False, ".tsv": False, ".jsonl": True, ".json": True}  # whether it is JSON
Z = NormalDist().inv_cdf(0.975)


def read_replies(file: Path) -> dict[str, list[Any]]:
    """The replies to each id, from JSON Lines or CSV."""
    text, replies = tables.read_text(file), defaultdict(list)
    try:
        is_json = _BY_SUFFIX.get(file.suffix.lower(), text.lstrip()[:1] in "{[")
        rows = _json_rows(text) if is_json else tables.read_csv(text, COLUMNS, list(COLUMNS))[0]
        for line, cells in rows:
            for column in COLUMNS:
                if column not in cells:
                    raise ValueError(f"line {line} has no {column} ({', '.join(COLUMNS[column])})")
            if not isinstance(cells["id"], str | int) or cells["id"] == "":
                raise ValueError(f"line {line} has a reply but no id")
            reply = cells["reply"]
            replies[str(cells["id"]).strip()].append(
                str(reply) if isinstance(reply, int | float) else reply
            )
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
    if not replies:
        raise ValueError(f"{file} holds no replies")
    return replies


def _json_rows(text: str) -> Iterator[tables.Row]:
    for line, value in tables.read_json_lines(text):
        values = list(value.values())
        cells = {c: values[i] for c, i in tables.find_columns(list(value), COLUMNS).items()}
        if isinstance(reply := cells.get("reply"), dict) and "content" not in reply:
            cells["reply"] = json.dumps(reply)  # a JSON reply that was stored parsed
        yield tables.Row(line, cells)


def wilson(share: float, count: float) -> tuple[float, float]:
    """The 95% Wilson score interval of a proportion."""
    pull = Z**2 / count
    half = Z * math.sqrt(share * (1 - share) / count + pull / (4 * count))
    return max(0.0, (share + pull / 2 - half) / (1 + pull)), min(
        1.0, (share + pull / 2 + half) / (1 + pull)
    )


def independent(groups: Iterable[Hashable]) -> float:
    """How many independent items some are worth, if those of a group always agree (Kish's size)."""
    sizes = Counter(groups).values()
    return sum(sizes) ** 2 / sum(size**2 for size in sizes)


@dataclass
class Scoresheet:
    """Each answered item's mean scores by task, and the ids that did not pair up."""

    items: dict[str, list[dict[str, float]]] = field(default_factory=lambda: defaultdict(list))
    groups: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # of twins
    missing: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        every = [item for items in self.items.values() for item in items]
        return {
            "tasks": {t: _summed(items, self.groups[t]) for t, items in sorted(self.items.items())},
            "overall": _summed(every, [g for groups in self.groups.values() for g in groups]),
            "missing": self.missing,
            "repeated": self.repeated,
            "unknown": self.unknown,
        }


def means(scores: list[dict[str, float]]) -> dict[str, float]:
    names = dict.fromkeys(name for one in scores for name in one)
    return {name: fmean(one[name] for one in scores if name in one) for name in names}


def _summed(items: list[dict[str, float]], groups: list[str]) -> dict[str, Any]:
    mean = means(items)
    interval = wilson(mean["answer"], independent(groups))
    return {"items": len(items), "accuracy": mean["answer"], "interval": interval, "means": mean}


def mark(
    records: Iterable[dict[str, Any]],
    replies: dict[str, list[Any]],
    grade: Callable[[Any, dict[str, Any]], Explanation],
    each: Callable[[str, Explanation], object] = lambda name, explanation: None,
) -> Scoresheet:
    """A reply names its item by id or image file. Several for one item count as their mean."""
    sheet, left = Scoresheet(), dict(replies)
    for record in records:
        name, file = record["instance_id"], record["file_name"]
        if file != name and file in replies and file not in left:
            raise ValueError(f"{file} names a picture in several splits; give --split, or use ids")
        own = [reply for key in (name, file, Path(file).name) for reply in left.pop(key, ())]
        if not own:
            sheet.missing.append(name)
            continue
        if own[1:]:
            sheet.repeated.append(name)
        try:
            explanations = [grade(reply, record) for reply in own]
        except RecordError as error:
            raise ValueError(f"item {name}: {error}") from None
        for explanation in explanations:
            each(name, explanation)
        sheet.items[record["task"]].append(means([e.scores for e in explanations]))
        sheet.groups[record["task"]].append(record.get("group_id") or name)
    sheet.unknown = list(left)
    if not sheet.items:
        raise ValueError(
            f"no reply has the id of an item: the replies have ids such as {sheet.unknown[0]!r}, "
            f"and the items such as {sheet.missing[0]!r}"
        )
    return sheet
