"""Boolean functions, drawn as expressions, tables, maps, Venn diagrams and circuits."""

from scenes.logic.circuit import LogicCircuit
from scenes.logic.expression import (
    ALWAYS,
    NOTATIONS,
    OPERATORS,
    SET_NOTATIONS,
    VARIABLES,
    Expression,
    Notation,
    truth_pattern,
    value_at,
)
from scenes.logic.gates import Gate
from scenes.logic.karnaugh import KarnaughMap
from scenes.logic.tables import DefinedTable, TruthTable
from scenes.logic.venn import VennDiagram

__all__ = [
    "ALWAYS",
    "NOTATIONS",
    "OPERATORS",
    "SET_NOTATIONS",
    "VARIABLES",
    "DefinedTable",
    "Expression",
    "Gate",
    "KarnaughMap",
    "LogicCircuit",
    "Notation",
    "TruthTable",
    "VennDiagram",
    "truth_pattern",
    "value_at",
]
