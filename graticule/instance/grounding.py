"""Pointing, boxing and describing questions, from the things and the text in any placed scene."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise, product
from typing import Any, NamedTuple

from graticule.authoring import Task, listed, prompts, replies
from graticule.instance.request import MODES, Request
from graticule.instance.zoom_terms import box_form
from scenegraph import Box, Leaf, Placement, Point, Scene, Text
from scenes import OptionCards, Rng
from scenes.meaning.words import ordinal, plural
from scenes.reading.evidence import MIN_CAP_HEIGHT, MIN_MARK_SIZE

_MOST = 40  # places in one answer
_OVERLAP = 0.15  # of the smaller box; with more, a point in one could be meant for the other
_LEAD = 0.6  # of their size, by which things must be apart to have a place in an order
_ENDS = (("left", 0, 1), ("right", 0, -1), ("top", 1, 1), ("bottom", 1, -1))  # an axis and a sign
_SIDES, _LEVELS = (("left", 0), ("right", 1)), (("top", 0), ("bottom", 1))
_VERBS = {"point": ("Point to {}.", "Mark {} with a point."), "box": ("Box {}.", "Locate {}.")}
_REPLIES = {
    "json": 'End your reply with a JSON object whose "answer" is {}.',
    "boxed": "End your reply with \\boxed{{}}, holding {}.",
    "tags": "End your reply with <answer> </answer> tags that hold {}.",
}


class Place(NamedTuple):
    """A thing by its noun, or a text as it is printed. A thing's `text` is all that it bears."""

    label: str
    box: Box
    text: str = ""
    part: Placement | None = None

    @property
    def point(self) -> Point:
        """Its middle, unless that misses a filled shape such as an arc."""
        middle, part = self.box.center, self.part
        if part is None or not isinstance(part.node, Leaf) or not part.node.fill:
            return middle
        return middle if part in part.scene.hits(middle) else part.witness or middle


class Kind(NamedTuple):
    """All the things of one noun."""

    noun: str
    several: str
    members: list[Place]


@dataclass(frozen=True)
class Grounding:
    """A question and its true places. Those `ignored` are matters of opinion."""

    request: Request
    size: tuple[int, int]
    question: str
    places: Sequence[Place]
    ignored: Sequence[Place] = ()
    summary: str = ""

    @staticmethod
    def of(scene: Scene, task: Task, request: Request) -> "Grounding":
        rng, size = Rng(request.seed, task.id, "grounding"), scene.pixel_size()
        kinds, (texts, unclear) = [*_kinds(scene, task)], _texts(scene)
        if request.grounding == "describe" and (kinds or texts):
            return _description(request, size, kinds, texts, unclear, rng)
        pointing = request.grounding == "point"
        apart = [kind for kind in kinds if not (pointing and _crowded(kind.members))]
        kinds = apart if apart or texts else kinds
        ways = [[*way(kind)] for kind in kinds for way in (_every, _by_order, _by_text)]
        ways += ([*_by_corner(kind, size)] for kind in kinds)
        if not (ways := [way for way in (*ways, [*_printed(texts, unclear)]) if way]):
            raise ValueError(
                f"{task.id}, seed {request.seed}, shows nothing that can be named; "
                "give its scene things=, or a larger picture"
            )
        called, places = rng.choice(rng.choice(ways))
        question = rng.choice(_VERBS[request.grounding or ""]).format(called)
        return Grounding(request, size, question, places)

    @property
    def _shape(self) -> str:
        return "point" if self.request.grounding == "point" else "bbox"

    @property
    def _shapes(self) -> list[list[float]]:
        return [_rounded(p.point if self._shape == "point" else p.box) for p in self.places]

    def _entry(self, label: str, shape: list[Any]) -> Any:
        if self.request.grounding != "describe":
            return shape
        return {"label": label, "box_2d" if "yx" in self.request.frame else "bbox_2d": shape}

    def prompts(self, rng: Rng) -> prompts.Prompts:
        frame, (width, height) = self.request.frame, self.size
        shape = prompts.shared("shape", f"{self._shape}_set{'_yx' * frame.endswith('_yx')}")[0]
        if self.request.grounding == "describe":
            shape = "a JSON list with a label and a box for each"
            coordinates = f"A box is {box_form(frame, self.size)}."
        else:
            coordinates = rng.choice(prompts.shared("frame", frame))
            coordinates = coordinates.replace("$width", str(width)).replace("$height", str(height))
        example = [self._entry("…", prompts.example_annotation(self._shape, rng))]
        form = replies.written(self.request.reply_format, example)
        text = (
            f"{self.question}\n{_REPLIES[self.request.reply_format].format(shape)} {coordinates} "
            f"This example only shows the form: {form}"
        )
        return prompts.Prompts(dict.fromkeys(MODES, text), {"example": example}, None)

    def truth(self) -> dict[str, Any]:
        """The fields of a record that scoring needs."""

        def boxes(places: Sequence[Place]) -> list[dict[str, Any]]:
            return [{"label": place.label, "bbox": _rounded(place.box)} for place in places]

        answer = {"type": "places", "value": boxes(self.places)}
        described = {"labelled": True, "ignored": boxes(self.ignored)}
        return {
            "options": None,
            "answer_gt": answer | (described if self.request.grounding == "describe" else {}),
            "annotation_gt": {"type": f"{self._shape}_set", "value": self._shapes},
            "reward_contract": {
                "reward_contract_version": "graticule_v1",
                "answer": {"id": "graticule_places_v1", "type": "places"},
                "annotation": {"id": "graticule_places_v1", "type": f"{self._shape}_set"},
            },
        }

    def reply(self) -> str:
        shapes = replies.in_frame(self._shapes, self._shape, self.request.frame, self.size)
        entries = [
            self._entry(p.label, outline) for p, outline in zip(self.places, shapes, strict=True)
        ]
        return f"{self.summary}\n{replies.written(self.request.reply_format, entries)}".strip()


