"""Parallel lines, with transversals or a zigzag between them."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from scenes.geometry.chasing import Chase, chased
from scenes.geometry.construction import UNKNOWN, Construction, Crowded, unit
from scenes.geometry.construction_layout import Layout
from scenes.geometry.deduction import Inference, Reasoner, worked
from scenes.geometry.sketching import Exercise, Recipe, Sketch, along
from scenes.geometry.theorems import angle_relations, given_sizes
from scenes.geometry.turning import marked_bends
from scenes.meaning.words import plural
from scenes.style.rng import Rng


def _transversals(rng: Rng, level: Chase) -> Sketch:
    sketch, tilt = Sketch(rng, level.size), rng.integer(-6, 6)
    width, height = 0.94 * level.size.real, 0.8 * level.size.imag - 150
    way = sketch.free_way(tilt)
    for start in (0j, complex(rng.uniform(-30, 30), height)):
        left = sketch.add(start)
        right = sketch.add(_stepping(left, way, width))
        sketch.join(left, right)
        sketch.arrows[left + right] = 1

    def across() -> None:
        start = sketch.on_a_line()
        end = sketch.shoot(
            start, sketch.free_way(tilt + 90 + rng.choice((1, -1)) * rng.integer(12, 45))
        )
        sketch.onward(start, end, 105)
        sketch.onward(end, start, 105)

    def further() -> None:
        crossings = [name for name in sketch.points if sum(name in ln for ln in sketch.lines) > 1]
        start = sketch.on_a_line() if rng.uniform() < 0.7 else rng.choice(crossings)
        models = [line for line in sketch.lines if start not in line]
        if rng.uniform() < 0.5 or not models:
            sketch.shoot(start, sketch.free_way(rng.below(360)), rng.below(3))
            return
        model = rng.choice(models)
        marked = [n for ends, n in sketch.arrows.items() if {*ends} <= {*model}]
        number = marked[0] if marked else max(sketch.arrows.values()) + 1
        if number > 3:
            raise Crowded
        end = sketch.shoot(start, along(*rng.sample(model, 2)), rng.below(3))
        sketch.arrows |= {model[:2]: number, start + end: number}

    sketch.attempt(across)
    for _ in range(level.lines):
        sketch.attempt(further)
    return sketch


def _stepping(start: str, way: Recipe, reach: float) -> Recipe:
    return lambda points, shifts: points[start] + reach * way(points, shifts)


def transversals(rng: Rng, level: Chase) -> Iterator[Exercise]:
    return chased(_transversals(rng, level), level, "parallel")


def linear(text: str) -> tuple[int, int] | None:
    """The a and b of an angle written as ax + b."""
    match = re.fullmatch(rf"(\d*){UNKNOWN}(?:([+−]\d+)°)?", text)
    return (int(match[1] or 1), int((match[2] or "0").replace("−", "-"))) if match else None


def in_x(times: float, plus: float, gap: str = " ") -> str:
    multiple = UNKNOWN if times == 1 else f"{times:g}{UNKNOWN}"
    if times <= 0:
        return f"{plus:g}°" + (f" − {in_x(-times, 0)}" if times else "")
    offset = f"{gap}{'+' if plus > 0 else '−'}{gap}{abs(plus):g}°" if plus else ""
    return multiple + offset


def carried(figure: Construction) -> tuple[list[Inference], dict[str, tuple[float, float]]]:
    """The chain from one angle in x to the other, and each size along it as its a and b."""
    terms = {angle: term for angle, text in figure.angles.items() if (term := linear(text))}
    known, reasoner = given_sizes(figure), Reasoner(angle_relations(figure))
    one, other = sorted(terms)
    pairs = (one, other), (other, one)
    chains = [(reasoner.chain([*known, start], end), start) for start, end in pairs]
    chain, start = min((pair for pair in chains if pair[0]), key=lambda pair: len(pair[0]))
    times, plus = terms[start]
    at_0, at_1 = (worked(chain, known | {start: times * x + plus}) for x in (0, 1))
    return chain, {name: (at_1[name] - at_0[name], at_0[name]) for name in at_0}


def with_algebra(rng: Rng, level: Chase) -> Iterator[Exercise]:
    """The unknown and one of the given angles are both written in x."""
    for figure, answer, _ in chased(_transversals(rng, level), level, "parallel", least=58):
        target, layout, x = figure.unknown, Layout(figure), rng.integer(11, 45)
        sizes = given_sizes(figure) | {target: float(answer)}
        wide = [angle for angle in figure.angles if layout.room_in(angle, "3x+10°")]
        if target not in wide or len(wide) < 2:
            raise Crowded
        pair = target, rng.choice([angle for angle in wide if angle != target])
        times = {angle: max(1, round(sizes[angle] / x) + rng.integer(-1, 1)) for angle in pair}
        written = {a: in_x(times[a], sizes[a] - times[a] * x, gap="") for a in pair}
        posed = replace(figure, angles={**figure.angles, **written})
        chain, terms = carried(posed)
        if max(times.values()) < 10 and terms[chain[-1].name][0] != times[chain[-1].name]:
            measured = x + (figure.corners[target] - sizes[target]) / times[target]
            yield Exercise(posed, x, round(measured))


class Zigzag(NamedTuple):
    bends: int
    reflex: float  # the share of bends that are marked on the outside
    size: complex

    def __str__(self) -> str:
        outside = ", some marked by their reflex angles" if self.reflex else ""
        return f"{plural(self.bends, 'bend')}{outside}."


def zigzag(rng: Rng, level: Zigzag) -> Iterator[Exercise]:
    """Bends are placed across and along the parallels, and then the whole is turned."""
    sketch, upright = Sketch(rng, level.size), level.bends > 3 or rng.below(3) == 0
    turn = rng.integer(-3, 3) + (0 if upright else 90)
    across, extent = level.size.real, level.size.imag
    across, extent = (across, extent) if upright else (extent, across)
    pitch, half = min(200, 0.9 * across / (level.bends + 1)), 0.45 * extent
    path, headings = sketch.add(0j), [90 * rng.choice((1, -1))]

    def bend() -> tuple[str, int]:
        heading = rng.integer(-74, 74)
        reach = pitch * rng.uniform(0.85, 1.15) / math.cos(math.radians(heading))
        end = sketch.add(_stepping(path[-1], sketch.free_way(heading + turn), reach))
        offset = (sketch.points[end] / unit(turn)).imag
        if reach < 105 or abs(offset) > half - 105 or not 25 < abs(heading - headings[-1]) < 138:
            raise Crowded
        sketch.join(path[-1], end)
        return end, heading

    for _ in range(level.bends + 1):
        end, heading = sketch.attempt(bend, 40)
        path += end
        headings.append(heading)
    way = sketch.free_way(turn + 90)
    offsets = {name: (sketch.points[name] / unit(turn)).imag for name in path}
    limits = max(-half, min(offsets.values()) - 170), min(half, max(offsets.values()) + 170)
    for foot in (path[0], path[-1]):
        ends = "".join(sketch.add(_stepping(foot, way, to - offsets[foot])) for to in limits)
        sketch.join(*ends)
        sketch.arrows[ends] = 1
    return marked_bends(sketch, path, level.reflex)
