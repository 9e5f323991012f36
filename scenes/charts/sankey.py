"""A Sankey diagram. Each flow's amount is printed only where it starts, so it must be traced."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.charts.subjects import SITES
from scenes.charts.traces import plate
from scenes.meaning.notes import Notes
from scenes.meaning.search import until
from scenes.parts.series import colors, heading
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import Near, unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Link = tuple[str, str]  # from and to

# A title, and the stages from which a diagram takes its first few and the last.
SUBJECTS = (
    ("Grain shipped (tonnes)", ("Farm", "Silo", "Mill", "Depot", "Market")),
    ("Water supplied (megalitres)", ("Spring", "Reservoir", "Works", "Tower", "District")),
    ("Timber moved (m³)", ("Forest", "Yard", "Sawmill", "Port", "Buyer")),
    ("Parcels carried in a day", ("Sender", "Office", "Hub", "Depot", "Town")),
)
LEAST = 20  # the smallest amount, whose ribbon just holds its numeral
_PX = 0.95  # to a unit of flow
_GAP, _STUB = 44, 42  # px between nodes, and for which a ribbon runs level past its numeral


@dataclass(frozen=True)
class Sankey:
    """`columns` name the nodes from the top. The `hidden` flows show "?" for their amount."""

    columns: Sequence[Sequence[str]]
    flows: Mapping[Link, float]
    hidden: frozenset[Link] = frozenset()
    _: KW_ONLY
    subject: int = unseen(0)
    tinted: bool = unseen(True)  # ribbons take the colour of their source

    @staticmethod
    def node(name: str = "*") -> str:
        return f"**/node[{name}]"

    @staticmethod
    def amount(link: Link = ("*", "*")) -> str:
        return "**/amount[{}_{}]".format(*link)

    @staticmethod
    def ribbon(link: Link = ("*", "*")) -> str:
        return "**/ribbon[{}_{}]".format(*link)

    def into(self, name: str) -> list[Link]:
        return [link for link in self.flows if link[1] == name]

    def out_of(self, name: str) -> list[Link]:
        return [link for link in self.flows if link[0] == name]

    def notes(self) -> Notes:
        flows = [[*link, amount, link in self.hidden] for link, amount in self.flows.items()]
        return Notes(
            evidence=[Legible((self.amount(), "**/name[*]"))],
            facts={"columns": self.columns, "flows": flows},
        )

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("sankey.design", ("bars", "blocks", "straight"))
        page, slim = theme.palette, design != "blocks"
        width = 780 if len(self.columns) == 3 else 1240
        boxes = self._boxes(width, 16 if slim else 88)
        hues = {name: colors(theme)[i] for names in self.columns for i, name in enumerate(names)}
        parts, writing = list[Node](), list[Node]()
        for name, box in boxes.items():
            fill = (hues[name] if self.tinted else page.ink) if slim else page.tint
            shape = Shape(Path.polygon(box.corners), fill=fill, stroke=Stroke(page.ink, 1.4))
            parts.append(shape.named(f"node[{name}]"))
            at = (box.center[0], box.y0 - 15) if slim else box.center
            text = theme.text(name, 13, bold=True).translate(*at)
            writing.append(text.named(f"name[{name}]"))
        starts, ends = self._ports(boxes, 0), self._ports(boxes, 1)
        for link, amount in self.flows.items():
            hue = hues[link[0]] if self.tinted else colors(theme)[0]
            edge = _edge(starts[link], ends[link], _STUB if slim else 12, design != "straight")
            outline = Path.polygon([*edge, *((x, y + _PX * amount) for x, y in edge[::-1])])
            # Ribbons are translucent, so that each can be followed through the others.
            ribbon = Shape(outline, fill=hue.faded(0.2), stroke=Stroke(hue.faded(0.9), 1.3))
            parts.append(ribbon.named("ribbon[{}_{}]".format(*link)))
            text = theme.text("?" if link in self.hidden else str(amount), 13)
            text = text.translate(edge[0][0] + _STUB / 2, edge[0][1] + _PX * amount / 2)
            writing.append(text.named("amount[{}_{}]".format(*link)))
        title, stages = SUBJECTS[self.subject]
        bottom = max(box.y1 for box in boxes.values())
        for names, stage in zip(
            self.columns, (*stages[: len(self.columns) - 1], stages[-1]), strict=True
        ):
            writing.append(theme.text(stage, 13).translate(boxes[names[0]].center[0], bottom + 22))
        writing.append(heading(title, theme, -40, width + 40).translate(0, -58 if slim else -32))
        frame = Box(-50, -78 if slim else -52, width + 50, bottom + 36)
        return plate(theme, Group(*parts, *writing, frame=frame)).named("sankey")

    def _boxes(self, width: float, thickness: float) -> dict[str, Box]:
        boxes = {}
        for i, names in enumerate(self.columns):
            x, y = width * i / (len(self.columns) - 1), 0.0
            for name in names:
                height = _PX * sum(
                    self.flows[link] for link in self.out_of(name) or self.into(name)
                )
                boxes[name] = Box(x - thickness / 2, y, x + thickness / 2, y + height)
                y += height + _GAP
        return boxes

    def _ports(self, boxes: Mapping[str, Box], end: int) -> dict[Link, Point]:
        """The top of each ribbon where it starts (0) or ends (1), stacked by its other end."""
        ports, used = {}, dict.fromkeys(boxes, 0.0)
        for link in sorted(self.flows, key=lambda link: boxes[link[1 - end]].y0):
            box = boxes[link[end]]
            ports[link] = box.x0 if end else box.x1, box.y0 + used[link[end]]
            used[link[end]] += _PX * self.flows[link]
        return ports


def _edge(start: Point, end: Point, landing: float, curved: bool) -> list[Point]:
    """A ribbon's upper edge, which is level at both ends."""
    (x0, y0), (x1, y1), count = start, end, 20 if curved else 1
    left, right = x0 + _STUB, x1 - landing
    shares = (i / count for i in range(count + 1))
    bend = (
        (left + (right - left) * share, y0 + (y1 - y0) * (1 - math.cos(math.pi * share)) / 2)
        for share in shares
    )
    return [start, *bend, end]


