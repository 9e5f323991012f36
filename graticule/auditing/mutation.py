"""Shows that the audit has teeth: spoils what an answer depends on, and sees whether it notices."""

import math
import re
import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from graticule.auditing import instance
from graticule.authoring import Problem, Task
from graticule.instance.generating import generate
from graticule.instance.item import Item
from scenegraph import Affine, Group, Leaf, Node, Path, Placement, Point, Scene, Shape, Span, Text
from scenegraph.queries.contrast import colors_at
from scenes import Rng
from scenes.reading import evidence

Change = tuple[str, dict[Placement, Node]]  # what is done, and the nodes that replace others
_ALPHABETS = (string.digits, string.ascii_uppercase, string.ascii_lowercase)
_FAINTEST = 16  # levels by which some pixel must change
_TURN = 25  # degrees by which a pointer is turned
_SHIFT = 30  # px by which a mark is moved along its scale


class Mutant(NamedTuple):
    """One spoilt picture. `caught_by` is the first check to fail, or None for a survivor."""

    item: Item
    kind: str
    change: str
    scene: Scene
    caught_by: str | None


def mutants(task: Task, count: int, seed: int = 0) -> Iterator[Mutant]:
    """One mutant of each kind that applies, on each of `count` instances, by levels in turn."""
    first = Rng(seed, task.id, "mutation").below(100)
    for index in range(count):
        rng = Rng(seed, task.id, "mutation", index)
        level = (first + index) % len(task.levels) + 1 if task.levels else None
        item = generate(task, rng.below(10**9), level=level)
        for fault in instance.reread(item):
            raise ValueError(f"{item.command()} fails before it is spoilt: {fault}")
        page = item._page
        sound = page.image()
        for kind, changes in _KINDS.items():
            spoilt = (
                (words, page.replacing(nodes))
                for words, nodes in changes(item.problem, page, rng.fork(kind))
            )
            seen = (pair for pair in spoilt if _differs(sound, pair[1].image()))
            if mutant := next(seen, None):
                yield Mutant(item, kind, *mutant, _caught_by(item, mutant[1]))


def _differs(one: Image.Image, other: Image.Image) -> bool:
    """A change that nobody could see spoils nothing."""
    return bool(np.asarray(ImageChops.difference(one, other)).max() > _FAINTEST)


def _caught_by(item: Item, page: Scene) -> str | None:
    if any(instance.reread(item, page)):
        return "Reread"
    try:
        unseen = evidence.check(item.problem.all_evidence, page).faults()
    except ValueError:  # a role selects nothing
        return "Visible"
    return "Visible" if unseen else None


def _witnesses(problem: Problem) -> list[str]:
    """The roles that the annotation marks, and that the solution speaks of."""
    marked = (part.role for part in problem.annotation.parts)
    return [*marked, *(role for step in problem.solution for role in step.roles)]


def _needed(problem: Problem, page: Scene, rng: Rng) -> list[Placement]:
    """The witnesses and the evidence, in random order."""
    shown = (need.roles for need in problem.all_evidence if isinstance(need, evidence.Shown))
    roles = chain.from_iterable(shown)
    return _selected([*_witnesses(problem), *roles], page, rng)


def _selected(roles: Sequence[str], page: Scene, rng: Rng) -> list[Placement]:
    """Each role is as likely as the next to come first, however many nodes it has."""
    groups = (rng.shuffled(page.select(role)) for role in rng.shuffled(dict.fromkeys(roles)))
    return [node for node in dict.fromkeys(chain.from_iterable(groups)) if node.shown > 0.5]


def _writing(nodes: Sequence[Placement], rng: Rng) -> Iterator[tuple[Placement, Text]]:
    for node in nodes:
        for leaf, text in rng.shuffled(node.leaves()):
            if isinstance(text, Text) and leaf.is_whole:
                yield leaf, text


def _dropped(problem: Problem, page: Scene, rng: Rng) -> Iterator[Change]:
    """A whole node; or one text of it, or one contour such as a pip."""
    for placed in _needed(problem, page, rng):
        node, texts = placed.node, [*_writing([placed], rng)]
        if isinstance(node, Shape) and len(contours := node.path.contours) > 1:
            lost = rng.below(len(contours))
            less = node._with(path=Path(contours[:lost] + contours[lost + 1 :]))
            yield f"a part of {placed.address}", {placed: less}
        elif texts and rng.below(2):
            yield f"the text {texts[0][1].text!r} of {placed.address}", {texts[0][0]: Group()}
        else:
            yield placed.address, {placed: Group()}


