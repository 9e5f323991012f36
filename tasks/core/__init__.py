"""What a task is written with."""

from tasks.core.draw import Draw
from tasks.core.evidence import Difference, Lead, Legible, Shown
from tasks.core.options import Options, pick_one
from tasks.core.params import Bits, Choice, Number, Params
from tasks.core.problem import Answer, Problem, Shortcut, Step, Task, task
from tasks.core.projection import BoxOf, CenterOf, Each, FrameOf, SegmentOf
from tasks.core.readers import PointerReader, Unreadable, VernierReader, View

__all__ = [
    "Answer",
    "Bits",
    "BoxOf",
    "CenterOf",
    "Choice",
    "Difference",
    "Draw",
    "Each",
    "FrameOf",
    "Lead",
    "Legible",
    "Number",
    "Options",
    "Params",
    "PointerReader",
    "Problem",
    "SegmentOf",
    "Shortcut",
    "Shown",
    "Step",
    "Task",
    "Unreadable",
    "VernierReader",
    "View",
    "pick_one",
    "task",
]
