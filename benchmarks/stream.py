"""Watches the memory of a long stream of instances. It reads /proc, so it needs Linux.

./run python benchmarks/stream.py [-n INSTANCES] [TASK]...
"""

import argparse
import resource
from pathlib import Path

import graticule
from graticule.cli.arguments import find_tasks

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("-n", type=int, default=200_000)
    given = parser.parse_args()
    tasks = find_tasks(given.tasks)
    for seed in range(1, given.n + 1):
        item = graticule.generate(tasks[seed % len(tasks)], seed)
        item.png(), item.record(), item.trace()
        if seed % (given.n // 20) == 0:
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            print(
                f"{seed:>9,} instances: {pages * resource.getpagesize() / 1e6:.0f} MB", flush=True
            )
