"""The check that what a reader needs can be seen. It uses geometry and colours, never pixels."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import chain, groupby, islice
from typing import Any, Literal, NamedTuple

import numpy as np
import shapely

from scenegraph import Box, Color, Placement, Point, Scene, Text
from scenegraph.geometry.camera import Points
from scenegraph.placing.address import nearest
from scenegraph.queries.contrast import colors_at, ratio

MIN_CAP_HEIGHT = 8.0  # px
MIN_LINE_WIDTH = 0.75  # px
MIN_MARK_SIZE = 8.0  # px, along a mark's longer side
MIN_DIFFERENCE = 1.5  # px between the right answer's picture and the nearest wrong one's
MIN_LEAD, MIN_LEAD_SHARE = 4.0, 0.03  # px, and share of its size, by which a winner must lead
MIN_TEXT_CONTRAST = 4.5  # WCAG ratios
MIN_MARK_CONTRAST = 3.0

Colors = Any  # an array with red, green and blue from 0 to 1, along the last axis


class Allowance(NamedTuple):
    """What a look does to a page. `tone` gives what pairs of colours become at their points.

    `behind` gives the colour at each point of what shows through the page, as through glass.
    """

    shrink: float = 1  # the least that a length is multiplied by
    blur: float = 0  # a standard deviation, in pixels of the picture
    tone: Callable[[Colors, Points], Colors] | None = None
    behind: Callable[[Points], Colors] | None = None


class Flaw(NamedTuple):
    """A fault that no change of scale can mend."""

    address: str
    problem: str
    tie: bool = False  # it leaves the answer in doubt, rather than out of sight

    def __str__(self) -> str:
        return f"{self.address} {self.problem}"


class Size(NamedTuple):
    """A length that must not fall below a minimum, in pixels at scale 1."""

    what: str
    pixels: float
    minimum: float
    smear: float = 0.3  # how much of it a blur takes away, in standard deviations

    def after(self, allowance: Allowance) -> "Size":
        left = self.pixels * allowance.shrink - self.smear * allowance.blur
        return self._replace(pixels=max(0.0, left))

    @property
    def least_scale(self) -> float:
        return self.minimum / self.pixels if self.pixels else math.inf

    def at(self, scale: float) -> str:
        return f"{self.what} is {self.pixels * scale:.2f} px, under the minimum of {self.minimum:g}"


class Spot(NamedTuple):
    """A point at which a leaf must stand out from what lies behind it."""

    leaf: Placement
    point: Point
    minimum: float
    crossing: bool = False  # it may pass over print, which is not its ground


Finding = Flaw | Size | Spot


@dataclass(frozen=True)
class Shown:
    """Every node that a role selects is inside the canvas, unclipped and uncovered.

    With `least`, that many are enough. With `share`, that much of a node's ink is enough.
    """

    role: str | tuple[str, ...]
    _: KW_ONLY
    least: int | None = None
    share: float = 1
    optional: bool = False  # the role may select nothing

    def findings(self, scene: Scene) -> Iterator[Finding]:
        selected = self._select(scene)
        if len(selected) < (not self.optional if self.least is None else self.least):
            hint = "" if selected else f"; {nearest(''.join(self.roles[:1]), scene)}"
            yield Flaw(str(self.role), f"selects {len(selected) or 'no'} node{hint}")
        hidden = [placement for placement in selected if not self._shows(placement)]
        if hidden and (self.least is None or len(selected) - len(hidden) < self.least):
            yield from (Flaw(each.address, "is covered, cut off or blank") for each in hidden)
        for placement in selected:
            if placement not in hidden:
                yield from self._inspect(placement)

    @property
    def roles(self) -> tuple[str, ...]:
        return (self.role,) if isinstance(self.role, str) else self.role

    def _shows(self, placement: Placement) -> bool:
        return placement.is_whole if self.share == 1 else placement._shows_over(self.share)

    def _select(self, scene: Scene) -> list[Placement]:
        return [placement for role in self.roles for placement in scene.select(role)]

    def _inspect(self, placement: Placement) -> Iterator[Finding]:
        return iter(())


@dataclass(frozen=True)
class Legible(Shown):
    """Shown, and each text or mark in it is large enough and in contrast with what lies behind.

    With `near`, only the nodes within half their own size of that role's nodes count.
    """

    near: str | None = None

    def _select(self, scene: Scene) -> list[Placement]:
        selected = super()._select(scene)
        if self.near is None:
            return selected
        zone = Box.union(placement.bbox for placement in scene.select(self.near))
        # Path boxes, since a clip that hides a node must not also excuse it.
        boxes = ((placement, placement.box("path")) for placement in selected)
        return [
            placement
            for placement, box in boxes
            if zone and box and zone.intersection(box.grown(max(box.width, box.height) / 2))
        ]

    def _inspect(self, placement: Placement) -> Iterator[Finding]:
        for leaf, node in placement.leaves():
            if (box := leaf.bbox) is None:
                continue
            shrink, name = leaf.affine.stretches[0], leaf.address
            x, y = box.center
            if isinstance(node, Text):
                yield Size(f"the text of {name}", node.cap_height * shrink, MIN_CAP_HEIGHT, 2)
                ink = node.reach or box
                (x, y), length = ink.center, ink.width
                for step in (-0.4, 0, 0.4) if length > 1.5 * ink.height else (0,):
                    yield Spot(leaf, leaf.affine((x + step * length, y)), MIN_TEXT_CONTRAST)
                continue
            yield Size(f"the length of {name}", max(box.width, box.height), MIN_MARK_SIZE, 1)
            if node.stroke and not node.fill:
                yield Size(f"the width of {name}", node.stroke.width * shrink, MIN_LINE_WIDTH, 0.6)
            middle = (x, y) if node.path._is_straight_line else _middle(leaf)
            yield Spot(leaf, middle or (x, y), MIN_MARK_CONTRAST)


class Pointing(Shown):
    """Shown, and in contrast with the face behind it at its anchor "probe"."""

    def _inspect(self, placement: Placement) -> Iterator[Finding]:
        x, y = placement.anchor("probe")
        spot = Box(x, y, x, y).grown(0.5)
        leaves = [leaf for leaf in placement.scene.leaves_near(spot) if leaf in placement]
        inked = (leaf for leaf in leaves[::-1] if leaf._rough_ink.intersects(shapely.box(*spot)))
        leaf = leaves[0] if len(leaves) == 1 else next(inked, None)
        if leaf is None:
            yield Flaw(placement.address, "has no ink at its probe")
        else:
            yield Spot(leaf, (x, y), MIN_MARK_CONTRAST, crossing=True)


def _middle(leaf: Placement) -> Point | None:
    """A typical point of a mark. Its witness would not do: a needle's lies over its hub."""
    shape = leaf._rough_ink
    if isinstance(shape, shapely.MultiPolygon) and not shape.contains(shape.centroid):
        shape = max(shape.geoms, key=lambda part: part.area)  # as of a die's pips
    centre = shape.centroid
    return (centre.x, centre.y) if shape.contains(centre) else leaf.witness


