"""Scores for boxes, points and segments, alone or in sets, sequences and maps."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from graticule.grading import literals, truth
from graticule.grading.matching import best_total
from graticule.instance.request import FRAMES

KEYS = (
    "annotation",
    "bbox_2d",
    "box_2d",
    "bbox",
    "bounding_box",
    "box",
    "point_2d",
    "point",
    "segment",
)
MAX_ITEMS = 1000  # in a reply's set; more score 0

Shape = tuple[float, ...]
_TYPE = re.compile(r"(bbox|point|segment)(?:_(set|sequence|map))?")
_IN_PROSE = re.compile(  # a legend such as (x0, y0, x1, y1) may come first
    rf"\b(?=[abps])(?:{'|'.join(KEYS).replace('_', '[_ ]')})\b"
    r"(?: [(\[][xy][\w, ]{1,40}[)\]])?+[^\[({\n]{0,12}(?=[\[({])",
    re.I,
)
_CORNERS = re.compile(r"<\|box_start\|>([0-9(), .]{1,80})<\|box_end\|>")
_WRITTEN = {
    "boxed": re.compile(r"Annotation: *+(\[[-\d.,\[\] ]*+)"),
    "tags": re.compile(r"<annotation>([^<]*+)</annotation>"),
}
_NAMED = (
    ("x0", "y0", "x1", "y1"),
    ("x1", "y1", "x2", "y2"),
    ("xmin", "ymin", "xmax", "ymax"),
    ("x_min", "y_min", "x_max", "y_max"),
    ("left", "top", "right", "bottom"),
    ("x", "y"),
)


class Annotation:
    """A true annotation, in pixels, and the frame in which replies give theirs."""

    def __init__(self, record: truth.Record, frame: str | None) -> None:
        given = truth.mapping(record.get("annotation_gt"), "annotation_gt")
        if not (kind := _TYPE.fullmatch(str(given.get("type")))):
            wanted = "bbox, point or segment, alone or with _set, _sequence or _map"
            raise truth.wrong("annotation_gt.type", wanted, given.get("type"))
        self.shape, self.container = kind[1], kind[2]
        self.frame = frame or record.get("coordinate_frame") or "pixels"
        if self.frame not in FRAMES:
            raise truth.wrong("coordinate_frame", "one of " + ", ".join(FRAMES), self.frame)
        self.size = (0.0, 0.0)
        if self.frame != "pixels" or self.shape != "bbox":
            size = _numbers(_listed(record.get("image_size")))
            if not size or len(size) != 2 or min(size) <= 0:
                raise truth.wrong("image_size", "[width, height]", record.get("image_size"))
            self.size = size[0], size[1]
        self.half_life = min(80.0, max(20.0, 0.035 * math.hypot(*self.size)))
        true = self._collect(_listed(given.get("value")), exact=True)
        if true is None or None in true.values():
            raise truth.wrong("annotation_gt.value", f"a valid {kind[0]}", given.get("value"))
        self.true = true

    def well_formed(self, value: Any) -> bool:
        shapes = self._collect(value, exact=True, strings=False)
        return shapes is not None and None not in shapes.values()

    def shapes(self, value: Any) -> dict[Any, Shape | None] | None:
        """A reply's shapes in pixels, by position or name, with None for what is malformed."""
        given = self._collect(value, exact=False)
        if given is None or len(given) > MAX_ITEMS:
            return None
        return {key: shape and self._in_pixels(shape) for key, shape in given.items()}

    def score(self, value: Any) -> float:
        if (shapes := self.shapes(value)) is None:
            return 0.0
        if self.container == "set":
            table = [[self.likeness(a, b) for b in shapes.values()] for a in self.true.values()]
            total, count = best_total(table), max(len(shapes), len(self.true))
        else:
            total = sum(self.likeness(true, shapes.get(key)) for key, true in self.true.items())
            count = len(shapes.keys() | self.true.keys())
        return min(1.0, total / count) if count else 1.0

    def _collect(
        self, value: Any, *, exact: bool, strings: bool = True
    ) -> dict[Any, Shape | None] | None:
        """The shapes by position or name, with None for one that is malformed."""
        if not exact and isinstance(value, str):
            value = _parsed(value, 0)

        def one(item: Any) -> Shape | None:
            return self._one(item, exact=exact, strings=strings)

        if self.container is None:
            return {0: one(value)}
        if self.container == "map":
            if not isinstance(value, Mapping):
                return None
            return {literals.key_name(str(key)): one(item) for key, item in value.items()}
        if not isinstance(value, list):
            return None
        if not exact and value and one(value[0]) is None and (alone := one(value)):
            return {0: alone}
        return dict(enumerate(map(one, value[: MAX_ITEMS + 1] if not exact else value)))

    def _one(self, item: Any, *, exact: bool, strings: bool) -> Shape | None:
        if not exact:
            item = self._unwrapped(item)
        if not isinstance(item, list):
            return None
        paired = len(item) == 2 and all(isinstance(end, list) and len(end) == 2 for end in item)
        if exact and paired != (self.shape == "segment"):
            return None
        flat = [*item[0], *item[1]] if paired else item
        numbers = _numbers(flat) if strings or str not in map(type, flat) else None
        if numbers is None or len(numbers) != (2 if self.shape == "point" else 4):
            return None
        inside_out = self.shape == "bbox" and not (
            numbers[0] < numbers[2] and numbers[1] < numbers[3]
        )
        return None if inside_out else numbers

    def _unwrapped(self, item: Any) -> Any:
        """A shape without the list or object that models like to put round it."""
        for _ in range(3):
            if isinstance(item, list) and len(item) == 1:
                item = item[0]
            elif isinstance(item, dict):
                if names := next((names for names in _NAMED if item.keys() >= set(names)), None):
                    values = [item[name] for name in names]
                    return _swapped(values) if self.frame.endswith("_yx") else values
                item = next((item[key] for key in KEYS if key in item), None)
        return item

    def _in_pixels(self, shape: Shape) -> Shape:
        if self.frame == "pixels":
            return shape
        values = _swapped(shape) if self.frame.endswith("_yx") else shape
        return tuple(value * self.size[i % 2] / 1000 for i, value in enumerate(values))

    def _rounds(self, true: Shape, given: Shape) -> bool:
        """Whether a shape is the true one in whole units of its frame, as prompts show them."""
        units = (1.0, 1.0) if self.frame == "pixels" else (self.size[0] / 1000, self.size[1] / 1000)
        pairs = (
            (a / units[i % 2], b / units[i % 2])
            for i, (a, b) in enumerate(zip(true, given, strict=True))
        )
        return all(abs(a - b) < 1 and abs(b - round(b)) < 1e-9 for a, b in pairs)

    def likeness(self, true: Shape | None, given: Shape | None) -> float:
        if true is None or given is None:
            return 0.0
        if self._rounds(true, given):
            return 1.0
        if self.shape == "bbox":
            return _overlap(true, given)
        if self.shape == "point":
            distance = math.dist(true, given)
        else:  # the worse end, whichever way round the segment is given
            orders = (given, (*given[2:], *given[:2]))
            if self._rounds(true, orders[1]):
                return 1.0
            distance = min(
                max(math.dist(true[:2], o[:2]), math.dist(true[2:], o[2:])) for o in orders
            )
        return float(2.0 ** -((distance / self.half_life) ** 2))


