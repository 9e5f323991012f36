"""What the parent of `forks` imports, once."""

import gc

import openai  # noqa: F401
import sklearn.ensemble
import sklearn.feature_extraction
import sklearn.feature_selection
import sklearn.linear_model  # noqa: F401

import graticule.auditing.population
import graticule.cli
import graticule.data.building
import graticule.data.exporting
import graticule.data.verifying
import graticule.evaluation.running
from graticule.authoring import registry

graticule.generate("task_physics__vernier_caliper__length_readout_value", 0).png()
registry.all_tasks()
gc.freeze()