@dataclass(frozen=True)
class Difference:
    """What decides the answer is `share` of the distance between two nodes' origins."""

    what: str
    between: tuple[str, str]
    share: float = 1.0

    def findings(self, scene: Scene) -> Iterator[Finding]:
        one, two = (scene[role].affine((0, 0)) for role in self.between)
        yield Size(self.what, math.dist(one, two) * self.share, MIN_DIFFERENCE)


@dataclass(frozen=True)
class Detail:
    """The finest thing that must be made out in a node, such as a cell, is `size` in its units."""

    role: str
    size: float = 16

    def findings(self, scene: Scene) -> Iterator[Finding]:
        if not (selected := scene.select(self.role)):
            yield Flaw(self.role, "selects no node")
        for placement in selected:
            pixels = self.size * placement.affine.stretches[0]
            yield Size(f"the detail of {placement.address}", pixels, MIN_MARK_SIZE, 1)


@dataclass(frozen=True)
class Lead:
    """A comparison's winner leads every rival by a margin that can be seen.

    `by` is "width" or "height". `among` may include the winner.
    """

    role: str
    among: str
    by: Literal["width", "height"]
    smallest: bool = False

    def findings(self, scene: Scene) -> Iterator[Finding]:
        def size(placement: Placement) -> float:
            return float(getattr(placement.bbox, self.by)) if placement.bbox else 0.0

        winner = scene[self.role]
        for rival in scene.select(self.among):
            lead = (size(winner) - size(rival)) * (-1 if self.smallest else 1)
            needed = max(MIN_LEAD, MIN_LEAD_SHARE * max(size(winner), size(rival)))
            if rival != winner and lead < needed:
                problem = (
                    f"leads {rival.address} by {lead:.1f} px, under the minimum of {needed:.1f}"
                )
                yield Flaw(winner.address, problem, tie=True)
            elif rival != winner:
                yield Size(f"the lead of {winner.address}", lead, MIN_LEAD)


