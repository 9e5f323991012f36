"""Times whole instances of this tree against another checkout, in one run.

    git worktree add ../before eb66856
    ./run python benchmarks/speed.py ../before [-n SEEDS] [--only ROW]... [--each]

An instance is sampled, checked, drawn and encoded, and gives its record and its trace. Each tree
has a worker process of its own, and the two take the same fresh seeds in turn, so that a machine
whose speed drifts treats them alike. Times are CPU time, after one untimed instance at each level.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, median

CALIPER = "task_physics__vernier_caliper__length_readout_value"
TABLE = "task_symbolic__truth_table__expression_from_rows_label"
INSTRUMENT = "task_instruments__analog_instrument__read_instrument"
LEVELS = (1, 2, 3, 4, 5)
SINGLES = {"caliper": (CALIPER, "clean"), "table": (TABLE, "clean"), "photo": (INSTRUMENT, "photo")}
ROWS = ("tasks", *SINGLES, "start-up")
MORE_FOR_ONE = 8  # times as many seeds, where a row has a single task
STARTS = 21


def work() -> None:
    """Answer each line of input, a task with a look and a seed, with seconds and bytes."""
    import graticule

    print(json.dumps(graticule.task_ids()), flush=True)
    for task, look, seed in map(json.loads, sys.stdin):
        start, size = time.process_time(), 0
        for level in LEVELS:
            item = graticule.generate(task, len(LEVELS) * seed + level, level=level, look=look)
            size += len(item.jpeg() if look == "photo" else item.png())
            item.record(), item.trace()
        print(json.dumps((time.process_time() - start, size)), flush=True)


class Tree:
    def __init__(self, root: Path) -> None:
        roots = [root, *(found.parent for found in root.glob("*/graticule_*/"))]
        self.root, self.env = root, os.environ | {"OMP_NUM_THREADS": "1"}
        self.env["PYTHONPATH"] = os.pathsep.join(map(str, roots))
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.worker = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).resolve(), "--work"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self.env,
            text=True,
        )
        self.tasks = json.loads(self.worker.stdout.readline())

    def time(self, task: str, look: str, seed: int) -> list[float]:
        print(json.dumps((task, look, seed)), file=self.worker.stdin, flush=True)
        return json.loads(self.worker.stdout.readline())

    def start_up(self, task: str, seed: int) -> float:
        program = f"import graticule; graticule.generate({task!r}, {seed}).png()"
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, "-P", "-c", program], env=self.env, check=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])


def measure(trees: Sequence[Tree], task: str, look: str, seeds: int) -> list[float]:
    """Each tree's milliseconds for an instance, and then its kilobytes."""
    totals = {tree: [0.0, 0.0] for tree in trees}
    for tree in trees:
        tree.time(task, look, 0)
    for seed in range(1, seeds + 1):
        for tree in trees[:: 1 if seed % 2 else -1]:
            seconds, size = tree.time(task, look, seed)
            totals[tree][0] += 1000 * seconds / (seeds * len(LEVELS))
            totals[tree][1] += size / 1000 / (seeds * len(LEVELS))
    return [totals[tree][column] for column in (0, 1) for tree in trees]


def show(name: str, ours: float, theirs: float, *sizes: float) -> None:
    files = "; files of {:.0f} kB against {:.0f}".format(*sizes) if sizes else ""
    print(f"{name}: {ours:.1f} ms against {theirs:.1f}, {theirs / ours:.2f} times as fast{files}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("other", type=Path, help="the checkout to compare with")
    parser.add_argument("-n", type=int, default=4, help="seeds for each task and level")
    parser.add_argument("--only", action="append", choices=ROWS)
    parser.add_argument("--each", action="store_true", help="list every task")
    given = parser.parse_args()
    if not (given.other / "graticule").is_dir():
        parser.error(f"{given.other} is not a checkout of Graticule")
    trees = ours, theirs = Tree(Path(__file__).resolve().parents[1]), Tree(given.other.resolve())
    rows = given.only or ROWS
    if "tasks" in rows:
        shared = [task for task in theirs.tasks if task in ours.tasks]
        found = {task: measure(trees, task, "clean", given.n) for task in shared}
        for task in shared if given.each else ():
            show(task, *found[task])
        means = map(geometric_mean, zip(*found.values(), strict=True))
        show(f"The geometric mean of {len(shared)} tasks", *means)
    for name, (task, look) in SINGLES.items():
        if name in rows:
            show(f"The {name}", *measure(trees, task, look, MORE_FOR_ONE * given.n))
    for name in ("caliper", "photo") if "start-up" in rows else ():
        task = SINGLES[name][0]
        times = [[1000 * tree.start_up(task, seed) for tree in trees] for seed in range(STARTS)]
        show(f"Start-up to a first {task.split('__')[1]}", *map(median, zip(*times, strict=True)))


if __name__ == "__main__":
    work() if sys.argv[1:] == ["--work"] else main()
