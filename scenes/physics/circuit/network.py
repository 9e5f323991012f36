"""Resistors and ideal meters, nested in series (`+`) and in parallel (`|`)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Self

Place = tuple[int, ...]  # the index of a part at each level of nesting


class Network:
    """Anything with two ends."""

    parts: "tuple[Network, ...]" = ()
    ohms: float

    def __add__(self, other: "Network") -> "Series":
        return Series.of(self, other)

    def __or__(self, other: "Network") -> "Parallel":
        return Parallel.of(self, other)

    def at(self, place: Place) -> "Network":
        return self.parts[place[0]].at(place[1:]) if place else self

    def walk(self, place: Place = ()) -> "Iterator[tuple[Place, Network]]":
        """Every part with its place, the inner before the outer."""
        for i, part in enumerate(self.parts):
            yield from part.walk((*place, i))
        yield place, self

    def resistors(self) -> list[Place]:
        return [place for place, part in self.walk() if isinstance(part, Resistor)]

    def meters(self) -> "dict[Place, Meter]":
        return {place: part for place, part in self.walk() if isinstance(part, Meter)}

    def unknowns(self) -> list[Place]:
        return [place for place, part in self.walk() if isinstance(part, Resistor) and part.hidden]

    def replacing(self, place: Place, new: "Network") -> "Network":
        if not place:
            return new
        assert isinstance(self, _Nest)
        parts = list(self.parts)
        parts[place[0]] = parts[place[0]].replacing(place[1:], new)
        return self.of(*parts)

    def lost_with(self, place: Place, shorted: bool) -> Place:
        """The part that falls idle when a resistor is bridged by a wire, or else is broken."""
        return place[:-1] if isinstance(self.at(place[:-1]), Parallel) == shorted else place

    def without(self, place: Place) -> "Network":
        """With a part taken out of its group."""
        group = self.at(place[:-1])
        assert isinstance(group, _Nest)
        rest = group.parts[: place[-1]] + group.parts[place[-1] + 1 :]
        return self.replacing(place[:-1], type(group)(rest) if len(rest) > 1 else rest[0])

    def watts(self, volts: float) -> dict[Place, float]:
        """The power in each resistor, with `volts` across the whole."""
        return {place: round(math.prod(self.drop(place, volts)), 4) for place in self.resistors()}

    def drop(self, place: Place, volts: float) -> tuple[float, float]:
        """The voltage across a part and the current through it, with `volts` across the whole."""
        part, amperes = self, volts / self.ohms
        for i in place:
            if isinstance(part, Series):
                volts = amperes * part.parts[i].ohms
            else:
                amperes = volts / part.parts[i].ohms
            part = part.parts[i]
        return volts, amperes


@dataclass(frozen=True)
class Resistor(Network):
    """A `hidden` one is labelled R in place of its value."""

    ohms: float
    hidden: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.ohms < math.inf:
            raise ValueError(f"a resistance is positive and finite, not {self.ohms}")

    def __str__(self) -> str:
        return "R" if self.hidden else f"{self.ohms:g} Ω"


@dataclass(frozen=True)
class Meter(Network):
    """An ammeter ("A") goes in series, and a voltmeter ("V") in parallel."""

    unit: str
    shown: float | None = None  # a reading to print beside it

    def __post_init__(self) -> None:
        if self.unit not in ("A", "V"):
            raise ValueError(f"a meter's unit is A or V, not {self.unit!r}")
        vars(self)["ohms"] = 0.0 if self.unit == "A" else math.inf

    def __str__(self) -> str:
        return "ammeter" if self.unit == "A" else "voltmeter"


@dataclass(frozen=True)
class _Nest(Network):
    parts: tuple[Network, ...]
    _sign: str = field(init=False, repr=False)  # so that the two kinds differ field by field

    def __post_init__(self) -> None:
        series, ohms = isinstance(self, Series), [part.ohms for part in self.parts]
        vars(self)["_sign"] = " + " if series else " | "
        if len(ohms) < 2 or (math.inf if series else 0) in ohms or set(ohms) <= {0, math.inf}:
            raise ValueError(
                "a group has two or more parts and a resistor, with ammeters only in series "
                f"and voltmeters only in parallel, unlike {self}"
            )
        vars(self)["ohms"] = round(sum(ohms) if series else 1 / sum(1 / r for r in ohms), 12)

    @classmethod
    def of(cls, *parts: Network) -> Self:
        """A group in which any part of its own kind is opened out."""
        opened = (part.parts if isinstance(part, cls) else (part,) for part in parts)
        return cls(tuple(chain.from_iterable(opened)))

    def __str__(self) -> str:
        return self._sign.join(f"({part})" if part.parts else str(part) for part in self.parts)


class Series(_Nest):
    """Parts end to end."""


class Parallel(_Nest):
    """Parts side by side."""
