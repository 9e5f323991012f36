"""Times whole instances beside Pillow's default PNG save of their clean pictures, in one run.

    ./run python benchmarks/instance.py [-n INSTANCES] [--look photo] [TASK]...

An instance is sampled, checked, drawn and encoded (a photo as JPEG), and gives its record and
trace. Every seed is fresh. Times are CPU milliseconds, as means. The floor is what is left with
no Python logic at all: the clean picture's Cairo calls replayed from a list, and its encoding.
"""

import argparse
import io
import time
from collections import Counter
from contextlib import contextmanager
from statistics import median

import graticule
from graticule.cli.arguments import find_tasks
from scenegraph.render import encode, raster
from scenegraph.render.view import View

STAGES = ("sample + check", "draw + encode", "record + trace")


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
        with timed("floor"):
            raster.fill(frame, scene.background)
            raster.paint(frame, replay, view)
            encode.png([frame], size, opaque=True)


def measure(task, look, count):
    totals = Counter()

    @contextmanager
    def timed(stage):
        start = time.process_time()
        yield
        totals[stage] += (time.process_time() - start) * 1000 / count

    for seed in range(-count // 5, count):  # the first few load the fonts, and are not timed
        if not seed:
            totals.clear()
        with timed(STAGES[0]):
            item = graticule.generate(task, seed, look=look)
        with timed(STAGES[1]):
            totals["our bytes"] += len(item.scene.encoded(item.suffix))
        with timed(STAGES[2]):
            item.record(), item.trace()
        scene = item.scene if look == "clean" else graticule.generate(task, seed).scene
        image, file = scene.image(), io.BytesIO()
        with timed("Pillow"):
            image.save(file, "PNG")
        totals["their bytes"] += file.tell()
        floor(scene, timed)
    whole, pillow = sum(map(totals.get, STAGES)), totals["Pillow"]
    print(task)
    print("  " + ", ".join(f"{name} {totals[name]:.1f}" for name in (*STAGES, "floor", "Pillow")))
    print(
        f"  whole instance {whole:.1f} ms: {whole / pillow:.2f} of Pillow's save, "
        f"{whole / totals['floor']:.1f} times the floor; "
        f"file {totals['our bytes'] / totals['their bytes']:.2f} times Pillow's"
    )
    return whole / pillow


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("-n", type=int, default=300)
    parser.add_argument("--look", default="clean")
    given = parser.parse_args()
    ratios = {task.id: measure(task.id, given.look, given.n) for task in find_tasks(given.tasks)}
    worst = max(ratios, key=ratios.get)
    print(f"Median {median(ratios.values()):.2f}; the most is {ratios[worst]:.2f}, for {worst}.")
