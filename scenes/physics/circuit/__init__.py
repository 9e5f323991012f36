"""Networks of resistors and meters, and their circuit diagrams."""

from scenes.physics.circuit.figure import ResistorCircuit
from scenes.physics.circuit.network import Meter, Network, Parallel, Resistor, Series

__all__ = ["Meter", "Network", "Parallel", "Resistor", "ResistorCircuit", "Series"]
