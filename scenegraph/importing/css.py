"""The cascade: which attribute, rule or inline declaration sets each property of an element."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from scenegraph.importing import properties
from scenegraph.importing.document import XML_SPACE, Document
from scenegraph.importing.files import Source
from scenegraph.importing.limits import (
    CHARACTERS_PER_NODE,
    MAX_LINKS,
    Budget,
    brief,
    over_limit,
    unsupported,
)
from scenegraph.importing.properties import Refusal

Declaration = tuple[str, Any, bool]  # a property, its value, and whether it is important

_NEEDS_TOKENS = re.compile(r"""[\\!{\[]|/\*|["'(][^"')]{0,256};""")
_COLORS = ("fill", "stroke", "color", "stop-color", "flood-color")
_PRESENTING = {*properties.ATTRIBUTES, XML_SPACE, "style"}
_NO_RULES = ("charset", "font-face", "keyframes", "page", "property", "font-feature-values")
_MEDIA = dict.fromkeys(("", "all", "screen", "(prefers-color-scheme:light)"), True)
_MEDIA |= dict.fromkeys(("print", "speech", "(prefers-color-scheme:dark)"), False)


def cascade(document: Document, source: Source, budget: Budget) -> None:
    """Set each element's `declared`. Those with the same declarations share one dict."""
    rules = [*_Sheets(budget).rules(document, source)]
    matches: Iterable[tuple[int, ...]] = [()] * len(document.elements)
    if rules:
        from scenegraph.importing import selectors

        matches = selectors.matching(document.elements, [prelude for prelude, _ in rules], budget)
    shared: dict[tuple[Any, ...], tuple[dict[str, Any], int]] = {}
    for element, matched in zip(document.elements, matches, strict=True):
        attributes = [pair for pair in element.attrib.items() if pair[0] in _PRESENTING]
        key = (matched, *attributes)
        if key not in shared:
            found = [
                *_presented(attributes),
                *(item for rule in matched for item in rules[rule][1]),
            ]
            budget.match(len(found) // 8)
            declared = _winners(found + _inline(element.attrib.get("style", "")))
            length = sum(
                len(value) if type(value) in (str, tuple) else 2 for value in declared.values()
            )
            shared[key] = declared, length // CHARACTERS_PER_NODE
        element.declared, bulk = shared[key]
        element.bulk += bulk


def _presented(attributes: list[tuple[str, str]]) -> Iterator[Declaration]:
    for name, text in attributes:
        if name == XML_SPACE:
            yield "white-space", "pre" if text == "preserve" else "normal", False
        else:
            yield from ((*pair, False) for pair in properties.declarations(name, text))


def _winners(declarations: list[Declaration]) -> dict[str, Any]:
    declared: dict[str, Any] = {}
    for name, value, _ in sorted(declarations, key=lambda declaration: declaration[2]):
        # A wide-gamut colour comes after the same one in sRGB, for readers such as this.
        if not (isinstance(value, Refusal) and name in _COLORS and name in declared):
            declared[name] = value
    return declared


def _inline(text: str) -> list[Declaration]:
    if _NEEDS_TOKENS.search(text):
        return _block(text)
    # Most are plain, and an editor gives each element its own, so splitting saves much time.
    parts = (part.partition(":") for part in text.split(";"))
    return [item for name, _, value in parts for item in _declared(name.strip(), value, False)]


def _block(content: Any) -> list[Declaration]:
    import tinycss2

    found: list[Declaration] = []
    for item in tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True):
        if item.type == "declaration":
            text = tinycss2.serialize(token for token in item.value if token.type != "comment")
            found += _declared(item.name, text, item.important)
        elif item.type != "error":
            raise unsupported("a CSS rule within a rule")
    return found


def _declared(name: str, text: str, important: bool) -> list[Declaration]:
    name = name if name.startswith("--") else name.lower()
    return [(*pair, important) for pair in properties.declarations(name, text)]


def _applies(media: str) -> bool:
    """Whether a media query holds for a screen with a light theme."""

    def holds(term: str) -> bool:
        if (key := "".join(term.split()).removeprefix("only")) not in _MEDIA:
            raise unsupported(f"the media query {brief(media.strip())}")
        return _MEDIA[key]

    return any(all(map(holds, query.split(" and "))) for query in media.lower().split(","))


class _Sheets:
    def __init__(self, budget: Budget) -> None:
        self.budget, self.imports = budget, 0

    def rules(self, document: Document, source: Source) -> Iterator[tuple[Any, list[Declaration]]]:
        """The selectors and declarations of each rule, in order."""
        for link in document.linked_sheets:
            yield from self._linked(link, source)
        for element in document.elements:
            if element.kind == "style" and element.get("type") in (None, "", "text/css"):
                import tinycss2

                try:
                    self.budget.match(len(element.characters) // 8)
                    if _applies(element.attrib.get("media", "")):
                        yield from self._read(tinycss2.parse_stylesheet(element.characters), source)
                except ValueError as error:
                    raise element.blamed(error) from None

    def _linked(self, link: str, source: Source) -> Iterator[tuple[Any, list[Declaration]]]:
        import tinycss2

        if link.startswith("#"):  # a style element, which is read anyway
            return
        self.imports += 1
        if self.imports > MAX_LINKS:
            raise over_limit("too many linked style sheets", MAX_LINKS)
        sheet = source.follow(link, self.budget)
        self.budget.match(len(sheet.data) // 8)
        yield from self._read(tinycss2.parse_stylesheet_bytes(sheet.data)[0], sheet)

    def _read(self, rules: list[Any], source: Source) -> Iterator[tuple[Any, list[Declaration]]]:
        import tinycss2

        for rule in rules:
            if rule.type == "qualified-rule":
                if declarations := _block(rule.content):
                    yield rule.prelude, declarations
            elif rule.type != "at-rule" or rule.lower_at_keyword.endswith(_NO_RULES):
                continue
            elif rule.lower_at_keyword == "media":
                if _applies(tinycss2.serialize(rule.prelude)):
                    yield from self._read(tinycss2.parse_rule_list(rule.content or []), source)
            elif rule.lower_at_keyword == "import":
                parts = [token for token in rule.prelude if token.type != "whitespace"]
                if parts and _applies(tinycss2.serialize(parts[1:])):
                    tokens = getattr(parts[0], "arguments", parts[:1])
                    links = [token.value for token in tokens if token.type in ("url", "string")]
                    yield from self._linked(links[0], source) if links else ()
            else:
                raise unsupported(f"the CSS rule @{rule.lower_at_keyword[:40]}")
