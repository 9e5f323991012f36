"""The vernier caliper."""

from scenes.physics.caliper.figure import Caliper
from scenes.physics.caliper.parts import CaliperParts

__all__ = ["Caliper", "CaliperParts"]
