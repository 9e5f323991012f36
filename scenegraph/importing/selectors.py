"""Matches CSS selectors, counting the steps: a short selector can take exponentially many."""

from collections.abc import Iterator
from typing import Any

import cssselect2

from scenegraph.importing.document import Element
from scenegraph.importing.limits import Budget

_COMPILING = 100  # steps that one selector is counted for


def matching(root: Element, preludes: list[Any], budget: Budget) -> Iterator[tuple[int, ...]]:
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
            siblings: list[Element] = (self.etree_element.parent or self).children
            budget.match(len(siblings) // 16)
            return siblings

        @etree_siblings.setter
        def etree_siblings(self, _: object) -> None:
            pass

        @property
        def children(self) -> list[Element]:
            return [self.etree_element]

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
    for wrapper in Wrapper.from_xml_root(root).iter_subtree():
        yield tuple([rule for *_, rule in matcher.match(wrapper)])
