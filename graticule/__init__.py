"""Visual-reasoning problems with exact geometry. Names load when they are first used."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from graticule.auditing import audit
    from graticule.data.streaming import Stream, stream
    from graticule.evaluation import EndpointError, evaluate, report
    from graticule.grading import Explanation, RecordError, add_marks, explain, score
    from graticule.grading.rewards import easyr1_reward, ground_truth, trl_reward, verl_reward
    from graticule.item import IllegibleError, Item, generate, replay, task_ids
    from graticule.loading import Example, load
    from graticule.request import Request
    from scenes import Rng
    from tasks.core import (
        AnchorOf,
        Answer,
        Bits,
        BoxAround,
        BoxOf,
        CenterOf,
        Choice,
        Difference,
        Draw,
        Each,
        FrameOf,
        Lead,
        Legible,
        Number,
        Options,
        Params,
        PointerReader,
        Pointing,
        Problem,
        SegmentOf,
        SetOf,
        Shortcut,
        Shown,
        Step,
        Task,
        Ticks,
        Unreadable,
        VernierReader,
        View,
        Words,
        pick_one,
        task,
    )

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
    "EndpointError",
    "Example",
    "Explanation",
    "FrameOf",
    "IllegibleError",
    "Item",
    "Lead",
    "Legible",
    "Number",
    "Options",
    "Params",
    "PointerReader",
    "Pointing",
    "Problem",
    "RecordError",
    "Request",
    "Rng",
    "SegmentOf",
    "SetOf",
    "Shortcut",
    "Shown",
    "Step",
    "Stream",
    "Task",
    "Ticks",
    "Unreadable",
    "VernierReader",
    "View",
    "Words",
    "add_marks",
    "audit",
    "easyr1_reward",
    "evaluate",
    "explain",
    "generate",
    "ground_truth",
    "load",
    "pick_one",
    "replay",
    "report",
    "score",
    "stream",
    "task",
    "task_ids",
    "trl_reward",
    "verl_reward",
]

# Where the public names live; the rest are what a task's author needs, from tasks.core.
_HOMES = {
    "graticule.auditing": ("audit",),
    "graticule.evaluation": ("EndpointError", "evaluate", "report"),
    "graticule.grading": ("Explanation", "RecordError", "add_marks", "explain", "score"),
    "graticule.data.streaming": ("Stream", "stream"),
    "graticule.grading.rewards": ("easyr1_reward", "ground_truth", "trl_reward", "verl_reward"),
    "graticule.item": ("IllegibleError", "Item", "generate", "replay", "task_ids"),
    "graticule.loading": ("Example", "load"),
    "graticule.request": ("Request",),
    "scenes": ("Rng",),
}
_SELF_CONTAINED = (
    "graticule.evaluation",
    "graticule.grading",
    "graticule.loading",
    "graticule.request",
)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("graticule")
    if name not in __all__:
        raise AttributeError(f"module 'graticule' has no attribute {name!r}")
    home = next((home for home, names in _HOMES.items() if name in names), "tasks.core")
    if not home.startswith(_SELF_CONTAINED):
        importlib.import_module("graticule.shadowing").check()
    value = globals()[name] = getattr(importlib.import_module(home), name)
    return value


def __dir__() -> list[str]:
    return __all__
