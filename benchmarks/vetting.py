"""Measures what the audit does not: a task's variety, cost and size. It also draws a contact sheet.

python benchmarks/vetting.py FOLDER TASK ...
"""

import math
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

import graticule
from graticule.authoring import registry
from graticule.instance.request import digest
from graticule.views.contact_sheet import answer_in_words, montage

BUDGET, SAMPLED = 589_824, 600
YARDSTICK = "task_charts__bar_chart__count_above"  # about as costly as the median of the first 75


def distinct(task: graticule.Task) -> float:
    """How many problems it has in effect, by how often two of a sample are the same."""
    counts = Counter(digest(task.identity(task.problem(seed))) for seed in range(SAMPLED))
    pairs = sum(math.comb(count, 2) for count in counts.values())
    return math.comb(SAMPLED, 2) / pairs if pairs else math.inf


def cost(task: graticule.Task | str) -> float:
    """CPU seconds for an instance with its PNG, record and trace, over levels 1 to 5."""
    graticule.generate(task, 99).png()
    start = time.process_time()
    for seed in range(15):
        item = graticule.generate(task, seed, level=seed % 5 + 1)
        item.png(), item.record(), item.trace()
    return (time.process_time() - start) / 15


def misfits(task: graticule.Task) -> list[str]:
    found = []
    for seed in range(15):
        level, look = seed % 5 + 1, ("clean", "print", "photo")[seed % 3]
        try:
            graticule.generate(task, seed, level=level, look=look, max_pixels=BUDGET)
        except graticule.IllegibleError as error:
            found.append(f"level {level}, {look}: {error}")
    return found


def main(folder: Path, names: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    yardstick = cost(YARDSTICK)
    for task in (task for name in names for task in registry.matching(name)):
        levels = [1, 1, 5, 5, *[len(task.levels)] * 2]
        items = [graticule.generate(task, seed, level=level) for seed, level in enumerate(levels)]
        captions = [f"level {i.problem.level} · {answer_in_words(i.problem)}" for i in items]
        montage([item.scene for item in items], captions).save(folder / f"{task.id}.png")
        steps = fmean(len(item.problem.solution) for item in items)
        print(f"{task.id}: {distinct(task):,.0f} problems, {cost(task) / yardstick:.2f} times the")
        print(f"  median cost, {steps:.1f} steps", *misfits(task), sep="\n  does not fit: ")
        for item in items[1::4]:
            print("  >", item.record()["prompt"].partition("\n")[0])
            print("   ", *(step.text for step in item.problem.solution))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
