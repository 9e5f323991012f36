"""Moves each task of a stream to the level at which the model is sometimes right."""

import json
import math
import multiprocessing
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from multiprocessing.context import get_spawning_popen
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from graticule.files.tables import read_unicode
from graticule.files.writing import write_whole
from graticule.grading import truth

_FORMAT_VERSION = 1
_STEEPNESS = 1.5  # by which the log of the odds of being right is taken to fall with each level
_STEP = 0.12  # levels, for one reply and a surprise of 1
_LONGEST_STRIDE = 2  # levels in one update, however many replies it has


class Outcome(NamedTuple):
    """A reply's reward, less what a guess earns."""

    task: str
    level: int
    success: float


def outcomes(rows: Iterable[Mapping[str, Any]], rewards: Iterable[float]) -> list[Outcome]:
    """A row is a stream's or an export's. One of no level, or for grounding, tells nothing."""
    rows, rewards, found = [*rows], [*map(float, rewards)], []
    if len(rows) != len(rewards):
        raise ValueError(f"give one reward for each row, not {len(rewards)} for {len(rows)}")
    for row, reward in zip(rows, rewards, strict=True):
        if not 0 <= reward <= 1:
            raise ValueError(f"a curriculum takes rewards from 0 to 1, not {reward}")
        if missing := [name for name in ("task", "level") if name not in row]:
            raise ValueError(f"a row needs its {missing[0]!r}; it has {', '.join(row)}")
        record = truth.mapping(row.get("ground_truth", row), "ground_truth")
        if row["level"] and record.get("answer_gt", {}).get("type") != "places":
            chance = 1 / len(record["options"]) if len(record.get("options") or ()) > 1 else 0
            found.append(Outcome(row["task"], int(row["level"]), (reward - chance) / (1 - chance)))
    return found


class Curriculum:
    """Each task's aim: the level at which a `target` share of replies should be right.

    An aim of 3.2 deals level 3 four times in five, and else level 4. It moves like an Elo rating,
    by how far rewards differ from those expected at the level that was dealt, so rewards that come
    late do not overshoot. A stream's workers share it.
    """

    def __init__(self, levels: Mapping[str, Sequence[int]], target: float = 0.5) -> None:
        if isinstance(target, bool) or not isinstance(target, int | float) or not 0 < target < 1:
            raise ValueError(f"a curriculum's target is a share between 0 and 1, not {target!r}")
        self.target = target
        self._ranges = {
            task: (min(allowed), max(allowed)) for task, allowed in levels.items() if allowed
        }
        self._places = {task: place for place, task in enumerate(self._ranges)}
        self._aims: Any = multiprocessing.RawArray("d", [low for low, _ in self._ranges.values()])

    @property
    def levels(self) -> dict[str, float]:
        """Each task's aim."""
        return dict(zip(self._ranges, self._aims, strict=True))

    def update(self, rows: Iterable[Mapping[str, Any]], rewards: Iterable[float]) -> None:
        """Take back one reward for each of some rows. Repeat a row for each of its rollouts."""
        self.learn(outcomes(rows, rewards))

    def learn(self, found: Iterable[Outcome]) -> None:
        by_task, aims = defaultdict(list), self.levels
        for task, level, success in found:
            if task not in aims:
                raise ValueError(f"{task} is not one of this stream's tasks")
            odds = math.exp(_STEEPNESS * (aims[task] - level)) * self.target / (1 - self.target)
            by_task[task].append(success - odds / (1 + odds))
        for task, surprises in by_task.items():
            stride = min(_LONGEST_STRIDE, _STEP * len(surprises))
            self._set(task, aims[task] + stride * fmean(surprises))

    def _set(self, task: str, aim: float) -> None:
        low, high = self._ranges[task]
        self._aims[self._places[task]] = min(high, max(low, aim))

    def state_dict(self) -> dict[str, Any]:
        """Ready for JSON."""
        return {"format_version": _FORMAT_VERSION, "levels": self.levels}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """A task that it lacks keeps its aim, so a mixture may change between runs."""
        levels = state.get("levels") if isinstance(state, Mapping) else None
        if not isinstance(levels, Mapping) or not isinstance(state.get("format_version"), int):
            raise ValueError("it is not a curriculum's state, which has format_version and levels")
        if state["format_version"] > _FORMAT_VERSION:
            raise ValueError(f"it has format {state['format_version']}; upgrade Graticule")
        aims = {
            task: float(truth.number(aim, f"the level of {task}")) for task, aim in levels.items()
        }
        if aims and not aims.keys() & self._ranges.keys():
            raise ValueError("it has none of this stream's tasks")
        for task in aims.keys() & self._ranges.keys():
            self._set(task, aims[task])

    def save(self, file: str | os.PathLike[str]) -> None:
        write_whole(Path(file), json.dumps(self.state_dict(), indent=2).encode())

    def load(self, file: str | os.PathLike[str]) -> None:
        try:
            self.load_state_dict(json.loads(read_unicode(Path(file))))
        except ValueError as error:
            raise ValueError(f"{file} cannot be resumed: {error}") from None

    def __getstate__(self) -> dict[str, Any]:
        """A process that is being started shares the aims."""
        return vars(self) if get_spawning_popen() else vars(self) | {"_aims": [*self._aims]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if isinstance(self._aims, list):
            self._aims = multiprocessing.RawArray("d", self._aims)
