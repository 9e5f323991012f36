"""Nodes, links and their labels: how they are drawn, and how they are read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Legible
from scenes.reading.projection import AnchorOf, Each, SetOf
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

NODES = "**/node[*]"
_PAGE = 1340, 990  # px
_HEAD = 14  # px, an arrowhead's length
_TOUCH = 12  # px by which a link may stop short of its node, under its arrowhead
_LABEL_REACH = 20  # px from a link to the middle of its label


def node_role(key: object) -> str:
    return f"**/node[{key}]"


def tag_role(key: object) -> str:
    """The label of a link."""
    return f"**/tag[{key}]"


def middle_of(role: str) -> AnchorOf:
    return AnchorOf(role, "middle")


def marked(keys: Iterable[object]) -> SetOf:
    """An annotation of the middles of some nodes."""
    return SetOf(middle_of, map(node_role, keys))


def notes(noun: str, facts: Mapping[str, Any], *labelled: str, **prompt_keys: str) -> Notes:
    """Its evidence is the labels of nodes, links and any other roles. A node is called a `noun`.

    Links are clear by construction and the reread follows them; measuring how much of them shows
    would cost more than all the rest of an instance.
    """
    return Notes(
        evidence=[Legible(tuple(f"{role}/label" for role in (NODES, tag_role("*"), *labelled)))],
        facts=facts,
        prompt_keys={layer: key for layer, key in prompt_keys.items() if key},
        render_map={f"{noun}_points_px": Each(middle_of(NODES))},
    )


def xy(point: complex) -> Point:
    return point.real, point.imag


def panel(theme: Theme, size: tuple[float, float], *contents: Node) -> Node:
    """A plain ground, since ruled paper could pass for links. Its size tells no answer."""
    ground = Shape(Path.rect(0, 0, *size, 10), fill=theme.palette.surface)
    return Group(ground, *contents, frame=Box(0, 0, *size)).named("diagram")


def zoom_for(size: tuple[float, float]) -> float:
    """What reduces a drawing, if need be, to the largest page that viewers show in full."""
    return min(1, _PAGE[0] / size[0], _PAGE[1] / size[1])


def fitted(theme: Theme, size: tuple[float, float], *contents: Node) -> Node:
    return Group(panel(theme, size, *contents).scale(zoom_for(size)))


def node(theme: Theme, outline: Path, label: str, finish: str, height: float = 16) -> Group:
    """A shape about the origin with its label inside. `finish` is "open", "tinted" or "solid"."""
    page, solid = theme.palette, finish == "solid"
    fill = {"open": page.surface, "tinted": page.tint, "solid": page.accent}[finish]
    pen = Stroke(page.accent if finish == "tinted" else page.ink, theme.line_width, join="round")
    parts: list[Node] = [Shape(outline, fill=fill, stroke=pen)]
    if label:
        text = theme.text(label, height, bold=solid, fill=page.surface if solid else page.ink)
        parts.append(text.named("label"))
    return Group(*parts).anchored(middle=(0, 0))


def links(theme: Theme, paths: Iterable[Path], weight: float = 1) -> Node:
    pen = Stroke(theme.palette.ink, weight * max(1.8, theme.line_width))
    return Shape(Path.joined(paths), stroke=pen).named("links")


def arrows(theme: Theme, courses: Iterable[Sequence[complex]]) -> Node:
    """Each course is the two ends of a straight arrow, or the four points of a Bézier curve."""
    shafts, heads = [], []
    for *before, tip in courses:
        back = _HEAD * (before[-1] - tip) / abs(before[-1] - tip)
        points = [*map(xy, before), xy(tip + 0.6 * back)]
        shafts.append(Path.line(*points) if len(points) == 2 else Path.bezier(*points))
        heads.append(Path.polygon(xy(tip + back * corner) for corner in (0, 1 + 0.38j, 1 - 0.38j)))
    points_of_arrows = Shape(Path.joined(heads), fill=theme.palette.ink).named("heads")
    return Group(links(theme, shafts), points_of_arrows)


def tag(theme: Theme, label: str, *, framed: bool = False, height: float = 14) -> Group:
    """A label about the origin, on a plate that interrupts the link beneath."""
    page, half = theme.palette, 6 + 6.5 * len(label)
    plate = Shape(
        Path.rect(-half, -13, 2 * half, 26, 9),
        fill=page.tint if framed else page.surface,
        stroke=Stroke(page.rule, 1) if framed else None,
    )
    return Group(plate, theme.text(label, height).named("label"))


class SeenLink(NamedTuple):
    tail: Sight | None  # None where it comes from no node
    tip: Sight
    directed: bool
    label: str


def read_links(sight: Sight) -> list[SeenLink]:
    """Each painted line, with the nodes at its ends, its arrowhead and the label that it bears."""
    nodes = sight.all("node")
    rims = np.array([shapely.Polygon(only(n.marks[:1], f"rim of {n}").outlines[0]) for n in nodes])
    lines = np.array([*map(shapely.LineString, sight.one("links").outlines)])

    def owner(point: Sequence[float], reach: float) -> int:
        distances = shapely.distance(lines, shapely.Point(point))
        nearest, second = np.sort(distances)[:2]
        if nearest > reach or second < 1.4 * nearest:
            raise Unreadable(f"the mark at {point} does not plainly belong to one link")
        return int(distances.argmin())

    def node_at(point: Sequence[float]) -> Sight | None:
        distances = shapely.distance(rims, shapely.Point(point))
        return nodes[distances.argmin()] if distances.min() < _TOUCH else None

    heads = (shapely.Polygon(head) for part in sight.all("heads") for head in part.outlines)
    pointed = {owner(head.centroid.coords[0], 3): head for head in heads}
    labels = {owner(tag.center, _LABEL_REACH): tag.text for tag in sight.all("tag")}
    found = []
    for index, line in enumerate(lines):
        ends = [line.coords[0], line.coords[-1]]
        if head := pointed.get(index):
            ends.sort(key=lambda end: -head.distance(shapely.Point(end)))
        if (tip := node_at(ends[1])) is None:
            raise Unreadable(f"a link ends at {ends[1]}, where there is no node")
        found.append(SeenLink(node_at(ends[0]), tip, index in pointed, labels.get(index, "")))
    return found
