"""Builds datasets of growing size with the real command, and gives their time and peak memory.

    ./run python benchmarks/dataset.py 10000 100000 -- point_value --format parquet

What follows `--` goes to `generate`. Time is CPU time of all its processes, and memory is the
largest resident size that any one of them reached. Each build runs under a fresh Python.
"""

import resource
import subprocess
import sys
import tempfile


def build(count: str, *arguments: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "graticule", "generate", "-n", count, "-o", folder]
        subprocess.run([*command, *arguments], check=True, stdout=subprocess.DEVNULL)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(1000 * (used.ru_utime + used.ru_stime) / int(count), megabytes)


if __name__ == "__main__":
    words = sys.argv[1:] or ["10000", "100000", "--", "point_value", "--format", "parquet"]
    if words[0] == "--one":
        sys.exit(build(*words[1:]))
    cut, first = [*words, "--"].index("--"), None
    for count in words[:cut]:
        one = [sys.executable, __file__, "--one", count, *words[cut + 1 :]]
        ms, megabytes = map(float, subprocess.check_output(one).split())
        first = first or ms
        print(
            f"{int(count):,}: {ms:.1f} ms each ({ms / first:.2f} of the first), {megabytes:.0f} MB"
        )
