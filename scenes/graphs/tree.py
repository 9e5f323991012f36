"""A rooted tree of numbered nodes, drawn in rows from the top, or the tree of a game."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from scenegraph import Node, Path, Point
from scenes.graphs.layout import Layout, Segment, Size
from scenes.meaning.notes import Notes
from scenes.parts import diagram
from scenes.reading.sight import Sight, Unreadable, in_rows, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_MARGIN, _GUTTER = 44, 56  # px: round the outer nodes' middles, and for the players' names
_MOST_CHILDREN = 3
_TURNS = (
    Path.polygon([(0, -19), (22, 19), (-22, 19)]),
    Path.polygon([(0, 19), (22, -19), (-22, -19)]),
)
PLAYERS = ("MAX", "MIN")


@dataclass(frozen=True)
class Tree:
    """Nodes are counted from 0, row by row. In a `game`, only the leaves have numbers."""

    parents: tuple[int, ...]  # -1 for the root
    numbers: tuple[int | None, ...]
    game: bool = False
    places: tuple[Point, ...] = unseen(())
    size: Size = unseen(None)
    tidy: bool = unseen(True)  # no branches cross

    @cached_property
    def children(self) -> list[list[int]]:
        """Of each node, from the left."""
        found: list[list[int]] = [[] for _ in self.parents]
        for node, parent in enumerate(self.parents[1:], 1):
            found[parent].append(node)
        return found

    def lineage(self, node: int) -> list[int]:
        """From the root down to a node."""
        return [*self.lineage(self.parents[node]), node] if node else [0]

    def path(self, start: int, end: int) -> list[int]:
        up, down = self.lineage(start), self.lineage(end)
        shared = len(set(up) & set(down))
        return up[shared - 1 :][::-1] + down[shared:]

    def postorder(self, node: int = 0) -> list[int]:
        return [*(part for child in self.children[node] for part in self.postorder(child)), node]

    def backed_up(self) -> dict[int, int]:
        """The value of each node of a game, when MAX moves first."""
        values: dict[int, int] = {}
        for node in self.postorder():
            best = max if len(self.lineage(node)) % 2 else min
            offers = (values[child] for child in self.children[node])
            values[node] = self.numbers[node] or best(offers)
        return values

    def notes(self) -> Notes:
        facts = {"parents": [*self.parents], "numbers": [*self.numbers], "game": self.game}
        return diagram.notes("node", facts)

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("tree.design", ("circles", "chart", "solid"))
        finish = {"circles": "open", "chart": "tinted", "solid": "solid"}[design]
        box = Path.rect(-22, -17, 44, 34, 5)
        nodes, height = [], 15 if len(self.numbers) < 100 else 13
        for node, number in enumerate(self.numbers):
            outline = box if design == "chart" or self.game else Path.circle(20)
            if number is None:
                outline = _TURNS[(len(self.lineage(node)) - 1) % 2]
            shape = diagram.node(theme, outline, str(number or ""), finish, height)
            nodes.append(shape.translate(*self.places[node]).named(f"node[{node}]"))
        branches = diagram.links(theme, self._branches(square=design == "chart" and self.tidy))
        players = self._players(theme) if self.game else ()
        return diagram.fitted(theme, self.size, branches, *nodes, *players)

    def _branches(self, *, square: bool) -> Iterator[Path]:
        for (x, y), parent in zip(self.places[1:], self.parents[1:], strict=True):
            x0, y0 = self.places[parent]
            bends = [(x0, (y0 + y) / 2), (x, (y0 + y) / 2)] if square and x != x0 else []
            yield Path.polyline([(x0, y0), *bends, (x, y)])

    def _players(self, theme: Theme) -> Iterator[Node]:
        for depth, y in enumerate(sorted({y for _, y in self.places})[:-1]):
            name = theme.text(PLAYERS[depth % 2], 13, bold=True)
            yield name.translate(38, y).named(f"player[{depth}]")


class Level(NamedTuple):
    rows: tuple[int, ...]  # how many nodes each has, below the root
    reach: float = 0  # how far to the side a child may hang, in places; 0 for a tidy tree

    @property
    def size(self) -> Size:
        if not self.reach:
            return 840, 140 + 90 * len(self.rows)
        return 100 + 86 * max(self.rows), 90 + 138 * len(self.rows)

    @property
    def down(self) -> float:
        """From one row to the next."""
        return (self.size[1] - 2 * _MARGIN) / len(self.rows)

    def __str__(self) -> str:
        crossing = (
            f", whose branches cross, up to {self.reach:g} places aside" if self.reach else ""
        )
        return f"{1 + sum(self.rows)} nodes in {1 + len(self.rows)} rows{crossing}."


def grown(rng: Rng, level: Level, *, game: bool = False) -> Tree:
    """A tree with no numbers yet."""
    parents, shares = (_tangled if level.reach else _tidy)(rng, level)
    (width, height), left = level.size, _MARGIN + _GUTTER * game
    depths = [depth for depth, count in enumerate((1, *level.rows)) for _ in range(count)]
    across = width - left - _MARGIN
    if level.reach:  # the gutter is added, which leaves the angles as they were checked
        width, across = width + _GUTTER * game, width - 2 * _MARGIN
    places = tuple(
        (round(left + across * share), round(_MARGIN + level.down * depth))
        for share, depth in zip(shares, depths, strict=True)
    )
    return Tree(parents, (None,) * len(parents), game, places, (width, height), not level.reach)


def _tidy(rng: Rng, level: Level) -> tuple[tuple[int, ...], list[float]]:
    """Each node's parent, and its share of the way across: leaves evenly, and parents over them."""
    while True:
        parents, above = [-1], range(1)
        for count in level.rows:
            fertile = rng.sample(above, min(len(above), (count + 1) // 2))
            spare = rng.sample(fertile * (_MOST_CHILDREN - 1), count - len(fertile))
            above = range(len(parents), len(parents) + count)
            parents += sorted(fertile + spare)
        tree = Tree(tuple(parents), ())
        leaves = [node for node in tree.postorder() if not tree.children[node]]
        shares = {leaf: place / (len(leaves) - 1) for place, leaf in enumerate(leaves)}
        for node in tree.postorder():
            if children := tree.children[node]:
                shares[node] = fmean((shares[children[0]], shares[children[-1]]))
        if len(leaves) <= 14 and _clear(tree, shares, level):
            return tree.parents, [shares[node] for node in range(len(parents))]


def _clear(tree: Tree, shares: dict[int, float], level: Level) -> bool:
    """Whether every branch of a tidy tree keeps away from its child's siblings."""
    across, down = level.size[0] - 2 * _MARGIN - _GUTTER, level.down
    for parent, children in enumerate(tree.children):
        top = complex(across * shares[parent], 0)
        ends = (complex(across * shares[child], down) for child in children)
        if any(Segment(top, end).distance(other) < 40 for end, other in permutations(ends, 2)):
            return False
    return True


def _tangled(rng: Rng, level: Level) -> tuple[tuple[int, ...], list[float]]:
    """Rows are spread across the page, and each node hangs from any that it fairly can."""
    width = level.size[0] - 2 * _MARGIN
    parents, above = [-1], [width / 2]
    xs = [*above]
    for count in level.rows:
        pitch, hung = min(width / (count - 0.7), 260), None
        while hung is None:
            offsets = (place - (count - 1) / 2 + rng.uniform(-0.12, 0.12) for place in range(count))
            row = [width / 2 + pitch * offset for offset in offsets]
            hung = _hung(rng, above, row, level.down, pitch * level.reach)
        parents += (len(xs) - len(above) + parent for parent in hung)
        xs, above = xs + row, row
    return tuple(parents), [x / width for x in xs]


def _hung(
    rng: Rng, above: list[float], row: list[float], down: float, reach: float
) -> list[int] | None:
    layout = Layout([*((x, 0) for x in above), *((x, down) for x in row)], crossings=4)
    parents = [-1] * len(row)
    for child in rng.shuffled(range(len(row))):
        near = (i for i, x in enumerate(above) if abs(x - row[child]) < reach)
        free = [i for i in near if parents.count(i) < _MOST_CHILDREN]
        # The further parents come first, for their branches cross.
        free.sort(key=lambda i: -abs(above[i] - row[child]) * rng.uniform())
        parents[child] = next((i for i in free if layout.join(i, len(above) + child)), -1)
        if parents[child] < 0:
            return None
    return parents


def read_tree(sight: Sight) -> Tree:
    rows = in_rows(sight.all("node"))
    nodes = [node for row in rows for node in row]
    above: list[list[int]] = [[] for _ in nodes]
    for tail, tip, *_ in diagram.read_links(sight):
        if tail is None:
            raise Unreadable(f"a branch of {tip} has a loose end")
        parent, child = sorted(map(nodes.index, (tail, tip)))
        above[child].append(parent)
    players = [player.text for player in sight.all("player")]
    if players and players != [PLAYERS[depth % 2] for depth in range(len(rows) - 1)]:
        raise Unreadable("the players do not take turns")
    parents = (-1, *(only(found, "parent of a node") for found in above[1:]))
    numbers = tuple(int(node.number) if node.text else None for node in nodes)
    return Tree(parents, numbers, bool(players))