def find(fields: Mapping[str, Any], text: str) -> Any:
    """The annotation in the answer's own object, or else the last one named in some text."""
    for key in KEYS:
        if key in fields:
            return fields[key]
    if tagged := _WRITTEN["tags"].findall(text):
        return _parsed(tagged[-1], 0)
    if corners := _CORNERS.findall(text):
        return _parsed(f"[{corners[-1]}]", 0)
    if not any(opener in text for opener in "[({"):
        return None
    places = [match.end() for match in _IN_PROSE.finditer(text)]
    return _parsed(text, places[-1]) if places else None


def written_before(text: str, reply_format: str) -> Any:
    """The last annotation that some text gives just as a format asks."""
    found = _WRITTEN[reply_format].findall(text)
    return literals.strict_json(found[-1].strip().removesuffix(".")) if found else None


def _parsed(text: str, at: int) -> Any:
    try:
        return literals.read(text, at)[0]
    except literals.Broken:
        return None


def _overlap(a: Shape, b: Shape) -> float:
    width, height = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    shared = max(0.0, width) * max(0.0, height)
    union = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared
    return shared / union if shared else 0.0


def _swapped(values: Sequence[Any]) -> list[Any]:
    return [values[i ^ 1] for i in range(len(values))]


def _listed(value: Any) -> Any:
    """Tuples and arrays as lists, as they would be in JSON."""
    if isinstance(value, int | float):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _listed(item) for key, item in value.items() if item is not None}
    return [*map(_listed, value)] if isinstance(value, list | tuple) else value


def _numbers(values: Any) -> Shape | None:
    if not isinstance(values, list) or len(values) > 4 or bool in map(type, values):
        return None
    try:
        numbers = tuple(map(float, values))
    except (TypeError, ValueError, OverflowError):
        return None
    return numbers if all(abs(number) < 1e12 for number in numbers) else None
