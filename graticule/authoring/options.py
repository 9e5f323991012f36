"""Exchangeable options: the set is drawn first, and the right one is then picked from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, Generic, TypeVar

from graticule.authoring.answer import Answer
from graticule.authoring.problem import Problem
from scenes import Caption, Figure, OptionCards, Sheet
from scenes.meaning.draw import Draw
from scenes.reading.projection import BoxOf

T = TypeVar("T")


@dataclass(frozen=True)
class Options(Generic[T]):
    values: dict[str, T]
    label: str  # the right one

    @property
    def correct(self) -> T:
        return self.values[self.label]

    @property
    def card(self) -> str:
        """The role of the right card."""
        return OptionCards.card(self.label)

    def where(self, test: Callable[[T], bool]) -> list[str]:
        """The labels of the options that pass a test."""
        return [label for label, value in self.values.items() if test(value)]

    def cards(self, show: Callable[[T], str | Figure] = str) -> OptionCards:
        """A card for each option, holding the text or the figure that `show` makes of it."""
        shown = {label: show(value) for label, value in self.values.items()}
        return OptionCards(
            {k: Caption((v,)) if isinstance(v, str) else v for k, v in shown.items()}
        )

    def facts(self, cards: OptionCards) -> dict[str, Any]:
        shown = {label: str(content) for label, content in cards.contents.items()}
        return {"options": shown, "correct_option_letter": self.label}

    def problem(
        self,
        figure: Figure | None,
        show: Callable[[T], str | Figure] = str,
        *,
        fits: Callable[[T], bool],
        facts: Mapping[str, Any],
        **fields: Any,
    ) -> Problem:
        """The problem of choosing among these options. With no figure, the cards are the picture.

        `fits` says afresh whether an option suits the figure. `fields` are those of `Problem`, in
        which the annotation is the right card's box unless another is given.
        """
        cards = self.cards(show)
        return Problem(
            figure=cards if figure is None else Sheet(figure, cards),
            answer=Answer("option_letter", self.label),
            facts={**facts, **self.facts(cards)},
            fitting=self.where(fits),
            **{"annotation": BoxOf(self.card), **fields},
        )


def pick_one(
    rng: Draw,
    candidates: Iterable[T],
    labels: str = "",
    *,
    label: str | None = None,
    where: Callable[[T], bool] | None = None,
) -> Options[T]:
    """Deal the candidates to the labels (from A) at random, and pick one uniformly as the answer.

    Pins condition the draw: `label` fixes the answer's label, and `where` limits its value.
    """
    values = rng.shuffled(candidates)
    labels = labels or ascii_uppercase[: len(values)]
    if len(values) != len(labels) or len(set(values)) != len(values):
        raise ValueError(f"labels {labels} need {len(labels)} different options, not {values}")
    allowed = [i for i, value in enumerate(values) if where is None or where(value)]
    if not allowed:
        raise ValueError(f"none of the options {values} meets the pinned parameters")
    picked, place = rng.choice(allowed), rng.below(len(labels))
    place = labels.index(label) if label else place
    values[picked], values[place] = values[place], values[picked]
    return Options(dict(zip(labels, values, strict=True)), rng.vary(labels[place], labels))
