import os

from hypothesis import HealthCheck, settings

_common = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None}
settings.register_profile("quick", max_examples=60, derandomize=True, **_common)
settings.register_profile("long", max_examples=2000, derandomize=False, **_common)
settings.load_profile(os.environ.get("GRATICULE_TESTS", "quick"))
