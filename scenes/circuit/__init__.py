"""Networks of resistors and meters, and their circuit diagrams."""

from scenes.circuit.figure import Circuit
from scenes.circuit.network import Meter, Network, Parallel, Resistor, Series

__all__ = ["Circuit", "Meter", "Network", "Parallel", "Resistor", "Series"]
