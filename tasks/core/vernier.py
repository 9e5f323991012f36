"""Reads a vernier from pixels."""

import math
from dataclasses import dataclass

import numpy as np

from scenegraph import Point
from tasks.core.readers import Samples, Unreadable, View


@dataclass(frozen=True)
class VernierReader:
    """Finds the vernier's zero and its best-aligned tick. Main tick i stands for i × `step`."""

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
        first, last = sorted(main)[1], sorted(main)[-2]  # the outermost may be cut by a frame
        origin, end = np.array(main[first][0]), np.array(main[last][0])
        pitch = math.dist(origin, end) / (last - first)
        axis = (end - origin) / math.dist(origin, end)

        def measured(ticks: dict[int, tuple[Point, Point]], low: int, high: int) -> Samples:
            depth = min(
                (np.subtract(tip, root) for root, tip in ticks.values()), key=np.linalg.norm
            )
            a, b = (
                ticks[i][0] + depth * 0.4 + axis * pitch * s for i, s in ((low, -0.5), (high, 0.5))
            )
            found = np.array(view.marks(tuple(a), tuple(b))) + (a - origin) @ axis
            if len(found) != high - low + 1:
                raise Unreadable(f"{len(found)} ticks show where there should be {high - low + 1}")
            return np.asarray(found)

        fixed, sliding = measured(main, first, last), measured(vernier, 0, max(vernier))
        divisions = len(sliding) - 1
        aligned = int(abs(sliding[:-1, None] - fixed).min(axis=1).argmin())
        whole = first + int(np.sum(fixed < sliding[0] + pitch / divisions / 2)) - 1
        return (whole + aligned / divisions) * self.step
