"""Boolean functions, drawn as expressions, tables, maps, Venn diagrams and circuits."""

from scenes.symbolic.logic.circuit import LogicCircuit
from scenes.symbolic.logic.expression import (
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
from scenes.symbolic.logic.gates import Gate
from scenes.symbolic.logic.karnaugh import KarnaughMap
from scenes.symbolic.logic.tables import DefinedTable, TruthTable
from scenes.symbolic.logic.venn import VennDiagram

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
