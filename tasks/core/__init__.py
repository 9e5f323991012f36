"""What a task is written with."""

from tasks.core.answer import Answer
from tasks.core.draw import Draw
from tasks.core.evidence import Difference, Lead, Legible, Pointing, Shown
from tasks.core.options import Options, pick_one
from tasks.core.params import Bits, Choice, Number, Params, Words
from tasks.core.problem import Problem, Shortcut, Step, Task, task
from tasks.core.projection import (
    AnchorOf,
    BoxAround,
    BoxOf,
    CenterOf,
    Each,
    FrameOf,
    SegmentOf,
    SetOf,
    Ticks,
)
from tasks.core.readers import PointerReader, Unreadable, View
from tasks.core.vernier import VernierReader

__all__ = [
    "AnchorOf",
    "Answer",
    "Bits",
    "BoxAround",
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
    "Pointing",
    "Problem",
    "SegmentOf",
    "SetOf",
    "Shortcut",
    "Shown",
    "Step",
    "Task",
    "Ticks",
    "Unreadable",
    "VernierReader",
    "View",
    "Words",
    "pick_one",
    "task",
]
