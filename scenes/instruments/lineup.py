"""Instruments on a page with other things: several side by side, or one beside option cards."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase

from scenegraph import Box, Group, Node, Path, Shape, Stroke, grid
from scenes.instruments.figure import Instrument
from scenes.parts.backing import rectangle
from scenes.parts.cards import OptionCards, Size
from scenes.style.theme import Theme

_AREA = 1_000_000  # px² for all the instruments, unless they would then be too small to read
_HEAD, _PAD = 44, 10  # px, above an instrument for its label and round its other sides
_PACKED_ZOOM, _PACKED_HEAD = 0.8, 33  # in a compact layout
# The least zoom at which the smallest marks can be read, where the builder does not tell.
_ZOOMS = {
    **dict.fromkeys(("clock", "water_meter", "electricity_meter", "dial_caliper"), 0.7),
    **dict.fromkeys(("clinical_thermometer", "micrometer"), 0.64),
    **dict.fromkeys(("protractor", "spring_balance", "burette", "compass"), 0.6),
}


def _least_zoom(instrument: Instrument) -> float:
    return instrument.built.least_zoom or _ZOOMS.get(instrument.instrument_type, 0.56)


@dataclass(frozen=True)
class Lineup:
    """Two to six instruments on cards of one size, labelled from A. Each is shrunk to fit.

    In a compact layout they all shrink alike, and each row and column is only as large as it needs.
    """

    instruments: tuple[Instrument, ...]

    def __post_init__(self) -> None:
        if not 2 <= len(self.instruments) <= 6:
            raise ValueError(f"a lineup has two to six instruments, not {len(self.instruments)}")

    @property
    def labelled(self) -> Mapping[str, Instrument]:
        return dict(zip(ascii_uppercase, self.instruments, strict=False))

    @staticmethod
    def instrument(label: str) -> str:
        """The role of an instrument's drawing. That of its card is `OptionCards.card`."""
        return f"{OptionCards.card(label)}/content/instrument"

    @staticmethod
    def part(label: str, name: str) -> str:
        """The role of a part of an instrument."""
        return f"{Lineup.instrument(label)}/**/{name}"

    def draw(self, theme: Theme) -> Node:
        nodes = [instrument.draw(theme) for instrument in self.instruments]
        boxes = [node.layout_box or Box(0, 0, 1, 1) for node in nodes]
        if theme.compact:
            return self._packed(theme, nodes, boxes)
        width, height = max(box.width for box in boxes), max(box.height for box in boxes)
        shrink = math.sqrt(_AREA / (len(nodes) * width * height))
        zooms = [
            min(
                1,
                max(_least_zoom(instrument), shrink * min(width / box.width, height / box.height)),
            )
            for instrument, box in zip(self.instruments, boxes, strict=True)
        ]
        sizes = [(box.width * z, box.height * z) for box, z in zip(boxes, zooms, strict=True)]
        width, height = (math.ceil(max(sides)) + 2 * _PAD for sides in zip(*sizes, strict=True))
        count, gap = len(nodes), round(theme.uniform("lineup.gap", 8, 14))
        card = _Card(width, height + _HEAD - _PAD, theme)
        columns = min(
            (n for n in range(1, count + 1) if count % n == 0),
            key=lambda n: abs(math.log(n * n * card.width / (count * card.height * 1.3))),
        )
        cards, outline = [], Box(0, 0, card.width, card.height).grown(theme.line_width / 2)
        for i, label in enumerate(self.labelled):
            (x, y), (row, column) = boxes[i].center, divmod(i, columns)
            placed = nodes[i].translate(-x, -y).scale(zooms[i])
            placed = placed.translate(width / 2, _HEAD - _PAD + height / 2)
            cards.append(
                Group(card.draw(label), Group(placed).named("content"), frame=outline)
                .translate(column * (card.width + gap), row * (card.height + gap))
                .named(f"card[{label}]")
            )
        right, bottom = columns * (card.width + gap), count // columns * (card.height + gap)
        return Group(*cards, frame=Box(0, 0, right - gap, bottom - gap)).named("options")

    def _packed(self, theme: Theme, nodes: list[Node], boxes: list[Box]) -> Node:
        zoom, pad, head = _PACKED_ZOOM, 4, _PACKED_HEAD
        sizes = [(box.width * zoom + 2 * pad, box.height * zoom + head + pad) for box in boxes]
        count = len(nodes)
        widths, heights = min(
            (_tracks(sizes, n) for n in range(1, count + 1) if count % n == 0), key=_cost
        )
        cards = []
        for i, label in enumerate(self.labelled):
            (x, y), (row, column) = boxes[i].center, divmod(i, len(widths))
            card = _Card(widths[column], heights[row], theme)
            placed = nodes[i].translate(-x, -y).scale(zoom)
            placed = placed.translate(card.width / 2, (card.height + head - pad) / 2)
            outline = Box(0, 0, card.width, card.height).grown(theme.line_width / 2)
            content = Group(placed).named("content")
            cards.append(Group(card.plain(label), content, frame=outline).named(f"card[{label}]"))
        return grid(cards, len(widths), 4).named("options")


