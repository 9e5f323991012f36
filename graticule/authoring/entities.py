"""The shared kinds of question about a figure's things: select some, then ask one thing of them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from graticule.authoring import steering
from graticule.authoring.answer import Answer
from graticule.authoring.found import Found, NoAnswer, Spread
from graticule.authoring.steering import Values
from scenes.meaning.notes import Step
from scenes.meaning.words import listed, ordinal, spoken_number
from scenes.reading.evidence import Lead, Shown
from scenes.reading.projection import BoxOf, Projection, SetOf
from scenes.style.rng import Rng


class Entity(NamedTuple):
    """A thing in a figure: a bar, a die, a cell. Its `name` is how the picture labels it."""

    key: Any
    value: Any
    role: str
    name: str = ""

    def __str__(self) -> str:
        value = spoken_number(self.value)
        return f"{self.name} ({value})" if self.name else value


class _Filter(NamedTuple):
    test: Callable[[Any], bool]
    wording: str


@dataclass(frozen=True)
class Entities:
    """Things with a value each. `noun` is what one is, and `called` what they are together.

    values, revalued: what a value may be, and the figure with some changed, by key. With these,
        a question spreads its answers evenly and makes its own twin.
    mark: makes a witness of a role.
    reading: the step that finds one thing's value, where a question is about one or two.
    unit, tolerance: of an answer that is a number.
    name_type: the type of an answer that is a name, such as "integer" for years.
    share: of each thing's ink, how much must be visible.
    length: the side of a thing's box that shows its value, by which a winner must visibly lead.
    """

    members: Sequence[Entity]
    noun: str
    called: str
    _: KW_ONLY
    values: Values = ()
    revalued: Callable[[Mapping[Any, Any]], Any] | None = None
    mark: Callable[[str], Projection] = BoxOf
    reading: Callable[[Entity], Step] | None = None
    unit: str | None = None
    tolerance: float | None = None
    name_type: str = "string"
    share: float = 1
    length: Literal["width", "height"] | None = None
    _filters: tuple[_Filter, ...] = field(default=(), repr=False)

    def pick(self, *keys: Hashable) -> "Entities":
        """Those with some keys, in that order."""
        by_key = {entity.key: entity for entity in self.members}
        if missing := [key for key in keys if key not in by_key]:
            raise NoAnswer(f"there is no {self.noun} {listed(missing, 'or')}")
        return replace(self, members=[by_key[key] for key in keys])

    def where(self, test: Callable[[Any], bool], wording: str) -> "Entities":
        """Those whose values pass a test. `wording` follows "those that", as in "are even"."""
        return replace(self, _filters=(*self._filters, _Filter(test, wording)))

    def above(self, limit: Any) -> "Entities":
        return self.where(lambda value: value > limit, f"are above {spoken_number(limit)}")

    def below(self, limit: Any) -> "Entities":
        return self.where(lambda value: value < limit, f"are below {spoken_number(limit)}")

    def count(self) -> Found:
        """How many there are."""
        kept, size = self._kept, len(self.members)
        spread = self._nudging(
            lambda values: sum(map(self._passes, values)), lambda _: range(size + 1)
        )
        last = Step(f"The count is {len(kept)}.")
        return self._found("count", Answer("integer", len(kept)), kept, last, spread=spread)

    def total(self) -> Found:
        """The sum of their values."""
        kept = self._kept
        total = sum(entity.value for entity in kept)

        def terms(values: Values) -> list[Any]:
            return [value if self._passes(value) else 0 for value in values]

        spread = self._nudging(
            lambda values: sum(terms(values)),
            lambda possible: steering.totals(frozenset(terms(possible)), len(self.members)),
        )
        working = " + ".join(_term(entity.value) for entity in kept) + " = "
        last = Step(f"The total is {working if len(kept) > 1 else ''}{spoken_number(total)}.")
        return self._found("total", self._number(total), kept, last, spread=spread)

    def value(self, key: Hashable) -> Found:
        """Look up one's value."""
        one = self.pick(key)
        (entity,) = one.members
        spread = one._nudging(lambda values: values[0], lambda possible: possible)
        return one._found("value", self._number(entity.value), entity, spread=spread)

    def difference(self, greater: Hashable, lesser: Hashable) -> Found:
        """By how much one exceeds another."""
        pair = self.pick(greater, lesser)
        high, low = (entity.value for entity in pair.members)
        spread = pair._nudging(lambda values: values[0] - values[1], steering.gaps)
        working = f"{spoken_number(high)} − {_term(low)} = {spoken_number(high - low)}"
        last = Step(f"The difference is {working}.")
        answer = self._number(high - low)
        return pair._found("difference", answer, pair.members, last, spread=spread)

    def ranked(self, place: int, *, smallest: bool = False) -> Found:
        """The name of the one in a place, counted from 1 at the largest or at the smallest."""
        order = sorted(self._kept, key=lambda entity: entity.value, reverse=not smallest)
        rivals = [*pairwise(order[: place + 1])]
        if len(order) < place or any(one.value == two.value for one, two in rivals):
            raise NoAnswer(f"no one {self.noun} is in place {place}")
        winner, end = order[place - 1], "smallest" if smallest else "largest"
        rank = end if place == 1 else f"{ordinal(place)} {end}"
        steps = [Step(f"From the {end}, the order is {listed(e.name for e in order)}.")]
        found = self._named(winner, *steps * (place > 1), Step(f"The {rank} is {winner.name}."))
        if not self.length:
            return found
        leads = [Lead(one.role, two.role, self.length, smallest) for one, two in rivals]
        return found.adding(evidence=leads)

    def largest(self) -> Found:
        return self.ranked(1)

    def smallest(self) -> Found:
        return self.ranked(1, smallest=True)

    def compare(self, one: Hashable, other: Hashable, *, equal: str | None = None) -> Found:
        """The name of the greater of two. `equal` is the answer to a tie, if one may occur."""
        pair = self.pick(one, other)
        if equal is None:
            return pair.largest()
        first, second = pair.members
        outcomes = {first.name: 1, equal: 0, second.name: -1}

        def sign(values: Values) -> int:
            return int(values[0] > values[1]) - int(values[0] < values[1])

        outcome = [*outcomes][1 - sign([first.value, second.value])]
        spread = pair._nudging(sign, lambda _: [*outcomes.values()])
        last = Step("They are equal." if outcome == equal else f"The greater is {outcome}.")
        answer = self._name(outcome)
        return pair._found("comparison", answer, pair.members, last, spread=spread)

    def only(self) -> Found:
        """The name of the one that is left."""
        if len(kept := self._kept) != 1:
            raise NoAnswer(f"one {self.noun} must fit, and {len(kept)} do")
        return self._named(kept[0], Step(f"So it is {kept[0].name}."))

    def odd_one_out(self) -> Found:
        """The name of the one whose value no other has."""
        counts = Counter(entity.value for entity in self._kept)
        return self.where(lambda value: counts[value] == 1, "are like no other").only()

    def follow(self, start: Hashable) -> Found:
        """The name of the one at which a path ends. Each value is the key of the next, or None."""
        by_key, path = {entity.key: entity for entity in self.members}, [*self.pick(start).members]
        while (onward := path[-1].value) is not None:
            if onward not in by_key or len(path) == len(by_key):
                raise NoAnswer(f"the path from {path[0].name} has no end")
            path.append(by_key[onward])
        steps = (Step(f"{a.name} leads to {b.name}.", a.role, b.role) for a, b in pairwise(path))
        end = path[-1]
        last = Step(f"The path ends at {end.name}.", end.role)
        found = self._found("name", self._name(end.name), end)
        return replace(found, solution=(*steps, last))

    def _passes(self, value: Any) -> bool:
        return all(test(value) for test, _ in self._filters)

    @property
    def _kept(self) -> list[Entity]:
        return [entity for entity in self.members if self._passes(entity.value)]

    def _number(self, value: Any) -> Answer:
        plain = self.unit is None and self.tolerance is None
        whole = plain and all(each % 1 == 0 for each in (value, *self.values))
        return Answer("integer" if whole else "number", value, self.unit, self.tolerance)

    def _name(self, name: str) -> Answer:
        return Answer(self.name_type, int(name) if self.name_type == "integer" else name)

    def _named(self, winner: Entity, *steps: Step) -> Found:
        """A winner's name. Any other becomes the winner by taking its value."""

        def toward(_: Values, rival: Hashable, __: Rng) -> Any:
            assert self.revalued
            (other,) = self.pick(rival).members
            return self.revalued({winner.key: other.value, other.key: winner.value})

        keys = [entity.key for entity in self.members]
        spread = Spread(self.values, lambda _: keys, toward) if self.revalued else None
        answer = self._name(winner.name)
        return self._found("name", answer, winner, *steps, spread=spread)

    def _nudging(
        self, measure: Callable[[Values], Any], answers: Callable[[Values], Values]
    ) -> Spread | None:
        def toward(possible: Values, wanted: Any, rng: Rng) -> Any:
            assert self.revalued
            keys, values, *_ = zip(*self.members, strict=True)
            values = (*steering.nudged(values, possible, measure, wanted, rng),)
            return self.revalued(dict(zip(keys, values, strict=True)))

        return Spread(self.values, answers, toward) if self.revalued else None

    def _found(
        self,
        kind: str,
        answer: Answer,
        witnesses: Entity | Sequence[Entity],
        *last: Step,
        spread: Spread | None = None,
    ) -> Found:
        """The `last` steps speak of the witnesses."""
        marked: Projection | SetOf
        if isinstance(witnesses, Entity):
            roles, marked = [witnesses.role], self.mark(witnesses.role)
        else:
            marked = SetOf(self.mark, roles := [entity.role for entity in witnesses])

        def steps() -> Iterator[Step]:
            yield from self._selection()
            yield from (Step(step.text, *roles) for step in last)

        return Found(
            answer,
            marked,
            steps(),
            kind=kind,
            spread=spread,
            evidence=[Shown(tuple(entity.role for entity in self.members), share=self.share)],
            prompt_fields={"thing": self.noun},
        )

    def _selection(self) -> Iterator[Step]:
        kept = self.members
        if self.reading and len(kept) <= 2:
            yield from map(self.reading, kept)
        else:
            yield Step(f"Read {self.called}: {listed(kept)}.", *(entity.role for entity in kept))
        for test, wording in self._filters:
            kept = [entity for entity in kept if test(entity.value)]
            roles = (entity.role for entity in kept)
            yield Step(f"Keep those that {wording}: {listed(kept)}.", *roles)


def _term(value: Any) -> str:
    return f"({spoken_number(value)})" if value < 0 else spoken_number(value)
