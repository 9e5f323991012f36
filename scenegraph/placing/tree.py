"""A tree of nodes resolved into columns, with a row for each placed node in painting order."""

from collections.abc import Iterator

from scenegraph.geometry.affine import IDENTITY, Affine
from scenegraph.limits import MAX_FADED_DEPTH
from scenegraph.nodes.base import Group, Node
from scenegraph.placing.address import AddressError, nearest

Rows = tuple[int, ...]


def _within(layers: Rows, row: int) -> Rows:
    if len(layers) == MAX_FADED_DEPTH:
        raise ValueError(f"faded groups nest more than {MAX_FADED_DEPTH} deep, which is the limit")
    return (*layers, row)


class Tree:
    """Rows refer to each other by number, so a scene holds no cycle and is freed at once."""

    def __init__(self, root: Node) -> None:
        self.named: dict[str, int] = {}
        self.nodes: list[Node] = []
        self.affines: list[Affine] = []
        self.addresses: list[str] = []
        self.parents: list[int] = []  # -1 for the root
        self.ends: list[int] = []  # the row after the last descendant
        # Those among a row and its ancestors that clip, and that fade, outermost first.
        self.clips: list[Rows] = []
        self.layers: list[Rows] = []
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
                    inherited = self.clips[-1], self.layers[-1]
                    opened.append((iter(node.children), affine, address, row - 1, *inherited))
                    break
            else:
                opened.pop()
                if parent >= 0:
                    self.ends[parent] = row

    def _duplicate(self, address: str) -> AddressError:
        others = nearest(address, (known for known in self.named if known != address))
        return AddressError(
            f"duplicate address {address!r}: rename one of the two nodes, "
            f"or put them in named groups ({others})"
        )
