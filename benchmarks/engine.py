"""How the engine grows: with the number of nodes, and with the size of a picture.

./run python benchmarks/engine.py
"""

import gc
import math
import resource
import sys
import time
from statistics import mean

import graticule
from scenegraph import Group, Path, Scene, Shape, Stroke

CALIPER = "task_physics__vernier_caliper__length_readout_value"
QUERIES = 200


def crowd(count):
    """CPU seconds for each stage, on overlapping marks that are as dense whatever their count."""
    gc.collect()
    side, marks, pen = math.isqrt(count) + 1, [time.process_time()], Stroke("#222", 1)
    forms = Path.circle(4), Path.rect(-4, -3, 8, 6), Path.polygon([(0, -5), (4, 3), (-4, 3)])
    root = Group(
        *(
            Shape(forms[i % 3], fill="#7ab", stroke=pen)
            .rotate(i)
            .translate(7 * (i % side), 7 * (i // side))
            .named(f"mark[{i}]")
            for i in range(count)
        )
    )
    marks.append(time.process_time())
    scene = Scene(root, (7 * side, 7 * side))
    marks.append(time.process_time())
    scene.png()
    marks.append(time.process_time())
    assert all(mark.bbox for mark in scene.select("mark[*]"))
    marks.append(time.process_time())
    scene.hit((0, 0))  # builds the index
    marks.append(time.process_time())
    for i in range(0, count, count // QUERIES):
        scene.hit(scene[f"mark[{i}]"].witness or (0, 0))
    marks.append(time.process_time())
    stages = ("build", "place", "draw", "every box", "index", f"{QUERIES:,} witnesses and hits")
    return {stage: b - a for stage, a, b in zip(stages, marks, marks[1:], strict=False)}


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


if __name__ == "__main__":
    scene, start = graticule.generate(CALIPER, 7).scene, time.process_time()
    size = len(scene.png(width=40_000))
    print(
        "A caliper at {:,}×{:,} px:".format(*scene.pixel_size(40_000 / scene.size[0])),
        f"{time.process_time() - start:.1f} s, {size / 1e6:.0f} MB on disk,",
        f"{peak_megabytes():.0f} MB of memory at most",
    )
    crowd(2000)
    # The small runs lie on both sides of the large one, since a shared machine's speed drifts.
    runs = [crowd(count) for count in (10_000, 10_000, 100_000, 10_000, 10_000)]
    many = runs.pop(2)
    few = {stage: mean(run[stage] for run in runs) for stage in many}
    for stage in few:
        print(f"{stage}: {few[stage]:.2f} s at 10,000 nodes, {many[stage]:.2f} s at 100,000")
    few, many = (sum([*stages.values()][:4]) for stages in (few, many))
    print(f"Build, place, draw and every box cost {many / few:.1f} times as much.")
