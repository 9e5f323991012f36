import gc
import os

from hypothesis import HealthCheck, settings

_common = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None}
settings.register_profile("quick", max_examples=40, derandomize=True, **_common)
settings.register_profile("long", max_examples=2000, derandomize=False, **_common)
settings.load_profile(os.environ.get("GRATICULE_TESTS", "quick"))

# The tests use every core already, so a library's idle threads would only spin.
os.environ |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
gc.set_threshold(50_000)  # a full collection walks through all that was imported