def _tracks(sizes: list[Size], columns: int) -> tuple[list[int], list[int]]:
    """The widths of a grid's columns and the heights of its rows."""
    rows = (sizes[i : i + columns] for i in range(0, len(sizes), columns))
    return (
        [math.ceil(max(width for width, _ in sizes[i::columns])) for i in range(columns)],
        [math.ceil(max(height for _, height in row)) for row in rows],
    )


def _cost(tracks: tuple[list[int], list[int]]) -> float:
    """A grid's area, raised somewhat the further its shape is from a screen's."""
    width, height = map(sum, tracks)
    return width * height * (1 + 0.1 * math.log(width / height / 1.3) ** 2)


@dataclass(frozen=True)
class LineupCards(OptionCards):
    """A lineup whose instruments are the options of a choice."""

    lineup: Lineup

    @classmethod
    def of(cls, lineup: Lineup) -> "LineupCards":
        return cls({**lineup.labelled}, lineup)

    @property
    def labelled(self) -> Mapping[str, Instrument]:
        return self.lineup.labelled

    def draw(self, theme: Theme) -> Node:
        return self.lineup.draw(theme)


@dataclass(frozen=True)
class _Card:
    width: int
    height: int
    theme: Theme

    def plain(self, label: str) -> Node:
        """With a large, bare letter in its corner."""
        theme, page = self.theme, self.theme.palette
        outline = Path.rect(0, 0, self.width, self.height, theme.pick("cards.corner", (0, 5, 12)))
        return Group(
            Shape(outline, fill=page.surface, stroke=Stroke(page.rule, theme.line_width)),
            theme.text(label, 23, bold=True).translate(24, 20).named("label"),
        )

    def draw(self, label: str) -> Node:
        theme, page, middle = self.theme, self.theme.palette, self.width / 2
        style = theme.pick("lineup.style", ("badge", "plate", "heading"))
        corner = theme.pick("cards.corner", (0, 5, 12))
        outline, rule = Path.rect(0, 0, self.width, self.height, corner), Stroke(page.rule, 1.6)
        x, ink = (28, page.surface) if style == "badge" else (middle, page.ink)
        mark = {
            "badge": Shape(Path.circle(17, (x, 24)), fill=page.accent),
            "plate": Shape(Path.rect(x - 44, 7, 88, 31, 4), fill=page.tint, stroke=rule),
            "heading": Shape(Path.line((12, 39), (self.width - 12, 39)), stroke=rule),
        }[style]
        letter = theme.text(label, 18, bold=True, fill=ink)
        return Group(
            Shape(outline, fill=page.surface, stroke=Stroke(page.rule, theme.line_width)),
            mark,
            letter.translate(x, 24 if style == "badge" else 22).named("label"),
        )


@dataclass(frozen=True)
class Backed:
    """An instrument on a plain panel, since a page's ruling could pass for its graduations."""

    instrument: Instrument

    def draw(self, theme: Theme) -> Node:
        node, page = self.instrument.draw(theme), theme.palette
        room = (node.layout_box or Box(0, 0, 1, 1)).grown(8 if theme.compact else 14)
        corner = theme.pick("cards.corner", (0, 5, 12))
        outline = rectangle(room, corner)
        return Group(Shape(outline, fill=page.surface, stroke=Stroke(page.rule, 1.4)), node)
