"""How much of a whole instance no change to our Python could save.

    ./run python benchmarks/floor.py [-n INSTANCES] TASK...

The floor is the clean picture's Cairo calls replayed from a list, and its encoding as a PNG.
Instances take levels 1 to 5 in turn, with fresh seeds. Times are CPU time.
"""

import argparse
import time
from collections import Counter
from contextlib import contextmanager
from statistics import geometric_mean

import graticule
from graticule.cli.arguments import find_tasks
from scenegraph.render import encode, raster
from scenegraph.render.view import View


class Recorder:
    """Stands for a Cairo context, and keeps the calls that it passes on."""

    def __init__(self, context, calls):
        self.context, self.calls = context, calls

    def __getattr__(self, name):
        def call(*arguments):
            self.calls.append((getattr(type(self.context), name), arguments))
            return getattr(self.context, name)(*arguments)

        return call


def floor(scene, timed):
    calls, size, view = [], scene.pixel_size(), View(1, scene.size)

    def replay(context, *_):
        for method, arguments in calls:
            method(context, *arguments)

    with raster.blank(size, opaque=True) as frame:
        raster.paint(frame, lambda context, _: scene._paint(Recorder(context, calls), view), view)
        with timed("Cairo"):
            raster.fill(frame, scene.background)
            raster.paint(frame, replay, view)
        with timed("encode"):
            encode.png([frame], size, opaque=True)


def measure(task, count):
    totals = Counter()

    @contextmanager
    def timed(stage):
        start = time.process_time()
        yield
        totals[stage] += time.process_time() - start

    for seed in range(-max(1, count // 5), count):  # the first few load fonts, and are not timed
        if not seed:
            totals.clear()
        with timed("whole"):
            item = graticule.generate(task, seed, level=seed % 5 + 1)
            item.png(), item.record(), item.trace()
        floor(item.scene, timed)
    return totals["Cairo"] / totals["whole"], totals["encode"] / totals["whole"]


def show(name, painting, encoding):
    print(f"{name}: Cairo takes {painting:.0%} of the time, and encoding {encoding:.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("tasks", nargs="+")
    parser.add_argument("-n", type=int, default=100)
    given = parser.parse_args()
    shares = {task.id: measure(task.id, given.n) for task in find_tasks(given.tasks)}
    for task, own in shares.items():
        show(task, *own)
    show("The geometric mean", *map(geometric_mean, zip(*shares.values(), strict=True)))
