"""The kind of question that is answered by an option card."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from graticule.authoring.answer import Answer
from graticule.authoring.found import Found, NoAnswer
from scenes.meaning.notes import Step
from scenes.meaning.words import listed
from scenes.parts.cards import OptionCards
from scenes.reading.projection import BoxOf

T = TypeVar("T")


class Cards(dict[str, T]):
    """What each option card shows, by its label."""

    def __init__(self, shown: Mapping[str, T]) -> None:
        super().__init__(shown)

    def matching(
        self,
        test: Callable[[T], bool],
        conclusion: str = "That is option $label.",
        *,
        first: Iterable[Step] = (),
        fault: Callable[[str, T], Step] | None = None,
    ) -> Found:
        """The one card that passes a test.

        The solution is the `first` steps, the `fault` of each other card, and the conclusion.
        """
        passing = [label for label, shown in self.items() if test(shown)]
        if len(passing) != 1:
            raise NoAnswer(f"one card must fit, and those that do are {listed(passing)}")
        label, card = passing[0], OptionCards.card(passing[0])

        def steps() -> Iterator[Step]:
            yield from first
            for other, shown in self.items():
                if fault and other != label:
                    yield fault(other, shown)
            yield Step(conclusion.replace("$label", label), card)

        return Found(Answer("option_letter", label), BoxOf(card), steps())