def _rounded(values: Sequence[float]) -> list[float]:
    return [round(value, 4) for value in values]


def _kinds(scene: Scene, task: Task) -> Iterator[Kind]:
    """Those whose members can all be seen."""
    for role, words in {**task.things, OptionCards.card(): "option card"}.items():
        noun, _, several = words.partition("/")
        boxes = {part: part.bbox for part in scene.select(role) if part.bbox}
        if boxes and all(
            max(box.width, box.height) >= MIN_MARK_SIZE / 2
            and scene.canvas.covers(box)
            and (part.is_whole or part.shown > 0.5)
            for part, box in boxes.items()
        ):
            members = [Place(noun, box, _borne(part), part) for part, box in boxes.items()]
            yield Kind(noun, several, _in_order(members))


def _borne(part: Placement) -> str:
    texts = [(leaf, node) for leaf, node in part.leaves() if isinstance(node, Text)]
    return texts[0][1].text if len(texts) == 1 and _is_legible(*texts[0]) else ""


def _is_legible(leaf: Placement, node: Text) -> bool:
    large = node.cap_height * leaf.affine.stretches[0] >= MIN_CAP_HEIGHT
    return large and "\n" not in node.text and bool(re.search(r"\w", node.text)) and leaf.is_whole


def _texts(scene: Scene) -> tuple[list[Place], list[Place]]:
    """The texts that can be read and stand by themselves, and the rest."""
    clear, unclear = list[Place](), list[Place]()
    for leaf, node in scene.placements[0].leaves():
        if isinstance(node, Text) and (box := leaf.bbox):
            around = box.grown(0.45 * node.cap_height * leaf.affine.stretches[0])
            near = (o for o in scene.leaves_near(around) if o != leaf and isinstance(o.node, Text))
            alone = not any(other.bbox and other.bbox.intersection(around) for other in near)
            plain = alone and scene.canvas.covers(box) and _is_legible(leaf, node)
            (clear if plain else unclear).append(Place(node.text.strip(), box))
    return _in_order(clear), unclear


def _in_order(places: list[Place]) -> list[Place]:
    """Rows from the top, each from the left."""
    rows: list[list[Place]] = []
    for place in sorted(places, key=lambda place: place.box.y1):
        if rows and place.box.center[1] < rows[-1][0].box.y1:
            rows[-1].append(place)
        else:
            rows.append([place])
    return [place for row in rows for place in sorted(row, key=lambda place: place.box.x0)]


