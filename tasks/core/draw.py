"""The stream that a task draws its meaning from, which also makes counterfactual twins."""

from collections.abc import Sequence
from typing import TypeVar

from scenes import Rng

T = TypeVar("T")


class Draw(Rng):
    """A twin repeats every draw of its original, and differs only where the task calls `vary`."""

    def __init__(self, *name: str | int, counterfactual: bool = False) -> None:
        super().__init__(*name)
        self.counterfactual = counterfactual

    def vary(self, value: T, among: Sequence[T]) -> T:
        """`value`; or in a counterfactual twin, one of the others, drawn uniformly.

        Give the value that decides the answer, and others that are different answers.
        """
        if not self.counterfactual:
            return value
        return self.fork("twin").choice([other for other in among if other != value])
