"""The checks of a single instance. Each gives what is wrong with it, which is usually nothing."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from graticule.authoring import FrameOf, SetOf, Sight, Unreadable, View, prompts
from graticule.grading import score
from graticule.instance.item import Item
from scenegraph import Box, Group, Node, Placement, Scene, Shape, Shot, Text, contrasts
from scenegraph.geometry.affine import IDENTITY
from scenes import Caption, Rng
from scenes.parts.sheet import RULING
from scenes.reading.evidence import MIN_MARK_CONTRAST

PIXEL_SLACK = 1.0  # px by which an annotation may pass its ink: a pixel's own width
SPILL = 0.5  # px by which ink may pass a box, which its pixels' coverage tells more finely
SECOND_SCALE = 2.5
_STYLE_TRIALS = 2
_GLIMPSE, _AROUND = 6, 4  # px to one of a small picture's, and how many of those round its ink


def is_right(item: Item, answer: Any) -> bool:
    """Whether the grader accepts an answer to an instance."""
    reply = json.dumps(answer if isinstance(answer, dict) else {"answer": answer})
    return bool(score(reply, item.record())["answer"])


def unique(item: Item) -> Iterator[str]:
    problem = item.problem
    if not is_right(item, problem.answer.value):
        yield f"the grader does not accept the true answer {problem.answer.value!r}"
    options = problem.options or {}
    # Pictures may have one description, and then only a reread or `fitting` tells them apart.
    pictured = problem.cards and not isinstance(problem.cards.contents[min(options)], Caption)
    told_apart = pictured and (problem.reread or problem.fitting is not None)
    for label, text in () if told_apart else options.items():
        if label != problem.answer.value and text == options[problem.answer.value]:
            yield f"options {label} and {problem.answer.value} both say {text!r}"
        elif label != problem.answer.value and is_right(item, text):
            yield f"option {label} is also accepted"
    if problem.fitting is not None and list(problem.fitting) != [problem.answer.value]:
        yield f"the figure allows {list(problem.fitting)}, not just {problem.answer.value!r}"


def visible(item: Item) -> Iterator[str]:
    """Every text, evidence or not. The evidence itself was checked in making the item.

    Moving parts pass over text and under windows, so each is examined apart from the rest.
    """
    scene = item.scene.plane
    moving = [part for role in item.problem.moving for part in scene.select(role)]
    yield from text_faults(scene.without([*moving, *scene.select("**/shadow[*]")]))
    if isinstance(item.scene, Shot):
        for leaf, node in item.scene.placements[0].leaves():
            if isinstance(node, Text) and leaf.bbox and not item.scene.canvas.covers(leaf.bbox):
                yield f"the text {node.text!r} is cut off by the camera's frame"
    for part in moving:
        alone = Scene(
            Group(part.node).transform(part.parent.affine if part.parent else IDENTITY),
            item.scene.size,
        )
        for leaf, node in alone.placements[0].leaves():
            if isinstance(node, Text) and leaf.bbox and (other := _collision(leaf, leaf.bbox)):
                yield f"the text {node.text!r} in {part.address} collides with {other.address}"


def text_faults(scene: Scene) -> Iterator[str]:
    texts = [(leaf, node) for leaf, node in scene.placements[0].leaves() if isinstance(node, Text)]
    shown = [(leaf, node, box) for leaf, node in texts if (box := leaf.bbox)]
    ratios = contrasts([(leaf, box.center) for leaf, _, box in shown])
    for (leaf, node, box), ratio in zip(shown, ratios, strict=True):
        name = f"the text {node.text!r} in {leaf.address or 'the figure'}"
        if other := _collision(leaf, box):
            yield f"{name} collides with {other.address or 'something unnamed'}"
        elif not leaf.is_whole:
            yield f"{name} is covered or cut off"
        elif ratio < MIN_MARK_CONTRAST:
            yield f"{name} has a contrast of {ratio:.2f}"
        elif holder := _overflowed(leaf, box):
            yield f"{name} overflows {holder.address or 'its frame'}"


def _overflowed(text: Placement, box: Box) -> Placement | None:
    holder = text.parent
    while holder and not (isinstance(holder.node, Group) and holder.node.frame):
        holder = holder.parent
    room = holder.layout_box if holder else None
    return holder if room and not room.grown(0.5).covers(box) else None


def _collision(text: Placement, box: Box) -> Placement | None:
    """What shows through or under a text without lying wholly behind it."""
    near: list[Placement] = text.scene.leaves_near(box)
    for other in reversed(near):
        if other == text or other.address == RULING:
            continue
        if (inside := _holds(other, box)) is not None:
            if inside and other.index < text.index:
                return None
            continue
        ink = text.shape()
        shared = other.shape().intersection(ink).area
        if shared > 0.999 * ink.area and not isinstance(other.node, Text):
            if other.index < text.index:
                return None  # its backdrop
        elif shared > 0.002 * ink.area and (
            other.index < text.index or isinstance(other.node, Text)
        ):
            return other
    return None


def _holds(leaf: Placement, box: Box) -> bool | None:
    """Whether a plain shape's ink fills a box or misses it; None where polygons must tell."""
    if type(node := leaf.node) is not Shape or leaf._cutting or not leaf.opacity:
        return None
    local = box.stretched(leaf._inverse).grown(node.stroke.reach if node.stroke else 0)
    turns = node.path._winding(local.center, (local.width / 2, local.height / 2))
    if turns is None:
        return None
    return bool(node.fill and (turns % 2 if node.fill_rule == "evenodd" else turns))


