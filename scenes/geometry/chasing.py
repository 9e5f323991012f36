"""Chooses which angles of a figure to give, so that another takes a set number of steps to find."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from scenegraph import Box
from scenes.geometry.construction import UNKNOWN, Construction, Crowded, sweep
from scenes.geometry.construction_layout import Layout
from scenes.geometry.deduction import Inference, Reasoner, premises, worked
from scenes.geometry.sketching import Exercise, Sketch, roomy
from scenes.geometry.theorems import angle_relations
from scenes.meaning.words import plural
from scenes.style.rng import Rng

_TURNS = 40  # at trading given angles, before a figure is given up


class Chase(NamedTuple):
    """A level."""

    lines: int  # beyond those of the simplest figure
    steps: int
    spare: int  # angles that are given and not needed
    size: complex

    def __str__(self) -> str:
        lines, spare = plural(self.lines, "further line"), plural(self.spare, "needless angle")
        return f"At least {plural(self.steps, 'step')}, with {lines} and up to {spare}."


def chases(lines: tuple[int, ...], steps: tuple[int, ...]) -> list[Chase]:
    return roomy(Chase, lines=lines, steps=steps, spare=(0, 0, 0, 1, 1, 2, 2, 3, 4, 5))


class Chaser:
    """Gives angles that fix the figure, and trades them until some other is far from them all.

    `theme` matches the reason for at least one of the steps.
    """

    def __init__(self, rng: Rng, figure: Construction, theme: str) -> None:
        self.rng, self.figure, self.reasoner = rng, figure, Reasoner(angle_relations(figure))
        self._on_theme, self._layout = cache(re.compile(theme).search), Layout(figure)
        self._room = cache(self._room_in)

    def _room_in(self, angle: str) -> Box | None:
        figure = self.figure
        size, marked = figure.corners[angle], angle in figure.arcs or angle in figure.squares
        if marked or abs(size - 180) < 1 or size > (180 if figure.circles else 300):
            return None
        if min(figure.span(angle[:2]), figure.span(angle[1:])) < 76:
            return None
        return self._layout.room_in(angle, "100°" if size > 84 else "60°")

    def _fit(self, angles: list[str]) -> bool:
        """Their labels are apart, and each point keeps an angle for its letter."""
        boxes = [box.grown(5) for box in map(self._room, angles) if box]
        vertices = [angle[1] for angle in angles]
        return all(
            vertices.count(v) < min(3, len(self.figure.rays[v])) for v in vertices
        ) and not any(box.intersection(other) for i, box in enumerate(boxes) for other in boxes[:i])

    def _chain(self, given: list[str], target: str) -> list[Inference]:
        return self.reasoner.chain([*given, *self.figure.squares], target)

    def _given(self, chain: list[Inference]) -> list[str]:
        return [name for name in premises(chain) if name not in self.figure.squares]

    def _filled(self, given: list[str]) -> tuple[list[str], dict[str, int]]:
        """With further angles, none of which follows from those before; and each angle's depth."""
        depths = self.reasoner.depths([*given, *self.figure.squares])
        for angle in self.rng.shuffled(self.figure.corners):
            if angle not in depths and self._room(angle) and self._fit([*given, angle]):
                given = [*given, angle]
                depths = self.reasoner.depths([*given, *self.figure.squares])
        return given, depths

    def _leaner(self, chain: list[Inference]) -> list[Inference]:
        """Without the given angles that follow from the others."""
        for name in self._given(chain):
            others = [other for other in self._given(chain) if other != name]
            chain = self._chain(others, chain[-1].name) or chain
        return chain

    def _suits(self, chain: list[Inference], steps: int) -> bool:
        given = self._given(chain)
        on_theme = any(self._on_theme(step.relation.reason) for step in chain)
        deep = steps <= len(chain) <= steps * 3 // 2
        return bool(deep and on_theme and given and self._fit([chain[-1].name, *given]))

    def pose(self, level: Chase, least: float) -> tuple[list[Inference], list[str]]:
        """A chain that ends at an unknown drawn at `least` so wide, and the angles to give."""
        corners = self.rng.shuffled(self.figure.corners)
        targets = [a for a in corners if least < self.figure.corners[a] < 165 and self._room(a)]
        kept, record, steps = list[str](), 0, level.steps
        for _ in range(_TURNS):
            given, depths = self._filled(self.rng.shuffled(kept)[2:])
            far = (a for a in targets if steps <= depths.get(a, 0) <= steps * 4 // 3)
            chains = (self._leaner(self._chain(given, target)) for target in far)
            if suited := [chain for chain in chains if self._suits(chain, steps)]:
                chain = max(suited, key=lambda chain: len(self._given(chain)))
                return chain, self._with_spares(chain, level.spare, corners)
            depth = max((depths.get(target, 0) for target in targets), default=0)
            if depth >= record:
                kept, record = given, min(depth, steps)
        raise Crowded

    def _with_spares(self, chain: list[Inference], spare: int, corners: list[str]) -> list[str]:
        given, target = self._given(chain), chain[-1].name
        wanted = len(given) + spare
        for angle in corners[: 8 * spare]:
            more = [*given, angle]
            if len(given) < wanted and angle not in (target, *given) and self._room(angle):
                fresh = self._fit([target, *more]) and not self._chain(given, angle)
                given = more if fresh and self._chain(more, target) == chain else given
        return given


def chased(sketch: Sketch, level: Chase, theme: str, least: float = 0) -> Iterator[Exercise]:
    figure = sketch.figure(enlarged=1.3)
    chain, given = Chaser(sketch.rng, figure, theme).pose(level, least)
    target = chain[-1].name
    for points in sketch.true_figures(figure):
        sizes = {angle: sweep(points, angle) for angle in (*given, *figure.squares, target)}
        answer, measured = worked(chain, sizes)[target], figure.corners[target]
        whole = all(abs(size - round(size)) < 1e-6 for size in sizes.values())
        if level.steps > 2 and round(answer) in (round(sizes[angle]) for angle in given):
            return  # a reader could copy it
        if whole and abs(answer - sizes[target]) < 1e-6 and abs(answer - measured) > 3:
            angles = {angle: f"{round(sizes[angle])}°" for angle in given} | {target: UNKNOWN}
            yield Exercise(replace(figure, angles=angles), round(answer), round(measured))
