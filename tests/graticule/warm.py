"""What the parent of `forks` imports, once."""

import gc

import graticule.auditing.population
import graticule.cli
from graticule.authoring import registry

graticule.generate("task_physics__vernier_caliper__length_readout_value", 0).png()
registry.all_tasks()
gc.freeze()
