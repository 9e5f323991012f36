"""Times drawings of solids, from the solids to a PNG: the least CPU time of five."""

import time
from timeit import repeat

from scenegraph import Scene, Solid, Solids, Viewpoint

CUBES = [Solid.cube(1).translate(1.5 * x, 1.5 * y, 0) for x in range(10) for y in range(10)]
CROSSING = [Solid.sphere(2), Solid.cylinder(1, 6).translate(1.2, 0, -3)]
PARALLEL = Viewpoint.isometric(30)
DRAWINGS = {
    "100 cubes, parallel": (CUBES, PARALLEL),
    "100 cubes, perspective": (CUBES, Viewpoint.perspective(30, 30, 30, distance=60)),
    "a cylinder through a sphere": (CROSSING, PARALLEL),
}


def milliseconds(solids: list[Solid], view: Viewpoint) -> float:
    def draw() -> bytes:
        return Scene.around(Solids(*solids, view=view)).png()

    return 1000 * min(repeat(draw, timer=time.process_time, number=1, repeat=5))


if __name__ == "__main__":
    for name, drawing in DRAWINGS.items():
        print(f"{name}: {milliseconds(*drawing):.0f} ms")
