"""Builds one dataset with one worker and with two, and gives the gain by the clock.

    ./run python benchmarks/cores.py [ARGUMENTS OF generate]

Two virtual cores may be halves of one, so it also times two separate builds side by side: their
gain is the most that the machine allows. Times include start-up, and are sums over rounds that
take the three in turn, since a shared machine's speed drifts.
"""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor


def build(jobs: int, arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "graticule", "generate", "-o", folder, "--jobs", str(jobs)]
        subprocess.run([*command, *arguments], check=True, stdout=subprocess.DEVNULL)


def seconds_each(builds: int, jobs: int, arguments: list[str]) -> float:
    start = time.perf_counter()
    with ThreadPoolExecutor(builds) as pool:
        list(pool.map(build, [jobs] * builds, [arguments] * builds))
    return (time.perf_counter() - start) / builds


if __name__ == "__main__":
    given = sys.argv[1:] or ["-n", "4000", "length_readout_value", "expression_from_rows_label"]
    rounds = [[seconds_each(*how, given) for how in ((1, 1), (1, 2), (2, 1))] for _ in range(4)]
    one, two, apart = map(sum, zip(*rounds, strict=True))
    print("Rounds:", *(f"{alone / paired:.2f}" for alone, paired, _ in rounds))
    print(f"One worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast.")
    print(f"Two separate builds gain {one / apart:.2f}.")
