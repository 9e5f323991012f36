"""Fields of icons that are built round something to count or to find."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

from scenegraph import Point
from scenes.meaning.draw import Draw
from scenes.meaning.plane import bearing
from scenes.perception.icon_field import DISC, Field, Level, strewn
from scenes.perception.icons import HANDED, KINDS, LONG, ROUND, Icon, Motif

Hunt = tuple[Field, dict[str, Any]]  # with what its question is given

_MOST_DISCS = 30
_WIDE = 28, 95  # degrees by which a rocket that misses clears the edge of its target
_FURTHER, _MORE = 1.15, 10  # a rival is this many times as far as the nearest icon, and px more


def _kinds(rng: Draw, level: Level) -> list[str]:
    if level.alike:  # round objects overlap the most
        return rng.sample(ROUND if level.crowded else rng.choice((ROUND, LONG)), level.kinds)
    return rng.sample(HANDED if level.mirrored else KINDS, level.kinds)


def _any_finish(rng: Draw, kind: str) -> Motif:
    return Motif(kind, bool(rng.below(2)))


def forms(level: Level, kinds: Sequence[str]) -> list[Motif]:
    hands = (False, True) if level.mirrored else (False,)
    return [Motif(*parts) for parts in product(kinds, (False, True), hands)]


def _clutter(rng: Draw, level: Level, kinds: Sequence[str], *, numbered: bool = False) -> Field:
    pool = forms(level, kinds)
    motifs = [rng.choice(pool) for _ in range(level.icons)]
    return strewn(rng, motifs, turned=level.turned, numbered=numbered, crowded=level.crowded)


def with_count(rng: Draw, level: Level) -> Hunt:
    """With a motif to count, among others of its object that have the wrong finish."""
    kind, *others = _kinds(rng, level)
    clutter, wanted = _clutter(rng, level, others), _any_finish(rng, kind)
    misses = rng.integer(1, 3 * level.most // 2)
    spots = rng.sample(range(level.icons), level.most + misses)
    motifs = dict.fromkeys(spots[-misses:], Motif(kind, not wanted.solid))
    motifs |= dict.fromkeys(spots[: rng.decide(level.sought)], wanted)
    return clutter.showing(motifs), {"kind": kind, "finish": wanted.finish}


def with_variety(rng: Draw, level: Level) -> Hunt:
    """A few designs are very common, and most of the others appear only once."""
    designs = rng.shuffled(forms(level, _kinds(rng, level)))
    count = rng.decide(level.sought)
    recurring = rng.integer(max(2, count // 4), max(2, count // 2))
    common = (designs[int(recurring * rng.uniform() ** 1.5)] for _ in range(level.icons - count))
    motifs, layout = [*designs[:count], *common], rng.fork("layout")  # which a twin repeats
    return strewn(layout, motifs, turned=level.turned, crowded=level.crowded), {}


def depth_in(corners: Sequence[Point], point: Point) -> float:
    """How far a point is inside the nearest side of a triangle; negative if it is outside."""
    a, b, c = (complex(*corner) for corner in corners)
    if ((c - a) / (b - a)).imag < 0:
        b, c = c, b
    at = complex(*point)
    return min(((at - p) / (q - p)).imag * abs(q - p) for p, q in pairwise((a, b, c, a)))


def _corners(rng: Draw, figure: Field) -> list[int]:
    """Three icons near the edge, about a third of the way round from each other."""
    (width, height), start, found = figure.size, rng.uniform(0, math.tau), []
    for third in range(3):
        way = cmath.rect(0.55, start + math.tau * third / 3 + rng.uniform(-0.2, 0.2))
        aim = width * (0.5 + way.real), height * (0.5 + way.imag)
        distances = [math.dist(icon.place, aim) for icon in figure.icons]
        found.append(distances.index(min(distances)))
    return found


def with_triangle(rng: Draw, level: Level) -> Hunt:
    """With an object to count, and the three that mark the corners of where to count it."""
    kind, *kinds = _kinds(rng, level._replace(kinds=level.kinds + 3))
    marks, others = kinds[:3], kinds[3:]
    inside: list[int] = []
    while len(inside) <= level.least:
        clutter = _clutter(rng, level, others)
        corners, clear = _corners(rng, clutter), clutter.radius + 6
        triangle = [clutter.icons[corner].place for corner in corners]
        depths = [depth_in(triangle, icon.place) for icon in clutter.icons]
        # Those near a side come first, for they are the hardest to call.
        order = sorted(range(level.icons), key=lambda i: abs(depths[i]) * rng.uniform(0.2, 1))
        inside = [index for index in order if depths[index] > clear]
    outside = [index for index in order if depths[index] < -clear]
    spots = outside[: rng.integer(2, 3 * level.most)]
    spots += inside[: rng.decide(range(level.least, min(level.most, len(inside)) + 1))]
    named = (*((spot, kind) for spot in spots), *zip(corners, marks, strict=True))
    figure = clutter.showing({spot: _any_finish(rng, name) for spot, name in named})
    return figure, {"kind": kind, "corners": marks}


def with_loner(rng: Draw, level: Level) -> Hunt:
    """Every family is as large as the next and has two forms, so no tally finds the loner."""
    if level.mirrored:
        families = [Motif(*parts) for parts in product(_kinds(rng, level), (False, True))]
        forms = [(motif, motif._replace(mirrored=True)) for motif in families]
    else:
        forms = [(Motif(kind), Motif(kind, True)) for kind in _kinds(rng, level)]
    size, motifs = level.icons // len(forms), list[Motif]()
    for place, pair in enumerate(rng.shuffled(forms)):
        few, many = rng.shuffled(pair)
        count = rng.choice((0, 2, 2)) if place else 1
        motifs += [few] * count + [many] * (size - count)
    figure = strewn(rng, motifs, turned=level.turned, numbered=True)
    here = [icon.motif for icon in figure.icons].index(motifs[0])
    there = rng.vary(here, range(len(motifs)))
    return figure.showing({here: figure.icons[there].motif, there: motifs[0]}), {}


def with_copies(rng: Draw, level: Level) -> Hunt:
    """With the number of an icon that has some matches, and at least as many near misses."""
    kinds = _kinds(rng, level)
    clutter, sample = _clutter(rng, level, kinds, numbered=True), rng.below(level.icons)
    wanted = clutter.icons[sample].motif
    miss = Motif(wanted.kind, wanted.solid, not wanted.mirrored)
    miss = miss if level.mirrored else Motif(wanted.kind, not wanted.solid)
    others = rng.shuffled(index for index in range(level.icons) if index != sample)
    motifs = {index: miss for index in others if clutter.icons[index].motif == wanted}
    count = rng.choice(level.sought)
    motifs |= dict.fromkeys(others[-count:], miss)
    motifs |= dict.fromkeys([*others[: count - 1], rng.decide(others[count - 1 : -count])], wanted)
    return clutter.showing(motifs), {"sample": clutter.icons[sample].number}


def _route(rng: Draw, level: Level) -> tuple[Field, list[str], list[int]]:
    """A field, the objects to visit, and the spots for discs, from the one that is reached.

    Each hop has an object of its own, whose other icons are all plainly further away.
    """
    kinds = _kinds(rng, level)
    stops, origin = kinds[: level.most], rng.choice([kind for kind in KINDS if kind not in kinds])
    clutter = _clutter(rng, level, kinds[level.most :])
    places = [icon.place for icon in clutter.icons]
    free = [*range(1, level.icons)]  # the first stays an object, since it is the evidence
    here = free.pop(rng.below(len(free)))
    home, motifs = [math.dist(places[here], place) for place in places], {here: Motif(origin)}
    for kind in (*stops, DISC.kind):
        away = {index: math.dist(places[here], places[index]) for index in free}
        near = sorted(free, key=away.__getitem__)
        for here in rng.shuffled(near[1 : 3 + min(len(near) // 7, 35)]):
            beyond = [index for index in near if away[index] > _FURTHER * away[here] + _MORE]
            # A rival that is nearer to the start catches a reader who measures from there.
            lure = sorted(beyond, key=home.__getitem__)[:1]
            if any(home[index] < home[here] for index in lure):
                break
        count = level.icons // (level.kinds + 1)
        rivals = rng.sample(beyond, min(count + 1, len(beyond)))
        spots = [*dict.fromkeys((here, *lure, *beyond[:2], *rivals))]
        if kind != DISC.kind:
            motifs |= {index: _any_finish(rng, kind) for index in spots[:count]}
            free = [index for index in free if index not in motifs]
    return clutter.showing(motifs), [origin, *stops], spots[: min(count + 1, _MOST_DISCS)]


def with_hops(rng: Draw, level: Level) -> Hunt:
    """With numbered discs, and the objects to visit on the way to one, from the start."""
    spots: list[int] = []
    while len(spots) < 4:
        figure, visits, spots = _route(rng, level)
    icons, numbers = [*figure.icons], range(1, len(spots) + 1)
    answer = rng.decide(numbers)
    others = rng.shuffled(number for number in numbers if number != answer)
    for spot, number in zip(spots, (answer, *others), strict=True):
        icons[spot] = Icon(DISC, icons[spot].place, 0, number)
    return replace(figure, icons=tuple(icons)), {"origin": visits[0], "stops": visits[1:]}


def with_pairs(rng: Draw, level: Level) -> Hunt:
    """Each design has a commoner hand, so the icons of the other hand limit its pairs."""
    families = product(_kinds(rng, level), (False, True))
    common = [Motif(kind, solid, bool(rng.below(2))) for kind, solid in families]
    drawn = [rng.choice(common) for _ in range(level.icons - len(common))]
    count = rng.decide(level.sought)
    rare = (motif._replace(mirrored=not motif.mirrored) for motif in drawn[:count])
    return strewn(rng, [*common, *drawn[:-count], *rare], turned=level.turned), {}


def with_rockets(rng: Draw, level: Level) -> Hunt:
    """With an object that appears once. Every rocket points at its middle, or well wide of it."""
    target, *others = rng.sample([kind for kind in KINDS if kind not in LONG], level.kinds)
    clutter, spots = _clutter(rng, level, others), rng.shuffled(range(level.icons))
    icons, home = [*clutter.icons], spots.pop()
    icons[home] = goal = icons[home]._replace(motif=_any_finish(rng, target))
    rockets, count = level.most + rng.integer(1, level.most), rng.decide(level.sought)
    for rank, spot in enumerate(spots[:rockets]):
        place = icons[spot].place
        graze = math.degrees(math.asin(clutter.radius / math.dist(place, goal.place)))
        wide = rng.choice((-1, 1)) * (graze + rng.uniform(*_WIDE))
        turn = round(bearing(place, goal.place) + (0 if rank < count else wide)) % 360
        icons[spot] = Icon(_any_finish(rng, "rocket"), place, turn)
    return replace(clutter, icons=tuple(icons)), {"target": target}
