"""What a task is written with."""

from graticule.authoring.answer import Answer
from graticule.authoring.cards import Cards
from graticule.authoring.entities import Entities, Entity
from graticule.authoring.errors import TaskError
from graticule.authoring.found import Found, NoAnswer
from graticule.authoring.options import Options, pick_one
from graticule.authoring.params import Bits, Choice, Number, Params, Words
from graticule.authoring.problem import Problem, Shortcut, Task, task
from graticule.authoring.prompts import asking
from graticule.authoring.scene_kind import Posed, SceneKind, Told
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes, Step
from scenes.meaning.words import listed, plural
from scenes.parts.graduations import Graduation, category_axis, graduation, numbered_axis
from scenes.reading.evidence import Detail, Difference, Lead, Legible, Pointing, Shown
from scenes.reading.pixels import PointerReader, View
from scenes.reading.projection import (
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
from scenes.reading.sight import Sight, Unreadable, in_rows, only, whole
from scenes.reading.states import Near, unseen
from scenes.reading.vernier import VernierReader
from scenes.style.rng import Rng

__all__ = [
    "AnchorOf",
    "Answer",
    "Bits",
    "BoxAround",
    "BoxOf",
    "Cards",
    "CenterOf",
    "Choice",
    "Detail",
    "Difference",
    "Draw",
    "Each",
    "Entities",
    "Entity",
    "Found",
    "FrameOf",
    "Graduation",
    "Lead",
    "Legible",
    "Near",
    "NoAnswer",
    "Notes",
    "Number",
    "Options",
    "Params",
    "PointerReader",
    "Pointing",
    "Posed",
    "Problem",
    "Rng",
    "SceneKind",
    "SegmentOf",
    "SetOf",
    "Shortcut",
    "Shown",
    "Sight",
    "Step",
    "Task",
    "TaskError",
    "Ticks",
    "Told",
    "Unreadable",
    "VernierReader",
    "View",
    "Words",
    "asking",
    "category_axis",
    "graduation",
    "in_rows",
    "listed",
    "numbered_axis",
    "only",
    "pick_one",
    "plural",
    "task",
    "unseen",
    "whole",
]
