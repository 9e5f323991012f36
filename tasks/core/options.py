"""Exchangeable options: the set is drawn first, and the right one is then picked from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from scenes import Caption, Figure, OptionCards
from tasks.core.draw import Draw

T = TypeVar("T")


@dataclass(frozen=True)
class Options(Generic[T]):
    values: dict[str, T]
    label: str  # the right one

    @property
    def correct(self) -> T:
        return self.values[self.label]

    def where(self, test: Callable[[T], bool]) -> list[str]:
        """The labels of the options that pass a test."""
        return [label for label, value in self.values.items() if test(value)]

    def cards(self, show: Callable[[T], str | Figure] = str) -> OptionCards:
        """A card for each option, holding the text or the figure that `show` makes of it."""
        shown = {label: show(value) for label, value in self.values.items()}
        return OptionCards(
            {k: Caption((v,)) if isinstance(v, str) else v for k, v in shown.items()}
        )


def pick_one(
    rng: Draw,
    candidates: Iterable[T],
    labels: str,
    *,
    label: str | None = None,
    where: Callable[[T], bool] | None = None,
) -> Options[T]:
    """Deal the candidates to the labels at random, and pick one uniformly as the answer.

    Pins condition the draw: `label` fixes the answer's label, and `where` limits its value.
    """
    values = rng.shuffled(candidates)
    if len(values) != len(labels) or len(set(values)) != len(values):
        raise ValueError(f"labels {labels} need {len(labels)} different options, not {values}")
    allowed = [i for i, value in enumerate(values) if where is None or where(value)]
    if not allowed:
        raise ValueError(f"none of the options {values} meets the pinned parameters")
    picked, place = rng.choice(allowed), rng.below(len(labels))
    place = labels.index(label) if label else place
    values[picked], values[place] = values[place], values[picked]
    return Options(dict(zip(labels, values, strict=True)), rng.vary(labels[place], labels))
