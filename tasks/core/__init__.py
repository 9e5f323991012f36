"""What a task is written with."""

from tasks.core.evidence import Difference, Legible, Shown
from tasks.core.options import Options, pick_one
from tasks.core.params import Bits, Choice, Number, Params
from tasks.core.problem import Answer, Problem, Task, task
from tasks.core.projection import BoxOf, CenterOf, Each, FrameOf, SegmentOf

__all__ = [
    "Answer",
    "Bits",
    "BoxOf",
    "CenterOf",
    "Choice",
    "Difference",
    "Each",
    "FrameOf",
    "Legible",
    "Number",
    "Options",
    "Params",
    "Problem",
    "SegmentOf",
    "Shown",
    "Task",
    "pick_one",
    "task",
]