def _misprinted(problem: Problem, page: Scene, rng: Rng) -> Iterator[Change]:
    for leaf, text in _writing(_needed(problem, page, rng), rng):
        for char in rng.shuffled(text.text):
            for alphabet in (alphabet for alphabet in _ALPHABETS if char in alphabet):
                other = rng.choice(alphabet.replace(char, ""))
                parts = _substituted(text._setting.parts, char, other)
                wrong = text._with(_setting=replace(text._setting, parts=parts))
                wrong._set_paint(text.fill, text.stroke)
                yield f"{text.text!r} as {wrong.text!r} in {leaf.address}", {leaf: wrong}


def _substituted(parts: Sequence[str | Span], old: str, new: str) -> tuple[str | Span, ...]:
    return tuple(
        part.replace(old, new, 1)
        if isinstance(part, str)
        else Span(part.kind, _substituted(part.parts, old, new))
        for part in parts
    )


def _moved(problem: Problem, page: Scene, rng: Rng) -> Iterator[Change]:
    """A pointer is turned or slid. Anything else changes places with an unlike one of its kind."""
    witnesses, way = _selected(_witnesses(problem), page, rng), rng.choice((-1, 1))
    for placed in _needed(problem, page, rng):
        if "pivot" in placed.anchors:
            turned = placed.node.rotate(way * _TURN, placed.node.anchor("pivot"))
            yield f"{placed.address}, turned", {placed: turned}
        elif "spot" in placed.anchors:
            (x0, y0), (x, y) = placed.to_scene((0, 0)), placed.to_scene((1, 0))
            length = way * _SHIFT / math.hypot(x - x0, y - y0)
            slid = _shifted(placed, (0, 0), (length * (x - x0), length * (y - y0)))
            yield f"{placed.address}, slid", {placed: slid}
        elif _kind(placed) == "card":  # which would take its label along
            cards = [card for card in page.select("**/options/card[*]") if card != placed]
            pair = (page[f"{card.address}/content"] for card in (placed, rng.choice(cards)))
            yield _swapped(*pair)
        elif placed in witnesses or _words(placed):
            for other in rng.shuffled(_unlike(placed, page)):
                yield _swapped(placed, other)


def _swapped(one: Placement, other: Placement) -> Change:
    assert one.bbox and other.bbox
    here, there = one.bbox.center, other.bbox.center
    nodes = {one: _shifted(one, here, there), other: _shifted(other, there, here)}
    return f"{one.address}, swapped with {other.address}", nodes


def _shifted(placed: Placement, start: Point, end: Point) -> Node:
    assert placed.parent
    (x0, y0), (x1, y1) = placed.parent.to_local(start), placed.parent.to_local(end)
    return placed.node.transform(Affine(e=x1 - x0, f=y1 - y0))


def _kind(placed: Placement) -> str:
    return (placed.node.name or "").partition("[")[0]


def _words(placed: Placement) -> list[str]:
    return [text.text for _, text in placed.leaves() if isinstance(text, Text)]


def _unlike(placed: Placement, page: Scene) -> list[Placement]:
    """The others of its kind that say something else, or that have other shapes."""

    def look(node: Placement) -> object:
        paths = (leaf.path for _, leaf in node.leaves())
        return _words(node) or [len(path.contours) for path in paths]

    family = page.select(re.sub(r"\[[^/]*\](?=[^[]*$)", "[*]", placed.address))
    return [other for other in family if other.shown > 0.5 and look(other) != look(placed)]


def _recoloured(problem: Problem, page: Scene, rng: Rng) -> Iterator[Change]:
    """Where colour is meaning, it takes another's. Anything else takes that of its ground."""
    colored = _selected(problem.colored, page, rng)
    for placed in colored:
        for other in colored:
            fill, present = (next(node.leaves())[1].fill for node in (other, placed))
            if fill and fill != present:
                yield f"{placed.address}, like {other.address}", _painted(placed, fill)
    for placed in _needed(problem, page, rng):
        first, _ = next(placed.leaves())
        if point := first.witness or placed.witness:
            ground = colors_at([(first, point)])[0][1]
            yield f"{placed.address}, like its ground", _painted(placed, ground)


def _painted(placed: Placement, paint: object) -> dict[Placement, Node]:
    def repainted(leaf: Leaf) -> Node:
        pen = leaf.stroke and replace(leaf.stroke, paint=paint)  # type: ignore[arg-type]
        return leaf._with(fill=leaf.fill and paint, stroke=pen)

    return {leaf: repainted(node) for leaf, node in placed.leaves()}


_KINDS: dict[str, Callable[[Problem, Scene, Rng], Iterator[Change]]] = {
    "drop": _dropped,
    "move": _moved,
    "recolour": _recoloured,
    "misprint": _misprinted,
}