def projected(item: Item) -> Iterator[str]:
    larger = item._asked_again(scale=item.request.scale * SECOND_SCALE)
    for scaled in (item, larger):
        annotation, value = scaled.problem.annotation, scaled.record()["annotation_gt"]["value"]
        values = value if isinstance(annotation, SetOf) else [value]
        for part, place in zip(annotation.parts, values, strict=True):
            inked = np.concatenate([*map(_painted_alone, scaled.scene.select(part.role))])
            if miss := _miss(part.type, np.array(place), inked, frame=isinstance(part, FrameOf)):
                yield f"at {scaled.request.scale:g}×, the annotation is {miss:.1f} px off its node"


def _painted_alone(placement: Placement) -> np.ndarray:
    """Rows of x, y and coverage: the pixels that a node inks, placed and clipped as it is."""
    node: Node = placement.node
    while parent := placement.parent:
        assert isinstance(parent.node, Group)
        node, placement = parent.node.with_children(node), parent
    scene, alone = placement.scene, Scene(node, placement.scene.size, background=None)
    alone = Shot(alone, scene.camera) if isinstance(scene, Shot) else alone
    # A small picture of all the canvas says where to look, so that no box under test is trusted.
    if not len(glimpse := _inked(alone, 1 / _GLIMPSE, None)):
        return _inked(alone, 1, None)
    low = np.maximum((glimpse[:, :2].min(axis=0) - _AROUND) * _GLIMPSE, 0)
    high = np.minimum((glimpse[:, :2].max(axis=0) + 1 + _AROUND) * _GLIMPSE, alone.pixel_size())
    return np.asarray(_inked(alone, 1, Box(*low.tolist(), *high.tolist())) + np.append(low, 0))


def _inked(scene: Scene, scale: float, region: Box | None) -> np.ndarray:
    with scene._painted(scene._view(scale, region=region)) as frame:  # without copying it
        inked = np.flatnonzero(frame.pixels.view(np.uint32) != 0)
        y, x = np.divmod(inked, frame.size[0])
        return np.array([x, y, frame.pixels[y, x, 3] / 255]).T


def _miss(kind: str, value: np.ndarray, inked: np.ndarray, *, frame: bool) -> float:
    """By how much, or 0 when that is within what is allowed."""
    if not len(inked):
        return math.inf
    corners, covered = inked[:, :2], inked[:, 2:]
    low, high = corners.min(axis=0), corners.max(axis=0) + 1
    if kind == "bbox":
        before, after = value[:2] - (corners + 1 - covered), corners + covered - value[2:]
        if (spill := float(max(before.max(), after.max()))) > SPILL:
            return spill
        miss = 0.0 if frame else float(np.max([low - value[:2], value[2:] - high]))
    elif kind == "point" and math.dist(value, (low + high) / 2) <= PIXEL_SLACK:
        return 0.0
    else:
        pixels = shapely.multipoints(corners + 0.5)
        miss = max(shapely.distance(pixels, shapely.Point(end)) for end in value.reshape(-1, 2))
    return miss * (miss > PIXEL_SLACK)


