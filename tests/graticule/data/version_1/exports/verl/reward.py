"""Graticule's reward, for verl: name this file and its function compute_score."""

from graticule import verl_reward as compute_score  # noqa: F401
