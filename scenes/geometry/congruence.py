"""Triangles whose equal sides have the same ticks, and whose equal angles have the same arcs."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations
from typing import NamedTuple

from scenes.geometry.construction import Construction, side, unit
from scenes.geometry.sketching import Exercise, Sketch, ruled
from scenes.geometry.strips import Cell, Strip, any_apex, grown, outer_sides
from scenes.geometry.theorems import faces
from scenes.style.rng import Rng

MODEL = "ABC"
# A triangle's parts are numbered round it: an angle, a side, the next angle, and so on.
_TESTS = {"SSS": (1, 3, 5), "SAS": (1, 2, 3), "ASA": (0, 1, 2), "AAS": (0, 2, 3)}
_TRAPS = {"SSA": (0, 1, 3), "AAA": (0, 2, 4)}
_ORDERS = [[(start + way * i) % 6 for i in range(6)] for start in (0, 2, 4) for way in (1, -1)]


def parts(figure: Construction, triangle: str) -> list[str]:
    a, b, c = tuple(triangle)
    turns = (c, a, b), (a, b, c), (b, c, a)
    return [part for turn in turns for part in (figure.angle(*turn), side(*turn[1:]))]


def marks(figure: Construction, triangle: str) -> list[int]:
    """The number of arcs or ticks on each part."""
    return [
        figure.arcs.get(part, 0) + figure.ticks.get(part, 0) for part in parts(figure, triangle)
    ]


def pattern(model: Sequence[int], other: Sequence[int]) -> str:
    """The test or the trap that is met by the parts that agree, if any."""
    for name, needed in (_TESTS | _TRAPS).items():
        if any(all(model[order[i]] == other[order[i]] for i in needed) for order in _ORDERS):
            return name
    return ""


def proves(name: str) -> bool:
    return name in _TESTS


class Lineup(NamedTuple):
    others: int
    traps: int
    fewest: int  # ticks or arcs in a mark
    size: complex

    def __str__(self) -> str:
        traps = f", {self.traps} of them with SSA or AAA" if self.traps else ""
        marked = f"marks of {self.fewest} to {self.fewest + 3} strokes"
        return f"{self.others} to choose from{traps}; {marked}."


def lineup(rng: Rng, level: Lineup) -> Iterator[Exercise]:
    """Every triangle is drawn in a shape of its own, so that only the marks tell."""
    sketch, count = Sketch(rng, level.size, "ABCDEFGHJKLMNOPQRSTUVWXY"), level.others + 1
    rows = 1 if count < 4 else 2 if count < 7 else 3
    columns = math.ceil(count / rows)
    width, height = level.size.real / columns, level.size.imag / rows
    radius, triangles = min(width, height) / 2 - 8, []
    for index in range(count):
        row, column = divmod(index, columns)
        indent = (rows * columns - count) / 2 if row == rows - 1 else 0
        middle, start = complex((column + indent) * width, row * height), rng.uniform(0, 360)
        way = rng.choice((120, -120))
        corners = (radius * unit(start + i * way + rng.uniform(-20, 20)) for i in range(3))
        triangles.append("".join(sketch.add(middle + corner) for corner in corners))
        sketch.polygon(triangles[-1])
    figure, numbers = sketch.figure(), range(level.fewest, level.fewest + 4)
    orders = ["".join(order) for triangle in triangles[1:] for order in permutations(triangle)]
    measured = min(orders, key=lambda order: _unlikeness(figure, order))
    while True:
        angles, sides = rng.shuffled(numbers[:3]), rng.sample(numbers, 3)
        model = [number for pair in zip(angles, sides, strict=True) for number in pair]
        answer, *decoys = ("".join(rng.shuffled(t)) for t in rng.shuffled(triangles[1:]))
        shown = [_some(rng, model, rng.choice([*_TESTS.values()]))]
        shown += (_some(rng, model, trap) for trap in rng.sample(_TRAPS.values(), level.traps))
        shown += (_near_miss(rng, model, numbers) for _ in decoys[level.traps :])
        counts = {
            part: number
            for triangle, numbered in zip((MODEL, answer, *decoys), (model, *shown), strict=True)
            for part, number in zip(parts(figure, triangle), numbered, strict=True)
            if number
        }
        ticks, arcs = ({p: n for p, n in counts.items() if len(p) == size} for size in (2, 3))
        yield Exercise(replace(figure, ticks=ticks, arcs=arcs), answer, measured)


def _unlikeness(figure: Construction, triangle: str) -> float:
    pairs = zip(parts(figure, MODEL)[1::2], parts(figure, triangle)[1::2], strict=True)
    return sum(abs(figure.span(one) - figure.span(other)) for one, other in pairs)


def _some(rng: Rng, model: Sequence[int], kept: Sequence[int]) -> list[int]:
    order = rng.choice(_ORDERS)
    return [number if order[i] in kept else 0 for i, number in enumerate(model)]


def _near_miss(rng: Rng, model: Sequence[int], numbers: range) -> list[int]:
    """The marks for a test, with one of them changed. Angles keep to those of the model."""
    while True:
        marked = _some(rng, model, rng.choice([*_TESTS.values()]))
        index = rng.choice([i for i, number in enumerate(marked) if number])
        allowed = numbers if index % 2 else numbers[:3]
        taken = marked[index % 2 :: 2]
        marked[index] = rng.choice([number for number in allowed if number not in taken])
        if not any(pattern(model, [marked[i] for i in order]) for order in _ORDERS):
            return marked


class Mosaic(NamedTuple):
    triangles: int
    kinds: int
    size: complex

    def __str__(self) -> str:
        return f"{self.triangles} triangles, with sides of {self.kinds} lengths."


def rim(figure: Construction) -> list[str]:
    """The sides that belong to one triangle only."""
    sides = Counter(side(*angle[1:]) for face in faces(figure) for angle in face)
    return sorted(name for name, count in sides.items() if count == 1)


def _plain_triangle(sketch: Sketch, a: str, b: str, hand: int) -> Cell:
    c = any_apex(sketch, a, b, hand)
    return Cell((a + b + c,), side(b, c), (side(a, c),), (), max)


def mosaic(rng: Rng, level: Mosaic) -> Iterator[Exercise]:
    """No length is twice another, so any three of them make a triangle."""
    chain = level.triangles // 2 + 1
    strip = Strip(chain, level.triangles - chain, level.size)
    sketch, cells = grown(rng, strip, _plain_triangle, 1.5)
    figure, outer = sketch.figure(enlarged=1.5), outer_sides(cells)
    ranked = sorted(figure.pieces, key=lambda piece: figure.span(piece) * rng.uniform(0.85, 1.15))
    cuts = [len(ranked) * index // level.kinds for index in range(level.kinds + 1)]
    kinds = [ranked[start:end] for start, end in pairwise(cuts)]
    counts = rng.shuffled(range(1, level.kinds + 1))
    ticks = {piece: count for kind, count in zip(kinds, counts, strict=True) for piece in kind}
    labelled = [rng.choice([piece for piece in kind if piece in outer] or kind) for kind in kinds]
    while True:
        least = rng.integer(level.kinds + 2, 19)
        lengths = sorted(rng.sample(range(least, 2 * least), len(kinds)))
        sizes = dict(zip(labelled, lengths, strict=True))
        by_ticks = {ticks[piece]: size for piece, size in sizes.items()}
        posed = replace(figure, ticks=ticks, lengths={p: str(size) for p, size in sizes.items()})
        perimeter = sum(by_ticks[ticks[piece]] for piece in outer)
        yield Exercise(posed, perimeter, round(ruled(posed, *outer)))
