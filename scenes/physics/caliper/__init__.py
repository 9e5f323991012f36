"""The vernier caliper."""

from scenes.physics.caliper.figure import Caliper

__all__ = ["Caliper"]
