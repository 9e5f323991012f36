"""Watches the memory of a long stream of instances. It reads /proc, so it needs Linux.

./run python benchmarks/stream.py [-n INSTANCES] [TASK[=WEIGHT]]...
"""

import argparse
import resource
from pathlib import Path

import graticule

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("tasks", nargs="*", default=["*"])
    parser.add_argument("-n", type=int, default=200_000)
    given = parser.parse_args()
    pairs = (name.partition("=") for name in given.tasks)
    stream = graticule.stream([{"task": task, "weight": weight or 1} for task, _, weight in pairs])
    for count in range(1, given.n + 1):
        try:
            item = stream.item(count)
            item.png(), item.record(), item.trace()
        except ValueError as error:
            print(f"{count:>9,} failed: {error}", flush=True)
        if count % (given.n // 20) == 0:
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            megabytes = pages * resource.getpagesize() / 1e6
            print(f"{count:>9,} instances: {megabytes:.0f} MB", flush=True)
