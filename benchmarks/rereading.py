"""Tries the rereads: on sound pictures, which must pass, and on spoilt ones, which must not.

python benchmarks/rereading.py [--sound N] [--spoilt N] [--pictures FOLDER] [TASK ...]
"""

import argparse
from collections import Counter
from itertools import cycle
from pathlib import Path

import graticule
from graticule.auditing import instance, mutation
from graticule.authoring import registry

STYLES = ({}, {"layout": "compact"}, {}, {"look": "print"}, {}, {"look": "photo"}, {})


def false_alarms(task: graticule.Task, count: int, seed: int) -> int:
    levels, faults = cycle([None, *range(1, len(task.levels) + 1)]), 0
    for index, level, style in zip(range(seed, seed + count), levels, cycle(STYLES)):
        item = graticule.generate(task, index, level=level, **style)
        for fault in instance.reread(item):
            print(f"  false alarm: {fault}\n    {item.command()}")
            faults += 1
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=["*"])
    parser.add_argument("--sound", type=int, default=42, help="instances of each task to reread")
    parser.add_argument("--spoilt", type=int, default=5, help="instances of each task to mutate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pictures", type=Path, help="where to draw the survivors")
    options, total, alarms = parser.parse_args(), Counter[str | None](), 0
    for task in (task for name in options.tasks for task in registry.matching(name)):
        print(task.id)
        alarms += false_alarms(task, options.sound, options.seed)
        for number, trial in enumerate(mutation.mutants(task, options.spoilt, options.seed)):
            total[trial.caught_by] += 1
            if trial.caught_by != "Reread":
                outcome = f"only {trial.caught_by} caught" if trial.caught_by else "SURVIVED"
                print(f"  {outcome}: {trial.kind} {trial.change} ({trial.item.request.seed})")
            if options.pictures and not trial.caught_by:
                options.pictures.mkdir(parents=True, exist_ok=True)
                trial.scene.save(options.pictures / f"{task.id}-{number}.png")
    count = max(1, total.total())
    print(f"{alarms} false alarms. Of {total.total()} mutants, {1 - total[None] / count:.1%} were")
    print(f"caught, and {total['Reread'] / count:.1%} by the reread alone.")


if __name__ == "__main__":
    main()
