"""Scores a grounding question, whose answer is a list of points, boxes or labelled boxes."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from graticule.grading import literals, truth
from graticule.grading.annotations import Annotation, Shape
from graticule.grading.answers import Expected
from graticule.grading.commitment import MAX_CHARS
from graticule.grading.marks import without_thinking
from graticule.grading.matching import best_total

_FOUND = 0.5  # the IoU from which a box counts as its thing's
# What stands before a final list and after it. The last, with no mark, is how Qwen-VL replies.
_FORMS = {
    "json": (re.compile(r'\{\s*+"answer"\s*+:'), re.compile(r"\s*+\}\s*+(?:```)?")),
    "boxed": (re.compile(r"\\boxed\{"), re.compile(r"\s*+\}[\s.*$]*+(?:\\[)\]])?")),
    "tags": (re.compile(r"<answer>"), re.compile(r"\s*+</answer>")),
    "bare": (re.compile(r"^(?=\[)", re.M), re.compile(r"\s*+(?:```)?")),
}


class Places(Expected):
    """A point is right anywhere in its thing's box. What is `ignored` may be given or left out."""

    def __init__(self, record: truth.Record, answer: truth.Record) -> None:
        self._record, self._labelled = record, bool(answer.get("labelled"))
        self._true = _labelled_boxes(answer.get("value"), "answer_gt.value")
        self._ignored = _labelled_boxes(answer.get("ignored") or [], "answer_gt.ignored")

    def grade(
        self, reply: str, reply_format: str, frame: str | None
    ) -> tuple[dict[str, float], Any, str]:
        """The scores, the list that was found, and the reason."""
        asked = Annotation(self._record, frame)
        form, listed, strict = _final_list((without_thinking(reply)[0] or "")[-MAX_CHARS:])
        shapes = asked.shapes(listed)
        if shapes is None:
            zeros = dict.fromkeys(("answer", "annotation", "format"), 0.0)
            return zeros, None, "The reply does not end with a list of places."

        def likeness(box: Shape, given: Shape | None) -> float:
            if given and asked.shape == "point":
                return float(box[0] <= given[0] <= box[2] and box[1] <= given[1] <= box[3])
            return asked.likeness(box, given)

        true, given = defaultdict(list), defaultdict(list)
        for label, box in self._true:
            true[self._key(label)].append(box)
        for index, shape in shapes.items():
            label = self._key(listed[index].get("label") if isinstance(listed[index], dict) else "")
            is_true = any(likeness(box, shape) >= _FOUND for box in true[label])
            if is_true or not (shape and any(_meet(box, shape) for _, box in self._ignored)):
                given[label].append(shape)
        tables = [[[likeness(b, s) for s in given[k]] for b in boxes] for k, boxes in true.items()]
        found = sum(best_total([[v >= _FOUND for v in row] for row in table]) for table in tables)
        count, expected = sum(map(len, given.values())), len(self._true)
        whole = None not in shapes.values() and (self._labelled or asked.well_formed(strict))
        scores = {
            "answer": float(found == expected == count),
            "annotation": sum(map(best_total, tables)) / max(count, expected, 1),
            "format": float(form == reply_format and strict is not None and whole),
        }
        return scores, listed, f"Of {expected} places, {found:g} are among the {count} given."

    def _key(self, label: Any) -> str:
        """Case, spaces and the kind of dash are not seen well enough to count."""
        if not self._labelled:
            return ""
        return re.sub(r"[\s\"'“”]", "", re.sub("[−–]", "-", str(label))).casefold()


def _meet(one: Shape, two: Shape) -> bool:
    return all(one[axis] < two[axis + 2] and two[axis] < one[axis + 2] for axis in (0, 1))


def _labelled_boxes(value: Any, field: str) -> list[tuple[str, Shape]]:
    found: list[tuple[str, Shape]] = []
    for entry in truth.parts(value, field):
        fields: Mapping[str, Any] = truth.mapping(entry, field)
        box = tuple(float(truth.number(v, field)) for v in truth.parts(fields.get("bbox"), field))
        if len(box) != 4:
            raise truth.wrong(field, "a list of labels with their boxes", entry)
        found.append((str(fields.get("label", "")), box))
    return found


def _final_list(text: str) -> tuple[str | None, Any, Any]:
    """The form of the list that ends a reply; the list; and it again if it is strict JSON."""
    for form, (before, after) in _FORMS.items():
        for start in [opener.end() for opener in before.finditer(text)][:-4:-1]:
            try:
                value, end = literals.read(text, start)
            except literals.Broken:
                continue
            if isinstance(value, list | dict) and after.fullmatch(text, end):
                listed = value if isinstance(value, list) else [value]
                return form, listed, literals.strict_json(text[start:end].strip())
    return None, None, None
