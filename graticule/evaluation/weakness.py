"""Turns a run into a mixture that dwells on what the model got wrong."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from graticule.evaluation.folder import Run
from graticule.evaluation.marking import Marked, marked
from graticule.files import Location
from graticule.files.writing import write_whole

if TYPE_CHECKING:
    from graticule.authoring import Task

_BORROWED = 2  # imagined problems at the wider group's error rate, which steady a small group's
_FLOOR = 0.1  # the weight of what was always right, so that it is not forgotten
_HEADING = "# Weighted to a run's weak spots. Keys such as look or count go above the tasks.\n"


def weak_spots(
    run: Location, *, output: Location | None = None, overwrite: bool = False, **scoring: Any
) -> list[dict[str, Any]]:
    """A run's tasks, each with a weight and weighted levels, for `stream` or `evaluate`.

    The more often a task or a level was wrong, the more it weighs. `output` is a TOML file to
    write them to, for `--config`. Further keywords go to `score`.
    """
    from graticule.authoring import registry

    items = marked(Run.read(run), scoring)
    if any("categories" in item.record for item in items):
        raise ValueError(f"{run} is a run of a benchmark, whose questions no task can draw")
    if not (items := [item for item in items if item.replies]):
        raise ValueError(f"{run} has no replies yet")
    overall = _error(items)
    # How much harder than usual each level was, which tells of it where a task was not asked there.
    levels = {
        level: _error(asked, overall) - overall for level, asked in _grouped(items, "level").items()
    }
    tasks: list[dict[str, Any]] = []
    for name, asked in _grouped(items, "task").items():
        try:
            task = registry.find(name)
        except ValueError as error:
            raise ValueError(f"{error}; for one of your own, give --task-file") from None
        error_rate = _error(asked, overall)
        entry = {"task": registry.name_of(task), "weight": _weight(error_rate)}
        tasks.append(entry | _within(task, asked, error_rate, levels))
    tasks.sort(key=lambda entry: -entry["weight"])
    if output is not None:
        if Path(output).exists() and not overwrite:
            raise ValueError(f"{output} exists; give another name, or --overwrite")
        write_whole(Path(output), _toml(tasks).encode())
    return tasks


def _within(
    task: "Task", items: Sequence[Marked], error: float, levels: Mapping[str, float]
) -> dict[str, Any]:
    """Weights of the run's levels; or, for photos, which have none, of its types of instrument."""
    asked = _grouped(items, "level")
    known = [n for n in range(1, len(task.levels) + 1) if str(n) in levels]
    if known and asked.keys() != {"any"}:
        expected = {n: min(1.0, max(0.0, error + levels[str(n)])) for n in known}
        return {"level": {n: _weight(_error(asked.get(str(n), ()), expected[n])) for n in known}}
    kinds = _grouped((item for item in items if item.facets["look"] == "real"), "instrument")
    if (param := task.params.get("instrument_type")) and (drawn := [*filter(param.read, kinds)]):
        weights = {kind: _weight(_error(kinds[kind], error)) for kind in drawn}
        return {"params": {"instrument_type": weights}}
    return {}


def _grouped(items: Iterable[Marked], facet: str) -> dict[str, list[Marked]]:
    groups = defaultdict(list)
    for item in items:
        if name := item.facets[facet]:
            groups[name].append(item)
    return dict(sorted(groups.items()))


def _error(items: Iterable[Marked], expected: float | None = None) -> float:
    """The share that was wrong, drawn towards what was `expected`. Twins count as one."""
    problems = defaultdict(list)
    for item in items:
        problems[item.group].append(1 - item.scores["answer"])
    borrowed = [] if expected is None else [expected] * _BORROWED
    return fmean([*map(fmean, problems.values()), *borrowed])


def _weight(error: float) -> float:
    return round(_FLOOR + (1 - _FLOOR) * error, 3)


def _toml(tasks: Sequence[Mapping[str, Any]]) -> str:
    def written(value: Any) -> str:
        if isinstance(value, dict):
            return (
                "{ " + ", ".join(f"{key} = {written(part)}" for key, part in value.items()) + " }"
            )
        return json.dumps(value, ensure_ascii=False)

    tables = ("".join(f"{key} = {written(part)}\n" for key, part in task.items()) for task in tasks)
    return "\n[[tasks]]\n".join([_HEADING, *tables])
