"""Spur gears and belt pulleys, seen along their shafts."""

from scenes.physics.gear_train.figure import GearTrain
from scenes.physics.gear_train.layout import Wheel

__all__ = ["GearTrain", "Wheel"]
