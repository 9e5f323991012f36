"""An SVG file's XML as a tree of elements, within limits."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar
from xml.parsers import expat

from scenegraph.importing import limits
from scenegraph.importing.limits import Budget, SvgError, brief, over_limit, unsupported
from scenegraph.importing.values import Invalid

T = TypeVar("T")

SVG = "http://www.w3.org/2000/svg"
XLINK_HREF = "http://www.w3.org/1999/xlink}href"
XML_SPACE = "http://www.w3.org/XML/1998/namespace}space"

_ACTIVE = {
    **dict.fromkeys(
        ("animate", "animateColor", "animateMotion", "animateTransform", "set", "discard"),
        "animation",
    ),
    **dict.fromkeys(("script", "handler"), "scripting"),
}
_EVENT = re.compile(r"on(load|unload|error|abort|resize|scroll|zoom|activate|begin|end|repeat"
                    r"|(dbl)?click|(focus|mouse|key|pointer|touch)\w*)")  # fmt: skip
_READ_ONCE = ("d", "points", "style", "data-address")
_ENTITY = re.compile(r"&([^\s&;#]+);")
_PREDEFINED = dict.fromkeys(("lt", "gt", "amp", "quot", "apos"), 1)
_PSEUDO_ATTRIBUTE = re.compile(r"""\b(href|type|alternate)\s*=\s*["']([^"']*)["']""")
_DECLARED_ENCODING = re.compile(rb"""encoding\s*=\s*["']([\w.-]+)""")


class Element:
    """`kind` is the name of an SVG element, and is empty for one of another namespace.

    `tag`, `attrib`, `text`, `get` and iteration are ElementTree's, which selectors match against.
    """

    __slots__ = (
        "attrib",
        "bulk",
        "children",
        "content",
        "declared",
        "kind",
        "line",
        "parent",
        "tag",
    )
    text = None

    def __init__(
        self, tag: str, kind: str, attrib: dict[str, str], parent: "Element | None", line: int
    ) -> None:
        self.tag, self.kind, self.attrib, self.parent, self.line = tag, kind, attrib, parent, line
        self.children: list[Element] = []
        self.content: list[Element | str] = []  # the children, with the characters between them
        self.bulk = 0.0  # the nodes that reading its long attributes counts for
        self.declared: dict[str, Any] = {}  # the properties that won the cascade

    def __iter__(self) -> "Iterator[Element]":
        return iter(self.children)

    def get(self, name: str, default: str | None = None) -> str | None:
        return self.attrib.get(name, default)

    def read(self, name: str, parse: Callable[[str], T], default: T) -> T:
        """An attribute's value, or the default where it is missing or invalid."""
        text = self.attrib.get(name)
        try:
            return default if text is None else parse(text)
        except Invalid:
            return default

    @property
    def href(self) -> str:
        return self.attrib.get("href", self.attrib.get(XLINK_HREF, "")).strip()

    @property
    def characters(self) -> str:
        return "".join(part if isinstance(part, str) else part.characters for part in self.content)

    def blamed(self, error: Exception) -> SvgError:
        """An error that says where it is, unless one further in has been blamed."""
        if isinstance(error, SvgError) and error._located:
            return error
        cause = error if isinstance(error, ValueError) else "its numbers are too large or too small"
        located = SvgError(f"line {self.line}, <{self.kind}>: {cause}")
        located._located = True
        return located


