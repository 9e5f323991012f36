"""What a question finds in a state."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

from graticule.authoring.answer import Answer
from scenes.meaning.notes import Notes, Step, merged
from scenes.reading.projection import Projection, SetOf
from scenes.style.rng import Rng


class NoAnswer(ValueError):
    """A question has no answer in this state, or more than one."""


class Spread(NamedTuple):
    """How a kind of question reaches any of its answers, given the values that things may take."""

    values: Sequence[Any]
    answers: Callable[[Sequence[Any]], Sequence[Any]]
    toward: Callable[[Sequence[Any], Any, Rng], Any]  # gives a figure that has the answer


@dataclass(frozen=True, init=False)
class Found(Notes):
    """An answer, its witnesses and its steps. Without an annotation, the figure's own is used.

    `notes` are any other fields of `Notes`. The kinds of question also fill in `kind`, whose usual
    wording the prompt may use, and `spread`.
    """

    answer: Answer
    kind: str | None
    spread: Spread | None

    def __init__(
        self,
        answer: Answer,
        annotation: Projection | SetOf | None = None,
        solution: Iterable[Step] = (),
        *,
        kind: str | None = None,
        spread: Spread | None = None,
        **notes: Any,
    ) -> None:
        if not isinstance(answer, Answer):
            raise ValueError(f"Found takes an Answer, such as Answer('integer', {answer!r})")
        Notes.__init__(self, annotation=annotation, solution=solution, **notes)
        vars(self).update(answer=answer, kind=kind, spread=spread)

    def adding(self, **notes: Any) -> "Found":
        """The same, with more of the fields of `Notes`."""
        return replace(self, **merged(self, Notes(**notes)))

    def after(self, *steps: Step) -> "Found":
        """The same, with some steps before its own."""
        return replace(self, solution=chain(steps, self.solution))
