"""Shapes of resistor networks, and values for them that keep every group's resistance whole."""

from contextlib import suppress
from functools import lru_cache
from math import isclose
from typing import NamedTuple

from scenes.meaning.draw import Draw
from scenes.physics.circuit.figure import ResistorCircuit
from scenes.physics.circuit.network import Meter, Network, Parallel, Place, Resistor, Series
from scenes.style.rng import Rng

TOTALS = range(4, 25)  # Ω
MISSING = (3, 4, 5, 6, 8, 9, 10, 12, 15, 18, 20, 24)  # Ω; each has a partner in parallel
READINGS = {"ammeter": [k / 5 for k in range(1, 13)], "voltmeter": [*map(float, range(1, 13))]}
_MOST_VOLTS = 72
LARGEST = 100  # Ω


class Level(NamedTuple):
    description: str
    shapes: tuple[Network, ...]
    depth: int = 0  # the fewest groups that a metered or an unknown resistor lies within

    def __str__(self) -> str:
        return self.description


_R = Resistor(1)
_ROW, _PAIR = _R + _R, _R | _R
_FORK, _BYPASS = _R + _PAIR, _ROW | _R
_LADDER = _R | _FORK
_BRANCHES = (_R + _LADDER) | _FORK
LEVELS = (
    Level("Two resistors, or three in series.", (_ROW, _PAIR, _ROW + _R)),
    Level("Three resistors, with a parallel group.", (_FORK, _BYPASS, _PAIR | _R)),
    Level(
        "Four resistors, in series and in parallel.",
        (_FORK + _R, _PAIR + _PAIR, _R + _BYPASS, _ROW | _ROW, _R + (_PAIR | _R), _R | _FORK),
    ),
    Level(
        "Five or six resistors, nested three deep.",
        (
            _R + (_ROW | _ROW),
            _PAIR + _BYPASS,
            _FORK | _ROW,
            _R + (_BYPASS | _R) + _R,
            _FORK | _FORK,
        ),
    ),
    Level(
        "Seven resistors, nested up to four deep.",
        (
            _R + (_FORK | _ROW) + _R,
            _PAIR + (_FORK | _ROW),
            _R + (_FORK | _FORK),
            (_R + _BYPASS) | _FORK,
        ),
    ),
    Level(
        "Eight resistors, nested up to five deep.",
        ((_FORK | _ROW) + _BYPASS, _R + ((_R + _BYPASS) | _FORK)),
        depth=2,
    ),
    Level(
        "Nine resistors, nested up to six deep.",
        ((_FORK | _FORK) + _BYPASS, _R + _BRANCHES),
        depth=3,
    ),
    Level(
        "Eleven resistors, nested up to six deep.",
        (_BYPASS + _BRANCHES, (_PAIR + _BYPASS) | (_R + _LADDER + _R)),
        depth=3,
    ),
    Level(
        "Thirteen resistors, nested six deep.",
        ((_FORK | _ROW) + _BRANCHES, _R + ((_PAIR + _BYPASS) | (_R + _LADDER + _PAIR))),
        depth=3,
    ),
    Level(
        "Sixteen resistors, nested up to eight deep.",
        (
            ((_R + ((_R + _LADDER) | _ROW)) | (_PAIR + _BYPASS)) + _BYPASS,
            (_R + _LADDER + _BYPASS) | ((_FORK | _ROW) + _BYPASS),
        ),
        depth=4,
    ),
)


class _TooTight(Exception):
    """The values drawn so far leave none for the rest."""


def between_terminals(rng: Draw, level: Level) -> ResistorCircuit:
    blank, ohms = _shape(rng, level), rng.vary(rng.pinned("ohms", rng.choice(TOTALS)), TOTALS)
    return ResistorCircuit(_with_total(rng, blank, ohms))


def metered(rng: Draw, level: Level) -> ResistorCircuit:
    kind = rng.pinned("meter", rng.choice([*READINGS]))
    reading, meter = rng.choice(READINGS[kind]), Meter(kind[0].upper())
    supplies: dict[float, int] = {}
    # A large network of few ohms is all ones and twos.
    totals = (14, 24) if level.depth else (4, 16)
    while reading not in supplies or len(supplies) < 2:
        network = _with_total(rng, _shape(rng, level), rng.integer(*totals))
        for place in rng.shuffled(_deep(network, level)):
            if reading in (supplies := _supplies(network, place, kind, reading)):
                break
    volts, resistor = supplies[rng.vary(reading, [*supplies])], network.at(place)
    probed = resistor + meter if kind == "ammeter" else resistor | meter
    return ResistorCircuit(network.replacing(place, probed), volts)


