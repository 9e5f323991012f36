"""Times whole instances beside Pillow's default PNG save of the same pictures, in one run.

    ./run python benchmarks/instance.py [INSTANCES]

An instance is sampled, checked, drawn and encoded, and gives its record and trace. Every seed is
fresh. Times are CPU milliseconds, as means.
"""

import io
import sys
import time

import graticule

WARM_UP = 60  # instances that load the fonts and are not timed


def measure(task: str, count: int) -> None:
    stages = dict.fromkeys(("sample + check", "draw + PNG", "record + trace", "Pillow"), 0.0)
    ours = theirs = 0
    for seed in range(-WARM_UP, count):
        marks = [time.process_time()]
        item = graticule.generate(task, seed)
        marks.append(time.process_time())
        png = item.png()
        marks.append(time.process_time())
        item.record(), item.trace()
        marks.append(time.process_time())
        image, file = item.image(), io.BytesIO()
        start = time.process_time()
        image.save(file, "PNG")
        marks.append(marks[-1] + time.process_time() - start)
        if seed >= 0:
            for stage, begin, end in zip(stages, marks, marks[1:], strict=False):
                stages[stage] += (end - begin) * 1000 / count
            ours, theirs = ours + len(png), theirs + file.tell()
    pillow = stages.pop("Pillow")
    total = sum(stages.values())
    print(task)
    print("  " + ", ".join(f"{stage} {ms:.1f}" for stage, ms in stages.items()))
    print(f"  whole instance {total:.1f} ms, Pillow's save {pillow:.1f} ms: {total / pillow:.2f}")
    print(f"  file size over Pillow's: {ours / theirs:.2f}")


if __name__ == "__main__":
    for task_id in graticule.task_ids():
        measure(task_id, int(sys.argv[1]) if sys.argv[1:] else 300)