Evidence = Shown | Difference | Detail | Lead


class Verdict(NamedTuple):
    """The flaws found, and the size that is first to become too small as the scale falls."""

    flaws: list[Flaw]
    tightest: Size | None

    @property
    def least_scale(self) -> float:
        """The smallest legible scale, rounded up to two decimals."""
        return math.ceil(self.tightest.least_scale * 100 - 1e-6) / 100 if self.tightest else 0.0

    def faults(self, scale: float = 1) -> list[str]:
        size = self.tightest
        small = [size.at(scale)] if size and scale < size.least_scale - 1e-8 else []
        return [*map(str, self.flaws), *small]


_AS_DRAWN = Allowance()


class Findings:
    """What some pages' evidence asks of their look. Add a page, then ask for the verdict."""

    def __init__(self) -> None:
        self._flaws: list[Flaw] = []
        self._sizes: list[Size] = []
        self._spots: list[Spot] = []
        self._colors: list[tuple[Color, Color]] = []  # of each spot's ink and ground
        self._seen_against: dict[object, Colors] = {}

    def add(self, evidence: Iterable[Evidence], scene: Scene) -> "Findings":
        spots: list[Spot] = []
        kept: dict[type, list[Any]] = {Flaw: self._flaws, Size: self._sizes, Spot: spots}
        for item in evidence:
            for finding in item.findings(scene):
                kept[type(finding)].append(finding)
        crossing = {i for i, spot in enumerate(spots) if spot.crossing}
        self._colors += colors_at([spot[:2] for spot in spots], crossing)
        self._spots += spots
        return self

    def least_shrink(self, blur: float) -> float:
        """The least factor at which every size still passes under a blur."""
        factors = ((s.minimum + s.smear * blur) / max(s.pixels, 1e-9) for s in self._sizes)
        return max(factors, default=0.0)

    def in_contrast(self, allowance: Allowance) -> bool:
        return not self._faint(allowance)

    def verdict(self, allowance: Allowance = _AS_DRAWN) -> Verdict:
        shrink, blur, *_ = allowance
        tightest = min(
            self._sizes,
            key=lambda s: (s.pixels * shrink - s.smear * blur) / s.minimum,
            default=None,
        )
        return Verdict(self._flaws + self._faint(allowance), tightest and tightest.after(allowance))

    def _faint(self, allowance: Allowance) -> list[Flaw]:
        faint = {
            spot.leaf.address: f"has a contrast of {found:.2f}, "
            f"under the minimum of {spot.minimum:g}"
            for spot, found in zip(self._spots, self._ratios(allowance), strict=True)
            if found < spot.minimum
        }
        return [Flaw(*pair) for pair in faint.items()]

    def _ratios(self, allowance: Allowance) -> list[float]:
        if not (self._spots and (allowance.tone or allowance.behind)):
            return [ratio(*pair) for pair in self._colors]
        colors, points = self._arrays
        if behind := allowance.behind:
            if behind not in self._seen_against:
                self._seen_against[behind] = _against(self._spots, behind(points))
            colors = self._seen_against[behind]
        colors = allowance.tone(colors, points) if allowance.tone else colors
        linear = np.where(colors <= 0.04045, colors / 12.92, ((colors + 0.055) / 1.055) ** 2.4)
        light = linear @ (0.2126, 0.7152, 0.0722) + 0.05
        ratios: list[float] = (light.max(axis=1) / light.min(axis=1)).tolist()
        return ratios

    @property
    def _arrays(self) -> tuple[Colors, Points]:
        channels = np.fromiter(chain.from_iterable(chain.from_iterable(self._colors)), float)
        return channels.reshape(-1, 2, 4)[..., :3], np.array([spot.point for spot in self._spots])


def _against(spots: list[Spot], backdrop: Colors) -> Colors:
    """Each spot's two colours, with its own colour of the backdrop in place of the page's."""
    pairs = []
    papers = (Color(*rgb) for rgb in backdrop.tolist())
    for _, run in groupby(spots, lambda spot: id(spot.leaf.scene)):
        page = [*run]
        crossing = {i for i, spot in enumerate(page) if spot.crossing}
        pairs += colors_at([spot[:2] for spot in page], crossing, [*islice(papers, len(page))])
    return np.array(pairs)[..., :3]


def check(evidence: Iterable[Evidence], scene: Scene) -> Verdict:
    return Findings().add(evidence, scene).verdict()
