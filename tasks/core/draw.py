"""The stream that a task draws its meaning from, which also makes counterfactual twins."""

from collections.abc import Sequence
from typing import TypeVar

from scenes import Rng

T = TypeVar("T")


class Draw(Rng):
    """A twin repeats every draw of its original, and differs only where the task calls `vary`."""

    def __init__(
        self,
        *name: str | int,
        counterfactual: bool = False,
        level: int | None = None,
        levels: int = 5,
    ) -> None:
        super().__init__(*name)
        self.counterfactual, self._levels = counterfactual, levels
        self.known_level = level  # None until one is drawn

    @property
    def level(self) -> int:
        """The level asked for; or with none, one of the task's, drawn uniformly."""
        self.known_level = self.known_level or self.fork("level").integer(1, self._levels)
        return self.known_level

    def by_level(self, first: T, second: T, third: T, fourth: T, fifth: T) -> T:
        return (first, second, third, fourth, fifth)[self.level - 1]

    def decide(self, among: Sequence[T]) -> T:
        """Draw the value that decides the answer. A counterfactual twin gets another."""
        return self.vary(self.choice(among), among)

    def vary(self, value: T, among: Sequence[T]) -> T:
        """`value`; or in a counterfactual twin, one of the others, drawn uniformly.

        Give the value that decides the answer, and others that are different answers.
        """
        if not self.counterfactual:
            return value
        return self.fork("twin").choice([other for other in among if other != value])
