"""A tree of nodes resolved into columns, with a row for each placed node in painting order."""

from scenegraph.address import AddressError, nearest
from scenegraph.affine import IDENTITY, Affine
from scenegraph.nodes import Group, Node

Rows = tuple[int, ...]


class Tree:
    """Rows refer to each other by number, so a scene holds no cycle and is freed at once."""

    def __init__(self, root: Node) -> None:
        self.named: dict[str, int] = {}
        rows: list[tuple[Node, Affine, str, int, Rows, Rows]] = []
        pending: list[tuple[Node, Affine, str, int, Rows, Rows]] = [
            (root, IDENTITY, "", -1, (), ())
        ]
        while pending:
            node, outer, address, parent, clips, layers = pending.pop()
            row, affine = len(rows), node.matrix.then(outer)
            if node.name:
                address = f"{address}/{node.name}" if address else node.name
                if self.named.setdefault(address, row) != row:
                    raise self._duplicate(address)
            if node.opacity < 1:
                layers += (row,)
            if isinstance(node, Group):
                clips += () if node.clip is None else (row,)
                pending += [
                    (child, affine, address, row, clips, layers) for child in node.children[::-1]
                ]
            rows.append((node, affine, address, parent, clips, layers))
        columns = zip(*rows, strict=True)
        self.nodes: tuple[Node, ...] = next(columns)
        self.affines: tuple[Affine, ...] = next(columns)
        self.addresses: tuple[str, ...] = next(columns)
        self.parents: Rows = next(columns)  # -1 for the root
        # Those among a row and its ancestors that clip, and that fade, outermost first.
        self.clips: tuple[Rows, ...] = next(columns)
        self.layers: tuple[Rows, ...] = next(columns)
        self.ends = list(range(1, len(rows) + 1))  # the row after the last descendant
        for row in range(len(rows) - 1, 0, -1):
            if self.ends[row] > self.ends[parent := self.parents[row]]:
                self.ends[parent] = self.ends[row]

    def _duplicate(self, address: str) -> AddressError:
        others = nearest(address, (known for known in self.named if known != address))
        return AddressError(
            f"duplicate address {address!r}: rename one of the two nodes, "
            f"or put them in named groups ({others})"
        )
