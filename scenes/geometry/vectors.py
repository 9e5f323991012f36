"""Lettered arrows on squared paper."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from scenegraph import Box, Node, Path, Point, Shape, Stroke
from scenes.geometry.exercise import captioned, distance_to, patched
from scenes.meaning.notes import Notes
from scenes.parts.arrows import HEADS, Arrow
from scenes.parts.graduations import rulings, stands_out
from scenes.parts.grid import grid_lines
from scenes.parts.labels import Labeller
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Pair = tuple[int, int]  # squares to the right, and up
LETTERS = "abcdefghkmnpqrstuvw"  # none that could pass for a digit or an axis
_CAPTION = "Each square is 1 unit wide."


class Vector(NamedTuple):
    tail: Pair
    tip: Pair

    @property
    def parts(self) -> Pair:
        return self.tip[0] - self.tail[0], self.tip[1] - self.tail[1]


@dataclass(frozen=True)
class Vectors:
    """Places are counted from the paper's bottom left."""

    size: Pair
    arrows: Mapping[str, Vector]

    @staticmethod
    def arrow(name: str = "*") -> str:
        return f"**/arrow[{name}]"

    def notes(self) -> Notes:
        return Notes(
            evidence=[
                Shown(tuple(map(self.arrow, self.arrows)), share=0.6),
                Legible("**/label[*]/words"),
            ],
            render_map={"arrow_bboxes_px": Each(BoxOf(self.arrow()))},
        )

    def draw(self, theme: Theme) -> Node:
        page, (columns, rows) = theme.palette, self.size
        side = max(44, min(60, 480 // rows))
        design = theme.pick("vectors.design", ("plain", "rooted", "inked"))
        color = page.ink if design == "inked" else page.accent
        style = Arrow(color, theme.line_width + 1.4, theme.pick("vectors.head", HEADS), size=16)
        lines = grid_lines(columns, rows, side, (0, -side * rows))
        ends = {
            name: [(side * x, -side * y) for x, y in arrow] for name, arrow in self.arrows.items()
        }
        labeller, parts = Labeller(margin=1), list[Node]()
        for name, (tail, tip) in ends.items():
            labeller.avoid_line((tail, tip))
            labeller.avoid(Box(*tip, *tip).grown(6))
            labeller.rivals(tail, tip)
            parts.append(style.straight(tail, tip).named(f"arrow[{name}]"))
            if design == "rooted":
                parts.append(Shape(Path.circle(4.5, tail), fill=color))
        for name, (tail, tip) in ends.items():
            behind = math.degrees(math.atan2(tail[1] - tip[1], tail[0] - tip[0]))
            label = labeller.place(patched(theme, name, 18), tail, 7, behind)
            parts.append(label.named(f"label[{name}]"))
        pen = Stroke(page.rule.mix(page.ink, 0.1), 1.3)
        return captioned(theme, _CAPTION, Shape(lines, stroke=pen).named("grid"), *parts)


def _are_apart(one: Vector, other: Vector) -> bool:
    """They may cross, but each tail has room for its letter and each head is clear."""
    return math.dist(one.tail, other.tail) > 1.5 and all(
        distance_to(a.tail, *b) > 0.95
        and distance_to(a.tip, *b) > 0.6
        and math.dist(a.tail, b.tip) > 1.2
        for a, b in ((one, other), (other, one))
    )


def scattered(rng: Rng, size: Pair, names: Sequence[str], parts: Sequence[Pair]) -> Vectors:
    """Arrows with some components, placed in turn, so that a change to the last moves no other."""
    while True:
        arrows: list[Vector] = []
        for dx, dy in parts:
            for _ in range(60):
                x = rng.integer(1 - min(0, dx), size[0] - 1 - max(0, dx))
                y = rng.integer(1 - min(0, dy), size[1] - 1 - max(0, dy))
                new = Vector((x, y), (x + dx, y + dy))
                if all(_are_apart(new, arrow) for arrow in arrows):
                    arrows.append(new)
                    break
            else:
                break
        else:
            return Vectors(size, dict(sorted(zip(names, arrows, strict=True))))


def read_vectors(sight: Sight) -> Vectors:
    """A letter names the arrow whose tail is nearest to it."""
    grid = sight.one("grid")
    xs, ys = rulings(grid.outlines, 0), rulings(grid.outlines, 1)
    side, ends = xs[1] - xs[0], []
    for arrow in sight.all("arrow"):
        if stands_out(arrow, grid, (xs[0] - 5, ys[0] - 5)):
            shaft, head = arrow.outlines
            tail = max(shaft, key=partial(math.dist, head[0]))
            ends.append((tail, max(head, key=partial(math.dist, tail))))

    def cell(point: Point) -> Pair:
        x, y = (point[0] - xs[0]) / side, (ys[-1] - point[1]) / side
        return whole(x, "a place across", 0.05), whole(y, "a place up", 0.05)

    arrows, labels = {}, sight.all("label/words")
    if len(labels) != len(ends) or sight.one("caption").text != _CAPTION:
        raise Unreadable("the arrows lack a letter each, or a unit")
    for label in labels:
        tail, tip = min(ends, key=lambda pair: math.dist(pair[0], label.center))
        arrows[label.text] = Vector(cell(tail), cell(tip))
    return Vectors((len(xs) - 1, len(ys) - 1), arrows)
