"""Matches CSS selectors, counting the steps: a short selector can take exponentially many."""

import re
from collections.abc import Iterator
from typing import Any

import cssselect2
import tinycss2

from scenegraph.importing.document import Element
from scenegraph.importing.limits import Budget

_COMPILING = 100  # steps that one selector is counted for
_PLAIN = re.compile(r"\s*[\w.#*-]+\s*")


def matching(
    elements: list[Element], preludes: list[Any], budget: Budget
) -> Iterator[tuple[int, ...]]:
    """For each element in the file's order, the rules that match it, from the weakest."""

    class Wrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
        def _counted(self, link: str) -> Iterator[Any]:
            other = self
            while (other := getattr(other, link)) is not None:
                budget.match(1)
                yield other

        ancestors = property(lambda self: self._counted("parent"))
        previous_siblings = property(lambda self: self._counted("previous"))

        @property
        def etree_siblings(self) -> list[Element]:
            element: Element = self.etree_element
            siblings = element.parent.children if element.parent else [element]
            budget.match(len(siblings) // 16)
            return siblings

        @etree_siblings.setter
        def etree_siblings(self, _: object) -> None:
            pass

        def iter_children(self) -> Iterator[Any]:
            budget.match(len(self.etree_children))
            children: Iterator[Any] = super().iter_children()
            return children

    class Matcher(cssselect2.Matcher):  # type: ignore[misc]
        def add_relevant_selectors(self, element: Any, selectors: list[Any], found: Any) -> None:
            if selectors:
                budget.match(len(selectors))
                super().add_relevant_selectors(element, selectors, found)

    matcher = Matcher()
    for rule, prelude in enumerate(preludes):
        budget.match(_COMPILING + 10 * len(prelude))
        try:
            compiled = cssselect2.compile_selector_list(prelude)
        except (cssselect2.SelectorError, SyntaxError, MemoryError):  # which voids the whole rule
            continue
        for selector in compiled:
            if selector.pseudo_element is None:
                matcher.add_selector(selector, rule)

    def rules(wrapper: Wrapper) -> tuple[int, ...]:
        return tuple(rule for *_, rule in matcher.match(wrapper))

    parts = (part for prelude in preludes for part in tinycss2.serialize(prelude).split(","))
    if not all(map(_PLAIN.fullmatch, parts)):
        yield from map(rules, Wrapper.from_xml_root(elements[0]).iter_subtree())
        return
    # Editors write selectors that ask only for a tag, classes and an id, so like elements share.
    known: dict[tuple[str | None, ...], tuple[int, ...]] = {}
    for element in elements:
        name = element.get("id")
        key = element.tag, element.get("class"), name if name in matcher.id_selectors else None
        if key not in known:
            known[key] = rules(Wrapper.from_xml_root(element))
        yield known[key]
