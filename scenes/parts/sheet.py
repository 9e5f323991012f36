"""Putting a figure and its option cards on a page."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Scene, Shape, Stroke
from scenes.parts.cards import Deck, OptionCards, Size
from scenes.style.theme import Figure, Theme

RULING = "page_ruling"  # the address of the faint lines on the paper
PITCH = 28  # px; the page's ruling, and what a roomy page's sides are a multiple of
_LEAST_FILL = 0.86  # of the sheet's area, by the figure and the panel
_LONGEST_SHAPE = 2.2  # the sheet's long side over its short one
_TIGHT = 1.06  # a compact sheet's area, over the least that it could have


class _Arrangement(NamedTuple):
    beside: bool
    columns: int
    card: Size
    fill: float
    area: float


@dataclass(frozen=True)
class Sheet:
    """A figure with a panel of cards on one side. The side and the grid vary with the theme."""

    figure: Figure
    options: OptionCards

    def draw(self, theme: Theme) -> Node:
        subject = self.figure.draw(theme)
        box, deck = subject.layout_box or Box(0, 0, 1, 1), self.options.measure(theme)
        gap = round(theme.uniform("sheet.gap", *((10, 14) if theme.compact else (26, 48))))
        slide = theme.uniform("sheet.slide", 0, 1)
        fitting = _arrangements(box, deck, gap, theme.uniform("sheet.stretch", 0.84, 1))
        sides = {"left": True, "right": True, "top": False, "bottom": False}
        possible = {arrangement.beside for arrangement in fitting}
        side = theme.pick("sheet.side", [side for side in sides if sides[side] in possible])
        cards = {a.columns: a.card for a in fitting if a.beside == sides[side]}
        columns = theme.pick("sheet.columns", list(cards))
        width, height = deck.extent(columns, cards[columns])
        across = (box.width - width) * (0.3 + 0.4 * slide if width < box.width else 0.5)
        x, y = {
            "left": (-gap - width, (box.height - height) * slide),
            "right": (box.width + gap, (box.height - height) * slide),
            "top": (across, -gap - height),
            "bottom": (across, box.height + gap),
        }[side]
        panel = deck.spread(columns, cards[columns]).translate(round(x), round(y))
        return Group(subject.translate(-round(box.x0), -round(box.y0)), panel)


def _arrangements(box: Box, deck: Deck, gap: float, stretch: float) -> list[_Arrangement]:
    """The full grids of cards that leave little dead space, or else the best one."""
    count, found = len(deck.contents), []
    for columns in (n for n in range(1, count + 1) if count % n == 0):
        for beside in (False, True):
            # Cards grow along the figure's side, up to a point, to match its length.
            along, cells = (1, count // columns) if beside else (0, columns)
            figure, least = (box.width, box.height), deck.least
            share = (figure[along] * stretch + deck.gap) / cells - deck.gap
            grown = math.ceil(
                min(max(share, least[along]), least[along] * (1.9 if beside else 1.7))
            )
            card = (math.ceil(least[0]), grown) if beside else (grown, math.ceil(least[1]))
            panel = deck.extent(columns, card)
            length, depth = max(figure[along], panel[along]), figure[1 - along] + panel[1 - along]
            fill = (figure[0] * figure[1] + panel[0] * panel[1]) / (length * depth)
            area = length * (depth + gap)
            if max(length / (depth + gap), (depth + gap) / length) > _LONGEST_SHAPE:
                fill, area = fill / 2, area * 2
            found.append(_Arrangement(beside, columns, card, fill, area))
    if deck.theme.compact:
        most = _TIGHT * min(arrangement.area for arrangement in found)
        return [arrangement for arrangement in found if arrangement.area <= most]
    least_fill = min(_LEAST_FILL, max(arrangement.fill for arrangement in found))
    return [arrangement for arrangement in found if arrangement.fill >= least_fill]


@dataclass(frozen=True)
class Padded:
    """A figure in the middle of a room that would hold any of its `peers` too."""

    figure: Figure
    peers: tuple[Figure, ...]

    def draw(self, theme: Theme) -> Node:
        drawing = self.figure.draw(theme)
        drawn = (drawing, *(peer.draw(theme) for peer in self.peers if peer is not self.figure))
        room, *_ = boxes = [node.layout_box or Box(0, 0, 0, 0) for node in drawn]
        half = max(box.width for box in boxes) / 2, max(box.height for box in boxes) / 2
        centred = drawing.translate(-round(room.center[0]), -round(room.center[1]))
        return Group(centred, frame=Box(0, 0, 0, 0).grown(*half))


def page(figure: Figure, theme: Theme) -> Scene:
    """A figure on the theme's paper, with margins."""
    return Scene(*laid_out(figure, theme), theme.palette.paper)


def laid_out(figure: Figure, theme: Theme) -> tuple[Node, tuple[int, int]]:
    """What is on a figure's page, and the page's size."""
    drawing = figure.draw(theme)
    box, step = drawing.layout_box or Box(0, 0, 0, 0), 1 if theme.compact else PITCH
    margin = theme.uniform("page.margin", *((7, 11) if theme.compact else (22, 38)))
    width, height = (step * math.ceil((s + 2 * margin) / step) for s in (box.width, box.height))
    x = margin + (width - 2 * margin - box.width) * theme.uniform("page.shift_x", 0.2, 0.8)
    y = margin + (height - 2 * margin - box.height) * theme.uniform("page.shift_y", 0.2, 0.8)
    colors = theme.palette
    # Ruled lines behind an instrument could pass for its graduations.
    kinds = ("none",) if hasattr(figure, "mount") else ("none", "none", "lines", "squares")
    ruling = _ruling(theme.pick("page.ruling", kinds), width, height)
    root = Group(
        Shape(ruling, stroke=Stroke(colors.paper.mix(colors.rule, 0.2), 1)).named(RULING),
        drawing.translate(round(x - box.x0), round(y - box.y0)),
    )
    return root, (width, height)


@lru_cache(maxsize=64)
def _ruling(kind: str, width: int, height: int) -> Path:
    ys = () if kind == "none" else range(PITCH // 2, height, PITCH)
    xs = range(PITCH // 2, width, PITCH) if kind == "squares" else ()
    lines = [Path.line((0, y + 0.5), (width, y + 0.5)) for y in ys]
    lines += [Path.line((x + 0.5, 0), (x + 0.5, height)) for x in xs]
    return Path.joined(lines)
