"""Turns ids into names, so that every address is valid and no two are the same."""

import re
from collections.abc import Iterator
from typing import Literal

from scenegraph.importing.document import Document, Element
from scenegraph.importing.limits import MAX_ADDRESS_TEXT, MAX_NAME, over_limit
from scenegraph.nodes.base import Group, Node

Naming = Literal["own", "copy", "none"]  # what is in a mask or a pattern has no address

_FORBIDDEN = re.compile(r"[/*\x00-\x1f]")
_COPY = "*"  # before the name of what a reference drew, until the names are settled


class Names:
    def __init__(self, document: Document) -> None:
        # In the engine's own SVG, an id that an editor adds to a group must not lengthen addresses.
        self._silent = {document.root}
        for element in document.elements:
            above = element.parent if "data-address" in element.attrib else None
            while above and above not in self._silent:
                self._silent.add(above)
                above = above.parent

    def named(self, node: Node, element: Element, naming: Naming) -> Node:
        name = element.attrib.get("data-address", "").rpartition("/")[2]
        if not name and element not in self._silent:
            name = element.attrib.get("id", "")
        if not name or naming == "none":
            return node
        name = (_COPY if naming == "copy" else "") + _FORBIDDEN.sub("_", name[:MAX_NAME])
        return (Group(node) if node.name else node)._with(name=name)


def settled(root: Group) -> Group:
    """Where names meet under one address, the later ones become `name[1]`, `name[2]` and so on.

    An element comes before its copies, wherever they are in the file.
    """
    done: dict[int, Group] = {}  # named groups, which many copies may share

    def scope(group: Group) -> Group:
        if id(group.children) not in done:
            done[id(group.children)] = renamed(group, iter(_distinct([*_names(group)])))
        return group._with(children=done[id(group.children)].children)

    def renamed(group: Group, names: Iterator[str]) -> Group:
        children = []
        for child in group.children:
            if child.name:
                name, child = next(names), scope(child) if isinstance(child, Group) else child
                child = child if name == child.name else child._with(name=name)
            elif isinstance(child, Group):
                child = renamed(child, names)
            children.append(child)
        return group._with(children=tuple(children))

    if _address_text(root) > MAX_ADDRESS_TEXT:
        raise over_limit("too many characters in all the addresses", MAX_ADDRESS_TEXT)
    return scope(root)


def _address_text(root: Group) -> int:
    total, pending = 0, [(root, 0)]
    while pending:
        group, above = pending.pop()
        for child in group.children:
            length = above + len(child.name) if child.name else above
            total += length if child.name else 0
            if isinstance(child, Group):
                pending.append((child, length))
    return total


def _names(group: Group) -> Iterator[str]:
    pending = [*group.children[::-1]]
    while pending:
        if (node := pending.pop()).name:
            yield node.name
        elif isinstance(node, Group):
            pending += node.children[::-1]


def _distinct(wanted: list[str]) -> list[str]:
    names = [name.removeprefix(_COPY) for name in wanted]
    taken, repeats = set(names), dict[str, int]()
    for i in sorted(range(len(names)), key=lambda i: wanted[i].startswith(_COPY)):
        name = names[i]
        if name in repeats:
            while names[i] in taken:
                repeats[name] += 1
                names[i] = f"{name}[{repeats[name]}]"
            taken.add(names[i])
        repeats.setdefault(name, 0)
    return names


def unnamed(node: Node) -> Node:
    """A copy that has no addresses."""
    if isinstance(node, Group):
        return node._with(name=None, children=tuple(map(unnamed, node.children)))
    return node._with(name=None) if node.name else node
