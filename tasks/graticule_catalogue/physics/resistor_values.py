"""Shapes of resistor networks, and values for them that keep every group's resistance whole."""

from functools import lru_cache

from graticule import Draw
from scenes.physics.circuit import Network, Parallel, Resistor, Series
from scenes.physics.circuit.network import Place
from scenes.style.rng import Rng

LEVELS = (
    "Two resistors, or three in series.",
    "Three resistors, with a parallel group.",
    "Four resistors, in series and in parallel.",
    "Five or six resistors, nested three deep.",
    "Seven resistors, nested up to four deep.",
)
LARGEST = 100  # Ω

_R = Resistor(1)
_PAIR = _R | _R
_SHAPES = (
    (_R + _R, _PAIR, _R + _R + _R),
    (_R + _PAIR, (_R + _R) | _R, _PAIR | _R),
    (
        _R + _PAIR + _R,
        _PAIR + _PAIR,
        _R + ((_R + _R) | _R),
        (_R + _R) | (_R + _R),
        _R + (_PAIR | _R),
        _R | (_R + _PAIR),
    ),
    (
        _R + ((_R + _R) | (_R + _R)),
        _PAIR + ((_R + _R) | _R),
        (_R + _PAIR) | (_R + _R),
        _R + ((_R + _R) | _R | _R) + _R,
        (_R + _PAIR) | (_R + _PAIR),
    ),
    (
        _R + ((_R + _PAIR) | (_R + _R)) + _R,
        _PAIR + ((_R + _PAIR) | (_R + _R)),
        _R + ((_R + _PAIR) | (_R + _PAIR)),
        (_R + ((_R + _R) | _R)) | (_R + _PAIR),
    ),
)


class _TooTight(Exception):
    """The values drawn so far leave none for the rest."""


def shape(rng: Draw) -> Network:
    """A network of the level's difficulty, with the parts of each group in any order."""

    def mixed(part: Network) -> Network:
        if not isinstance(part, Series | Parallel):
            return part
        return type(part)(tuple(map(mixed, rng.shuffled(part.parts))))

    return mixed(rng.choice(rng.by_level(*_SHAPES)))


def with_total(rng: Rng, network: Network, ohms: int) -> Network:
    """The same shape with a resistance of `ohms`, which is from 4 to 24."""
    while True:
        try:
            return _shared(rng, network, ohms)
        except _TooTight:
            continue


def with_hidden(rng: Rng, network: Network, place: Place, ohms: int) -> Network:
    """The same shape, with a hidden resistor of `ohms` at a place."""
    while True:
        try:
            return _grown(rng, network, place, ohms)
        except _TooTight:
            continue


@lru_cache(maxsize=256)
def _pairs(ohms: int) -> list[tuple[int, int]]:
    """The whole resistances that make `ohms` in parallel, since (a - R)(b - R) = R²."""
    both = ((ohms + d, ohms + ohms**2 // d) for d in range(1, LARGEST) if ohms**2 % d == 0)
    return [pair for pair in both if max(pair) <= LARGEST]


@lru_cache(maxsize=256)
def _partners(ohms: int) -> list[int]:
    """The resistances that make a whole one in parallel with `ohms`."""
    return [other for other in range(2, LARGEST + 1) if ohms * other % (ohms + other) == 0]


def _without(group: Series | Parallel, index: int) -> Network:
    rest = group.parts[:index] + group.parts[index + 1 :]
    return type(group)(rest) if len(rest) > 1 else rest[0]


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
    return part.of(_shared(rng, part.parts[0], first), _shared(rng, _without(part, 0), rest))


def _grown(rng: Rng, part: Network, place: Place, ohms: int) -> Network:
    """Build outwards from the hidden resistor."""
    if not isinstance(part, Series | Parallel):
        return Resistor(ohms, hidden=True)
    index, inner = place[0], _grown(rng, part.parts[place[0]], place[1:], ohms)
    choices = range(2, 17) if isinstance(part, Series) else _partners(round(inner.ohms))
    if not choices:
        raise _TooTight
    rest = _shared(rng, _without(part, index), rng.choice(choices))
    others = rest.parts if len(part.parts) > 2 else (rest,)
    return type(part)((*others[:index], inner, *others[index:]))