class Document:
    """`elements` are in the file's order, so the root is first."""

    def __init__(self, data: bytes, budget: Budget) -> None:
        self.elements: list[Element] = []
        self.ids: dict[str, Element] = {}
        self.linked_sheets: list[str] = []
        self._budget = budget
        self._open: list[Element] = []
        self._tags: dict[str, tuple[str, str]] = {}
        self._spaces = {SVG}  # the namespaces that mean SVG
        self._entities = dict(_PREDEFINED)  # the length of each, once expanded
        self._room = len(data) + limits.MAX_ENTITY_TEXT  # characters that may yet be read
        try:
            self._parse(_readable(data))
        except (expat.ExpatError, LookupError, UnicodeError) as error:
            raise SvgError(f"not well-formed XML: {error}") from None
        self.root = self.elements[0]

    def _parse(self, data: bytes | str) -> None:
        self._parser = parser = expat.ParserCreate(namespace_separator="}")
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = self._entity
        parser.SkippedEntityHandler = self._undeclared
        parser.ProcessingInstructionHandler = self._instruction
        try:
            parser.Parse(data, True)
        finally:
            del self._parser  # whose handlers hold the document

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name not in self._tags:
            space, _, local = name.rpartition("}")
            if not (self.elements or space):  # as when it was cut out of a web page
                self._spaces.add("")
            is_svg = space in self._spaces
            self._tags[name] = (
                (f"{{{SVG}}}{local}", local) if is_svg else ("{" + name if space else name, "")
            )
        parent = self._open[-1] if self._open else None
        element = Element(*self._tags[name], attributes, parent, self._parser.CurrentLineNumber)
        if parent:
            parent.children.append(element)
            parent.content.append(element)
        elif element.kind != "svg":
            raise SvgError(f"the root element is {brief(element.tag)}, not svg")
        self._open.append(element)
        self.elements.append(element)
        if "id" in attributes:
            self.ids.setdefault(attributes["id"], element)
        self._budget.elements += 1
        if self._budget.elements > limits.MAX_NODES:
            raise over_limit("too many elements", limits.MAX_NODES)
        if len(self._open) > limits.MAX_DEPTH:
            raise over_limit("elements nest too deep", limits.MAX_DEPTH)
        self._count(3 + (length := sum(map(len, attributes.values()))))
        if length > limits.CHARACTERS_PER_NODE:
            length -= sum(len(attributes.get(name, "")) for name in _READ_ONCE)
            length -= len(element.href) if element.kind == "image" else 0
            element.bulk = length // limits.CHARACTERS_PER_NODE
        if element.kind in _ACTIVE:
            raise element.blamed(unsupported(_ACTIVE[element.kind]))
        for key in attributes:
            if key[:2] == "on" and _EVENT.fullmatch(key):
                raise element.blamed(unsupported(f"scripting ({key})"))

    def _characters(self, text: str) -> None:
        self._count(len(text))
        self._open[-1].content.append(text)

    def _count(self, characters: int) -> None:
        self._room -= characters
        if self._room < 0:
            raise over_limit("entities expand to too many characters", limits.MAX_ENTITY_TEXT)

    def _entity(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or is_parameter:
            raise unsupported(f"the {'external' if value is None else 'parameter'} entity {name!r}")
        length = len(value)
        for inner in _ENTITY.findall(value):
            if inner not in self._entities:
                self._undeclared(inner)
            length += self._entities[inner]
        self._entities.setdefault(name, length)
        if length > limits.MAX_ENTITY_TEXT:
            raise over_limit("an entity expands to too many characters", limits.MAX_ENTITY_TEXT)
        if len(self._entities) > limits.MAX_ENTITIES + len(_PREDEFINED):
            raise over_limit("too many entities", limits.MAX_ENTITIES)

    def _undeclared(self, name: str, *_: object) -> None:
        line = self._parser.CurrentLineNumber
        raise SvgError(f"line {line}: the entity {brief(name)} is used before it is declared")

    def _instruction(self, target: str, text: str) -> None:
        if target == "xml-stylesheet":
            fields = dict(_PSEUDO_ATTRIBUTE.findall(text))
            if fields.get("type", "text/css") != "text/css":
                raise unsupported(f"a style sheet of type {brief(fields['type'])}")
            if "href" in fields and fields.get("alternate") != "yes":
                self.linked_sheets.append(fields["href"])


def _readable(data: bytes) -> bytes | str:
    """Expat reads Unicode itself, but no other encoding with several bytes to a character."""
    data = data.lstrip()  # which templates leave before the declaration
    declared = data.startswith(b"<?xml") and _DECLARED_ENCODING.search(data, 0, data.find(b"?>"))
    return data.decode(declared[1].decode()) if declared else data