def _crowded(members: list[Place]) -> bool:
    return any(
        _area(shared) > _OVERLAP * min(_area(one.box), _area(two.box))
        for one, two in combinations(members, 2)
        if (shared := one.box.intersection(two.box))
    )


def _area(box: Box) -> float:
    return box.width * box.height


Asked = Iterator[tuple[str, list[Place]]]  # how some places are referred to, and those places


def _every(kind: Kind) -> Asked:
    """Also where there is one, so that the wording does not give the count away."""
    if len(kind.members) <= _MOST:
        yield f"every {kind.noun}", kind.members


def _by_order(kind: Kind) -> Asked:
    for end, axis, sign in _ENDS:
        order = sorted(kind.members, key=lambda place: sign * place.box.center[axis])
        for rank, (place, after) in enumerate(pairwise(order[:4]), 1):
            size = max(member.box[axis + 2] - member.box[axis] for member in (place, after))
            if abs(after.box.center[axis] - place.box.center[axis]) < max(4, _LEAD * size):
                break
            called = f"{ordinal(rank)} {kind.noun} from the {end}"
            yield f"the {called if rank > 1 else f'{end}most {kind.noun}'}", [place]


def _by_corner(kind: Kind, size: tuple[int, int]) -> Asked:
    for (across, x), (down, y) in product(_SIDES, _LEVELS) if len(kind.members) > 1 else ():
        away = partial(math.dist, (x * size[0], y * size[1]))
        first, second, *_ = sorted(kind.members, key=lambda place: away(place.box.center))
        lead = _LEAD * max(max(member.box.width, member.box.height) for member in (first, second))
        if away(second.box.center) - away(first.box.center) > max(lead, 0.03 * max(size)):
            yield f"the {kind.noun} that is nearest the image's {down} {across} corner", [first]


def _by_text(kind: Kind) -> Asked:
    texts = [place.text.casefold() for place in kind.members]
    for place in kind.members if len(texts) > 1 and all(texts) else ():
        if texts.count(place.text.casefold()) == 1:
            yield f'the {kind.noun} that is marked "{place.text}"', [place]


def _printed(texts: list[Place], unclear: list[Place]) -> Asked:
    """A text that is nowhere unclear, or a part of a longer one."""
    page = "\n".join(place.label for place in (*texts, *unclear)).casefold()
    for label in dict.fromkeys(place.label for place in texts):
        alike = [place for place in texts if place.label == label]
        met = re.findall(rf"(?<!\w){re.escape(label.casefold())}(?!\w)", page)
        if len(met) == len(alike) <= _MOST:
            yield f'every text that reads just "{label}"', alike


def _description(
    request: Request,
    size: tuple[int, int],
    kinds: list[Kind],
    texts: list[Place],
    unclear: list[Place],
    rng: Rng,
) -> Grounding:
    """Of the whole picture, or of a part of one that holds too much."""
    places = every = [*(place for kind in kinds for place in kind.members), *texts]
    where = "the image"
    if len(every) > _MOST:
        middle = rng.choice(every).box.center
        nearest = sorted(every, key=lambda place: math.dist(place.box.center, middle))
        for count in range(_MOST, 0, -1):
            zone = (Box.union(p.box for p in nearest[:count]) or nearest[0].box).grown(3)
            if len(places := [place for place in every if zone.covers(place.box)]) <= _MOST:
                break
        zone = zone.intersection(Box(0, 0, *size)) or zone
        unclear += (p for p in every if p not in places and zone.intersection(p.box))
        where = f"the box {replies.in_frame([*zone], 'bbox', request.frame, size)} of the image"
    counts = [(sum(p in places for p in kind.members), kind.noun, kind.several) for kind in kinds]
    counts.append((sum(place in places for place in texts), "piece of text", "pieces of text"))
    asked = [f'every {kind.noun}, with the label "{kind.noun}"' for kind in kinds]
    asked.append("every text that stands by itself and can be read, with that text as its label")
    question = f"Describe exactly what lies wholly within {where}. List {'; '.join(asked)}."
    summary = f"It holds {listed(plural(*count) for count in counts if count[0])}."
    return Grounding(request, size, question, places, unclear, summary)