def _supplies(network: Network, place: Place, kind: str, wanted: float) -> dict[float, int]:
    """For each reading at a resistor, the whole voltage that gives it through short decimals.

    There are none unless `wanted` is one, and none if a voltmeter would only repeat the battery's.
    """
    share = network.drop(place, 1)[kind == "ammeter"]

    def is_clean(reading: float) -> bool:
        volts = round(reading / share)
        if not (isclose(volts * share, reading) and volts <= _MOST_VOLTS):
            return False
        steps = (x for n in range(len(place) + 1) for x in network.drop(place[:n], volts))
        return all(isclose(x, round(x, 2)) for x in steps)

    if (kind == "voltmeter" and isclose(share, 1)) or not is_clean(wanted):
        return {}
    return {reading: round(reading / share) for reading in READINGS[kind] if is_clean(reading)}


def with_unknown(rng: Draw, level: Level) -> ResistorCircuit:
    blank = _shape(rng, level)
    place, before = rng.choice(_deep(blank, level)), rng.choice((False, True))
    ohms = rng.vary(int(rng.pinned("ohms", rng.choice(MISSING))), MISSING)
    network = _with_hidden(rng, blank, place, ohms)
    total = round(network.ohms)
    tenths = [k for k in range(1, 41) if k * total % 10 == 0 and k * total <= 10 * _MOST_VOLTS]
    amperes = rng.choice(tenths or [10]) / 10
    meter = Meter("A", amperes)
    return ResistorCircuit(meter + network if before else network + meter, round(amperes * total))


def powered(rng: Rng, level: Level) -> ResistorCircuit:
    """Across a battery that gives a whole number of amperes."""
    ohms = rng.choice(TOTALS[len(TOTALS) // 2 :] if level.depth else TOTALS)
    return ResistorCircuit(_with_total(rng, _shape(rng, level), ohms), ohms * rng.integer(1, 3))


def with_one_marked(rng: Rng, level: Level) -> ResistorCircuit:
    """Between terminals, with R in place of one value."""
    network = powered(rng, level).network
    place = rng.choice(_deep(network, level))
    return ResistorCircuit(network.replacing(place, Resistor(1, hidden=True)))


def _deep(network: Network, level: Level) -> list[Place]:
    return [place for place in network.resistors() if len(place) >= level.depth]


def _shape(rng: Rng, level: Level) -> Network:
    """One of a level's shapes, with the parts of each group in any order."""

    def mixed(part: Network) -> Network:
        if not isinstance(part, Series | Parallel):
            return part
        return type(part)(tuple(map(mixed, rng.shuffled(part.parts))))

    return mixed(rng.choice(level.shapes))


def _with_total(rng: Rng, network: Network, ohms: int) -> Network:
    """The same shape with a resistance of `ohms`, which is from 4 to 24."""
    while True:
        with suppress(_TooTight):
            return _shared(rng, network, ohms)


def _with_hidden(rng: Rng, network: Network, place: Place, ohms: int) -> Network:
    """The same shape, with a hidden resistor of `ohms` at a place."""
    while True:
        with suppress(_TooTight):
            return _grown(rng, network, place, ohms)


@lru_cache(maxsize=256)
def _pairs(ohms: int) -> list[tuple[int, int]]:
    """The whole resistances that make `ohms` in parallel, since (a - R)(b - R) = R²."""
    both = ((ohms + d, ohms + ohms**2 // d) for d in range(1, LARGEST) if ohms**2 % d == 0)
    return [pair for pair in both if max(pair) <= LARGEST]


@lru_cache(maxsize=256)
def _partners(ohms: int) -> list[int]:
    """The resistances that make a whole one in parallel with `ohms`."""
    return [other for other in range(2, LARGEST + 1) if ohms * other % (ohms + other) == 0]


def _shared(rng: Rng, part: Network, ohms: int) -> Network:
    """Share a resistance out, from the whole down to the resistors."""
    if not isinstance(part, Series | Parallel):
        return Resistor(ohms)
    if isinstance(part, Series):
        if ohms < len(part.parts):
            raise _TooTight
        first = rng.integer(1, ohms - len(part.parts) + 1)
        rest = ohms - first
    elif _pairs(ohms):
        first, rest = rng.choice(_pairs(ohms))
    else:
        raise _TooTight
    return part.of(_shared(rng, part.parts[0], first), _shared(rng, part.without((0,)), rest))


def _grown(rng: Rng, part: Network, place: Place, ohms: int) -> Network:
    """Build outwards from the hidden resistor."""
    if not isinstance(part, Series | Parallel):
        return Resistor(ohms, hidden=True)
    index, inner = place[0], _grown(rng, part.parts[place[0]], place[1:], ohms)
    choices = range(2, 17) if isinstance(part, Series) else _partners(round(inner.ohms))
    if not choices:
        raise _TooTight
    rest = _shared(rng, part.without((index,)), rng.choice(choices))
    others = rest.parts if len(part.parts) > 2 else (rest,)
    return type(part)((*others[:index], inner, *others[index:]))
