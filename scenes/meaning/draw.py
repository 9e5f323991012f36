"""The stream that a problem's meaning is drawn from, which also makes counterfactual twins."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from scenes.style.rng import Rng

T = TypeVar("T")


class Draw(Rng):
    """A twin repeats every draw of its original, and differs only where `vary` is called.

    `pins` holds the parameters that the user fixed, with the "level" and "designs" asked for.
    """

    def __init__(
        self,
        *name: str | int,
        counterfactual: bool = False,
        level: int | None = None,
        levels: int = 5,
        pins: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(*name)
        self.counterfactual, self._levels, self.pins = counterfactual, levels, pins or {}
        self.known_level = level  # None until one is drawn
        self.varied = False

    @property
    def level(self) -> int:
        """The level asked for; or with none, one of the task's, drawn uniformly."""
        self.known_level = self.known_level or self.fork("level").integer(1, self._levels)
        return self.known_level

    def by_level(self, *values: T) -> T:
        """One value for each level, from the first."""
        if len(values) < self._levels:
            raise ValueError(f"there are {self._levels} levels, and by_level has {len(values)}")
        return values[self.level - 1]

    def pinned(self, name: str, drawn: Any) -> Any:
        """The user's value of a parameter, or else the one drawn."""
        return self.pins.get(name, drawn)

    def decide(self, among: Sequence[T]) -> T:
        """Draw the value that decides the answer. A counterfactual twin gets another."""
        return self.vary(self.choice(among), among)

    def vary(self, value: T, among: Sequence[T]) -> T:
        """`value`; or in a counterfactual twin, one of the others, drawn uniformly.

        Give the value that decides the answer, and others that are different answers.
        """
        self.varied = True
        if not self.counterfactual:
            return value
        return self.fork("twin").choice([other for other in among if other != value])
