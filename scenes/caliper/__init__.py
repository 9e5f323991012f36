"""The vernier caliper."""

from scenes.caliper.figure import Caliper

__all__ = ["Caliper"]