def reread(item: Item, page: Scene | None = None) -> Iterator[str]:
    """The task's question, asked of what can be seen on the instance's page or on another."""
    if item.problem.reread is None:
        return
    page = page or item._page
    sight = Sight.of(page.without([*page.select("**/shadow[*]"), *page.select(f"**/{RULING}")]))
    try:
        answer = item.problem.reread(sight)
    except (Unreadable, ValueError) as error:  # a state may refuse what was seen
        yield str(error)
        return
    except (LookupError, ArithmeticError) as error:  # as when a part is missing, or a number is 0
        yield f"the picture is not what the reread expects: {error!r}"
        return
    if not is_right(item, answer):
        yield f"the picture gives {answer}, not {item.problem.answer.value}"


def read_back(item: Item) -> Iterator[str]:
    if (reader := item.problem.reader or item.task.reader) is None:
        return
    try:
        reading = reader(View(item.scene))
    except (Unreadable, ValueError) as error:
        yield f"the pixels cannot be read: {error}"
        return
    if not is_right(item, reading):
        answer, options = item.problem.answer.value, item.problem.options
        yield f"the pixels read {reading}, not {options[answer] if options else answer}"


def style_free(item: Item) -> Iterator[str]:
    for trial in range(1, _STYLE_TRIALS + 1):
        style_seed = (item.request.style_seed or 0) + trial
        other = Item(replace(item.request, style_seed=style_seed), item.task)
        for key in _differences(item, other, ("answer_gt", "options", "prompt", "problem_id")):
            yield f"style seed {style_seed} changes {key}"


def twins(item: Item) -> Iterator[str]:
    try:
        original, restyled, changed = item.twins()
    except ValueError as error:
        yield str(error)
        return
    for key in _differences(original, restyled, ("answer_gt", "options", "prompt", "group_id")):
        yield f"the style twin differs in {key}"
    if changed is None:
        return
    for key in _differences(original, changed, ("options", "prompt", "group_id")):
        yield f"the counterfactual twin differs in {key}"
    one, two = (member.trace()["render_spec"] for member in (original, changed))
    for key in (key for key in one if two.get(key, one[key]) != one[key]):
        yield f"the counterfactual twin differs in style, in {key}"
    if is_right(changed, original.problem.answer.value):
        yield "the original answer still scores on the counterfactual twin"
    if _pixels(original) == _pixels(changed):
        yield "the counterfactual twin has the same picture, and another answer"


def _pixels(item: Item) -> bytes:
    with item.scene._painted(item.scene._view(1)) as frame:
        return frame.rows.tobytes()


def solution(item: Item) -> Iterator[str]:
    if not item.problem.solution:
        return
    mode = "answer_and_annotation"
    annotated = item if item.request.mode == mode else item._asked_again(mode=mode)
    try:
        scores = score(annotated.solution()["reply"], annotated.record())
    except ValueError as error:
        yield f"a step refers to nothing that is drawn: {error}"
        return
    if scores["reward"] < 0.9999 or not scores["format"]:
        yield f"the worked solution scores {scores}"


def _wording(item: Item) -> dict[str, str]:
    """Its prompts, but for the picture's size that they may state."""
    rng = Rng(item.request.seed, item.task.id, "prompt")
    return prompts.compose(item.task, item.problem, rng, item.request.frame, (0, 0)).variants


def _differences(one: Item, two: Item, keys: tuple[str, ...]) -> list[str]:
    first, second = (item.record() | {"prompt": _wording(item)} for item in (one, two))
    return [key for key in keys if first[key] != second[key]]


CHECKS: dict[str, Callable[[Item], Iterator[str]]] = {
    "Unique": unique,
    "Visible": visible,
    "Projected": projected,
    "Reread": reread,
    "Read back": read_back,
    "Style-free": style_free,
    "Twins": twins,
    "Solution": solution,
}
