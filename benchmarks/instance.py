"""Times whole instances beside Pillow's default PNG save of their clean pictures, in one run.

    ./run python benchmarks/instance.py [-n INSTANCES] [--look photo] [TASK]...

An instance is sampled, checked, drawn and encoded (a photo as JPEG), and gives its record and
trace. Every seed is fresh. Times are CPU milliseconds, as means.
"""

import argparse
import io
import time

import graticule
from graticule.cli.arguments import find_tasks

WARM_UP = 60  # instances that load the fonts and are not timed


def measure(task: str, look: str, count: int) -> None:
    stages = dict.fromkeys(("sample + check", "draw + encode", "record + trace", "Pillow"), 0.0)
    ours = theirs = 0
    for seed in range(-WARM_UP, count):
        marks = [time.process_time()]
        item = graticule.generate(task, seed, look=look)
        marks.append(time.process_time())
        data = item.scene.encoded(item.suffix)
        marks.append(time.process_time())
        item.record(), item.trace()
        marks.append(time.process_time())
        image, file = graticule.generate(task, seed).image(), io.BytesIO()
        start = time.process_time()
        image.save(file, "PNG")
        marks.append(marks[-1] + time.process_time() - start)
        if seed >= 0:
            for stage, begin, end in zip(stages, marks, marks[1:], strict=False):
                stages[stage] += (end - begin) * 1000 / count
            ours, theirs = ours + len(data), theirs + file.tell()
    pillow = stages.pop("Pillow")
    total = sum(stages.values())
    print(task, look)
    print("  " + ", ".join(f"{stage} {ms:.1f}" for stage, ms in stages.items()))
    print(f"  whole instance {total:.1f} ms, Pillow's save {pillow:.1f} ms: {total / pillow:.2f}")
    print(f"  file size over Pillow's: {ours / theirs:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("-n", type=int, default=300)
    parser.add_argument("--look", default="clean")
    arguments = parser.parse_args()
    for found in find_tasks(arguments.tasks):
        measure(found.id, arguments.look, arguments.n)
