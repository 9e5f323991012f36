"""Boolean functions, drawn as expressions, tables, maps, Venn diagrams and circuits."""

from scenes.symbolic.logic.circuit import LogicCircuit as LogicCircuit
from scenes.symbolic.logic.expression import NOTATIONS as NOTATIONS
from scenes.symbolic.logic.expression import Expression as Expression
from scenes.symbolic.logic.gates import Gate as Gate
from scenes.symbolic.logic.karnaugh import KarnaughMap as KarnaughMap
from scenes.symbolic.logic.tables import DefinedTable as DefinedTable
from scenes.symbolic.logic.tables import TruthTable as TruthTable
from scenes.symbolic.logic.venn import VennDiagram as VennDiagram
