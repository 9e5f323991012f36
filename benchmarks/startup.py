"""Times fresh processes beside one that only imports numpy, shapely and cairo.

./run python benchmarks/startup.py
"""

import subprocess
import sys
import time
from statistics import median

ROUNDS = 15
CALIPER = "task_physics__vernier_caliper__length_readout_value"
INSTRUMENT = "task_instruments__analog_instrument__read_instrument"
RECORD = {"answer_gt": {"type": "integer", "value": 5}}
PROGRAMS = {
    "the three imports": "import numpy, shapely, cairo",
    "a first caliper": f"import graticule; graticule.generate('{CALIPER}', 1).png()",
    "a first instrument": f"import graticule; graticule.generate('{INSTRUMENT}', 1).png()",
    "a first score": f"import graticule; graticule.score('5', {RECORD})",
    "--help": "from graticule.cli import cli; cli(['--help'])",
}

if __name__ == "__main__":
    times = {name: [] for name in PROGRAMS}
    for _ in range(ROUNDS):
        for name, program in PROGRAMS.items():
            start = time.perf_counter()
            subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.DEVNULL)
            times[name].append(time.perf_counter() - start)
    base = median(times["the three imports"])
    for name, own in times.items():
        print(f"{name}: {median(own) * 1000:.0f} ms, {median(own) / base:.2f} times the imports")
