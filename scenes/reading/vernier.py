"""Reads a vernier from pixels."""

import math
from dataclasses import dataclass

import numpy as np

from scenegraph import Point
from scenes.reading.pixels import Samples, View
from scenes.reading.sight import Unreadable

Ticks = dict[int, tuple[Point, Point]]
_ENDS = ((min, -0.5), (max, 0.5))  # a scan runs half a main division past the outermost ticks


@dataclass(frozen=True)
class VernierReader:
    """Finds the vernier's zero and its best-aligned tick. Main tick i stands for i × `step`.

    The two scales may be cut into parallel strips.
    """

    main: str
    vernier: str
    unit: str
    step: float = 1

    def __call__(self, view: View) -> str:
        return f"{self.measure(view):.10g} {self.unit}"

    def measure(self, view: View) -> float:
        main, vernier = (
            {round(i): ends for i, ends in view.ticks(role).items()}
            for role in (self.main, self.vernier)
        )
        if len(main) < 3 or len(vernier) < 3:
            raise Unreadable("a scale has fewer than three ticks")
        (zero, tip), divisions = vernier[0], max(vernier)
        across = np.subtract(tip, zero) / math.dist(tip, zero)

        def beside(ticks: Ticks, root: Point) -> Ticks:
            """Those in the same strip as a point."""
            return {i: t for i, t in ticks.items() if abs(np.subtract(t[0], root) @ across) < 3}

        row = beside(main, zero)
        if len(row) < 3:
            raise Unreadable("the vernier's zero has no main scale beside it")
        first, last = min(row), max(row)
        step = np.subtract(row[last][0], row[first][0]) / (last - first)

        def measured(ticks: Ticks) -> Samples:
            """Where each tick's ink lies, in main divisions from the origin."""
            depth = min(
                (np.subtract(tip, root) for root, tip in ticks.values()), key=np.linalg.norm
            )
            a, b = (ticks[end(ticks)][0] + depth * 0.4 + step * s for end, s in _ENDS)
            found = np.array(view.marks(tuple(a), tuple(b)))
            if len(found) != len(ticks):
                raise Unreadable(f"{len(found)} ticks show where there should be {len(ticks)}")
            return np.asarray(found / np.linalg.norm(step) + a @ step / (step @ step))

        del vernier[divisions]  # it lines up only when the zero does
        misses: dict[int, float] = {}
        for index, (root, _) in sorted(vernier.items()):
            if index in misses:
                continue
            strip = beside(vernier, root)
            sliding = measured(strip)
            faced = {
                i: ends
                for i, ends in beside(main, root).items()
                if sliding[0] - 0.5 < ends[0] @ step / (step @ step) < sliding[-1] + 0.5
            }
            if not faced:
                raise Unreadable("part of the vernier has no main scale beside it")
            fixed = measured(faced)
            misses |= zip(sorted(strip), abs(sliding[:, None] - fixed).min(axis=1), strict=True)
            if index == 0:
                rough = min(faced) + sliding[0] - fixed[0]
        part = min(misses, key=misses.__getitem__) / divisions
        return float(round(rough - part) + part) * self.step