class Level(NamedTuple):
    columns: int
    nodes: int  # in each column
    fan: int  # the most ribbons out of a node
    total: int
    routes: range  # how many may join two ends
    tinted: bool = True

    def __str__(self) -> str:
        paint = "coloured by source" if self.tinted else "all of one colour"
        return (
            f"{self.columns} columns of {self.nodes} nodes, with up to {self.fan} ribbons out of "
            f"each, {paint}."
        )


LEVELS = (
    Level(3, 2, 2, 300, range(1, 3)),
    Level(3, 3, 2, 340, range(3)),
    Level(3, 4, 2, 360, range(3)),
    Level(3, 4, 3, 380, range(4)),
    Level(3, 4, 3, 380, range(4), tinted=False),
    Level(4, 5, 2, 520, range(5)),
    Level(4, 5, 3, 600, range(2, 9)),
    Level(4, 6, 3, 700, range(1, 9), tinted=False),
    Level(5, 6, 3, 700, range(6, 19)),
    Level(5, 6, 3, 700, range(6, 19), tinted=False),
)


def site_names(rng: Rng, level: Level) -> list[list[str]]:
    names = rng.sample(SITES, level.columns * level.nodes)
    return [names[i :: level.columns] for i in range(level.columns)]


def _split(rng: Rng, total: int, count: int, least: int) -> list[int]:
    spare = total - count * least
    cuts = sorted(rng.integer(0, spare) for _ in range(count - 1))
    return [least + after - before for before, after in pairwise([0, *cuts, spare])]


def _stage(
    rng: Rng, level: Level, held: Mapping[str, int], targets: Sequence[str]
) -> tuple[dict[Link, int], dict[str, int]]:
    """The flows out of one column, and what each node of the next receives."""
    reach = 2 if level.columns == 5 else 3  # rows; a ribbon that drops further grows thin
    flows, received = {}, dict.fromkeys(targets, 0)
    for i, (source, total) in enumerate(held.items()):
        near = targets[max(0, i - reach) : i + reach + 1]
        count = min(level.fan, total // LEAST, len(near))
        if level.nodes == 2 and not rng.below(3):  # or every pair would be joined
            count = 1
        parts = _split(rng, total, count, max(LEAST, total // (3 * count)))
        for target, amount in zip(rng.sample(near, count), parts, strict=True):
            flows[source, target] = amount
            received[target] += amount
    return flows, received


def random_flows(rng: Rng, level: Level, columns: Sequence[Sequence[str]]) -> Sankey:
    """All that enters a node leaves it, and no node has under half of an even share."""
    least, flows = level.total // (2 * level.nodes), dict[Link, float]()
    held = dict(zip(columns[0], _split(rng, level.total, level.nodes, 3 * least // 2), strict=True))
    for targets in columns[1:]:
        draw = partial(_stage, rng, level, held, targets)
        onward, held = until(draw, lambda stage: min(stage[1].values()) >= least)
        flows |= onward
    subject = rng.fork("subject").below(len(SUBJECTS))
    return Sankey(columns, flows, subject=subject, tinted=level.tinted)


def read_sankey(sight: Sight) -> Sankey:
    """Each ribbon is followed from node to node, and must be as wide as its numeral says."""
    nodes, amounts = sight.all("node"), sight.all("amount")
    only({node.stroke for node in nodes}, "ink of the nodes' outlines")
    boxes = {
        name.text: only((n.box for n in nodes if n.box.grown(14).intersection(name.box)), "node")
        for name in sight.all("name")
    }
    if len(set(boxes.values())) != len(nodes):
        raise Unreadable("a node has no name of its own")

    def node_at(port: Box) -> str:
        return only((name for name, box in boxes.items() if box.grown(2).covers(port)), "node")

    ribbons = {}
    for ribbon in sight.all("ribbon"):
        corners = sorted(set(ribbon.outlines[0]))
        start, end = Box(*corners[0], *corners[1]), Box(*corners[-2], *corners[-1])
        stub = Box(start.x0, start.y0, start.x0 + 50, start.y1)
        label = only((text for text in amounts if stub.covers(text.box)), f"amount on {ribbon}")
        ribbons[node_at(start), node_at(end)] = label.text, start.height
    printed = {link: int(text) for link, (text, _) in ribbons.items() if text != "?"}
    px = only({round(ribbons[link][1] / n, 2) for link, n in printed.items()}, "scale of widths")
    flows = {link: printed.get(link, Near(width / px, 1)) for link, (_, width) in ribbons.items()}
    xs = sorted({round(box.center[0]) for box in boxes.values()})
    downward = sorted(boxes, key=lambda name: boxes[name].y0)
    columns = [[name for name in downward if round(boxes[name].center[0]) == x] for x in xs]
    return Sankey(columns, flows, frozenset(flows.keys() - printed.keys()))
