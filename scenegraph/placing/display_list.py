"""A tree of nodes resolved once into columns, with a row for each node in painting order."""

from collections import Counter
from collections.abc import Iterator

from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.lazy import lazy
from scenegraph.limits import MAX_FADED_DEPTH
from scenegraph.nodes.base import Group, Node
from scenegraph.nodes.effects import Blur, GroupEffect, Mask
from scenegraph.placing.address import AddressError, nearest
from scenegraph.placing.spatial import Rows, SpatialIndex
from scenegraph.text.node import Text
from scenegraph.text.typeset import Parts


def _within(layers: Rows, row: int) -> Rows:
    if len(layers) == MAX_FADED_DEPTH:
        raise ValueError(
            f"faded groups and effects nest more than {MAX_FADED_DEPTH} deep, the limit"
        )
    return (*layers, row)


class DisplayList:
    """Rows refer to each other by number, so a scene holds no cycle and is freed at once."""

    def __init__(self, root: Node, within: Rows = ()) -> None:
        """A mask's list is `within` other masks, whose depth is limited too."""
        self._outer = within
        self.named: dict[str, int] = {}
        self.nodes: list[Node] = []
        self.affines: list[Affine] = []
        self.addresses: list[str] = []
        self.parents: list[int] = []  # -1 for the root
        self.ends: list[int] = []  # the row after the last descendant
        # Those among a row and its ancestors that clip or mask, and that are painted apart.
        self.clips: list[Rows] = []
        self.layers: list[Rows] = []
        self.effects: dict[int, GroupEffect] = {}
        self.masks: dict[int, DisplayList] = {}
        opened: list[tuple[Iterator[Node], Affine, str, int, Rows, Rows]] = [
            (iter((root,)), IDENTITY, "", -1, (), ())
        ]
        named, row = self.named, 0
        while opened:
            children, outer, above, parent, clips, layers = opened[-1]
            for node in children:
                address, affine = above, node.matrix.then(outer)
                if node.name:
                    address = f"{above}/{node.name}" if above else node.name
                    if named.setdefault(address, row) != row:
                        raise self._duplicate(address)
                self.nodes.append(node)
                self.affines.append(affine)
                self.addresses.append(address)
                self.parents.append(parent)
                self.ends.append(row + 1)
                self.clips.append(clips)
                self.layers.append(_within(layers, row) if node.opacity < 1 else layers)
                row += 1
                if isinstance(node, Group):
                    if node.clip is not None:
                        self.clips[-1] += (row - 1,)
                    if node.effect:
                        self._add_effect(row - 1, node.effect, layers)
                    inherited = self.clips[-1], self.layers[-1]
                    opened.append((iter(node.children), affine, address, row - 1, *inherited))
                    break
            else:
                opened.pop()
                if parent >= 0:
                    self.ends[parent] = row

        windows = {row: mask.reach for row, mask in self.masks.items()}
        soft = [row for row, effect in self.effects.items() if isinstance(effect, Blur)]
        self.index = SpatialIndex(self, windows, soft)

    def _add_effect(self, row: int, effect: GroupEffect, outer: Rows) -> None:
        self.effects[row], self.layers[row] = effect, _within(outer, row)
        if isinstance(effect, Mask):
            self.clips[row] += (row,)
            within = _within(self._outer, row)
            self.masks[row] = DisplayList(effect.node.transform(self.affines[row]), within)

    @lazy
    def reach(self) -> Box | None:
        """A loose box round all its ink."""
        box = self.index.of(0)
        return box if box.x0 <= box.x1 else None

    @lazy
    def spill(self) -> float:
        """The farthest that any blur or shadow paints past its ink."""
        spills = {
            row: effect.spill * self.affines[row].stretches[1]
            for row, effect in self.effects.items()
            if isinstance(effect, Blur)
        }
        return max((sum(spills.get(at, 0) for at in self.layers[row]) for row in spills), default=0)

    @lazy
    def text_uses(self) -> Counter[Parts]:
        """How often the same words are placed."""
        return Counter([node._setting.parts for node in self.nodes if isinstance(node, Text)])

    def _duplicate(self, address: str) -> AddressError:
        others = nearest(address, (known for known in self.named if known != address))
        return AddressError(
            f"duplicate address {address!r}: rename one of the two nodes, "
            f"or put them in named groups ({others})"
        )
