"""The report's page. Items travel as data, and a script draws only those in view."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from graticule.evaluation import wording
from graticule.evaluation.failure_modes import findings
from graticule.evaluation.folder import Run
from graticule.evaluation.marking import FACETS, Marked, Sample, facets_of
from graticule.grading.annotations import Annotation
from graticule.grading.instrument import Instrument
from graticule.grading.quantities import Quantity
from graticule.instance.request import Request
from graticule.views import pages

_BLOCK = 50  # pictures that the script unpacks at a time
_PICTURE_BYTES = 100_000_000  # beyond this, items go without; a browser's strings have a limit
_TEXT, _LEAST_TEXT, _MOST_TEXT = 30_000_000, 1000, 50_000  # characters in all, and of one reply
_SHAPES = 50  # drawn of one reply


def page(
    run: Run,
    items: Sequence[Marked],
    summary: Mapping[str, Any],
    paired: Mapping[str, Marked],
    *,
    at_home: bool,
) -> bytes:
    """A page `at_home`, in its run's folder, can swap a thumbnail for the large preview there."""
    count = sum(len(item.replies) for item in (*items, *paired.values()))
    room = min(_MOST_TEXT, max(_LEAST_TEXT, _TEXT // max(1, count)))
    frame, texts = summary["scoring"].get("frame"), dict[str, int]()
    entries = [_entry(item, paired.get(item.id), texts, frame, room) for item in items]
    pictures = list(_pictures(run, items))
    for item, entry in zip(items, entries, strict=True):
        large, small = run.previews(item.number)
        if at_home and small.exists():
            entry["large"] = large.relative_to(run.folder).as_posix()
    return pages.page(
        "report.html",
        title=f"{wording.title(summary['run'])} on {summary['run']['source']}",
        summary=summary,
        words=wording,
        fields={facet: _field(facet) for facet in facets_of(items)},
        flags=sorted({flag for entry in entries for flag in entry["flags"]}),
        data={
            "items": entries,
            "texts": list(texts),
            "block": _BLOCK,
            "flags": {name: said[0] for name, said in wording.FAILURE_MODES.items()},
            "other": summary["comparison"] and wording.title(summary["comparison"]["run"]),
        },
        blocks=[" ".join(pictures[at : at + _BLOCK]) for at in range(0, len(pictures), _BLOCK)],
    )


def _field(facet: str) -> str:
    """Its filter's name, which a benchmark's own facet must not share with another filter."""
    return facet if facet in FACETS else f"by-{facet}"


def _pictures(run: Run, items: Sequence[Marked]) -> Iterator[str]:
    left = _PICTURE_BYTES
    for item in items:
        files = [file for file in run.previews(item.number) if file.exists()]
        data = files[-1].read_bytes() if files and left > 0 else b""
        left -= len(data)
        yield base64.b64encode(data).decode()


def _entry(
    item: Marked, other: Marked | None, texts: dict[str, int], frame: str | None, room: int
) -> dict[str, Any]:
    def once(text: str | None) -> int:
        """Prompts and names repeat, so each is stored once."""
        return texts.setdefault(text or "", len(texts))

    record = item.record
    marks = _annotation(item, frame)
    option = (record.get("options") or {}).get(item.truth)
    if isinstance(item.expected, Instrument):
        option = ", ".join(str(scale.true) for scale in item.expected.scales[1:])
    kind = item.facets["instrument"] or record["task"]
    entry = {
        "id": item.id,
        "group": item.group,
        "twin": record.get("twin"),
        **{facet: once(item.facets[facet]) for facet in ("level", "look")},
        "parts": {_field(facet): [*map(once, groups)] for facet, groups in item.parts.items()},
        "title": once(item.id if "categories" in record else wording.label("task", kind)),
        "system": once(record.get("system_prompt")),
        "prompt": once(record["prompt"]),
        "truth": f"{item.truth} ({option})" if option else item.truth,
        "scale": once(_scale(item)),
        "size": record["image_size"],
        "shape": marks and marks.shape,
        "marks": _rounded(marks.true) if marks else [],
        "origin": _origin(record),
        "flags": sorted({name for name, shown in findings(item) if shown}),
        "samples": [_sample(sample, marks, room) for sample in item.samples],
    }
    if other:
        entry["others"] = [
            _sample(sample, _annotation(other, frame), room) for sample in other.samples
        ]
        entry["gain"] = round(item.scores["answer"] - other.scores["answer"], 6)
    return entry


def _annotation(item: Marked, frame: str | None) -> Annotation | None:
    return Annotation(item.record, frame) if item.record.get("annotation_gt") else None


def _scale(item: Marked) -> str:
    """What an instrument's two rubrics allow."""
    if not isinstance(instrument := item.expected, Instrument) or instrument.clock:
        return ""
    scale = instrument.scales[0]
    said = f"The loose rubric allows ± {Quantity(scale.tolerance, scale.true.unit)}"
    if instrument.exact or scale.division is None:
        return (
            f"{said}, and the strict one {'nothing' if instrument.exact else 'needs a division'}."
        )
    allowed = Quantity(instrument.strict_tolerance(scale), scale.true.unit)
    return f"{said}, and the strict one ± {allowed}."


def _origin(record: Mapping[str, Any]) -> str:
    """Where to find the picture at its full size."""
    if record.get("file_name"):
        folder = f"{record['split']}/" if record.get("request") else ""
        credit = (record.get(name) for name in ("source", "license"))
        return " · ".join(map(str, filter(None, (folder + record["file_name"], *credit))))
    known = {field.name for field in fields(Request)}
    request = Request(**{k: v for k, v in record["request"].items() if k in known})
    return request.command(request.task, "figure.jpg" if request.look == "photo" else "figure.png")


def _sample(sample: Sample, marks: Annotation | None, room: int) -> dict[str, Any]:
    row, given = sample.row, sample.explanation and sample.explanation.annotation
    entry = {
        "outcome": sample.outcome,
        "answer": _clipped(sample.answer or "", 200),
        "why": _clipped(sample.why, 600),
        "scores": {name: round(score, 3) for name, score in sample.scores.items()},
        "reply": _clipped(row.get("reply") or row.get("refusal") or "", room),
        "reasoning": _clipped(row.get("reasoning", ""), room // 2),
        "marks": _rounded(marks.shapes(given) or {})[:_SHAPES] if marks and given else [],
    }
    return {name: value for name, value in entry.items() if value}


def _rounded(shapes: Mapping[Any, Sequence[float] | None]) -> list[list[float]]:
    return [[round(value, 1) for value in shape] for shape in shapes.values() if shape]


def _clipped(text: str, room: int) -> str:
    """The end is kept, since that is where the answer stands."""
    if len(text) <= room:
        return text
    gap = f"\n[… {len(text) - room:,} more characters are in replies.jsonl …]\n"
    return text[: room // 3] + gap + text[room // 3 - room :]
