"""Makes a recipe from a TOML file, flags or keywords, which all have the same keys."""

import math
import os
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from graticule.authoring import Task, registry
from graticule.authoring.params import read_params, suggestion
from graticule.data.recipe import Recipe, Source
from graticule.files.tables import read_unicode
from graticule.instance.request import SPLITS, Request

_FIELDS = (
    "scale",
    "mode",
    "frame",
    "allow_illegible",
    "strength",
    "backgrounds",
    "max_pixels",
    "multiple",
    "layout",
    "reply_format",
    "system_prompt",
    "zooms",
    "panels",
)
_SHARED = ("level", "look", "grounding", "params", *_FIELDS)  # at the top, or under a task
_WHOLE = (
    "tasks",
    "count",
    "seed",
    "splits",
    "twins",
    "disjoint",
    "hold_out",
    "format",
    "shard_size",
)

Config = Mapping[str, Any]


def read_config(file: str | os.PathLike[str]) -> dict[str, Any]:
    """Paths in the file are relative to it."""
    path = Path(file)
    try:
        config = tomllib.loads(read_unicode(path))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{path} is not valid TOML: {error}") from None
    if not config:
        raise ValueError(f"{path} is empty")
    _check_keys(config, (*_WHOLE, *_SHARED), str(path))
    config["tasks"] = [_entry(entry) for entry in _listed(config.get("tasks", []))]
    for table in (config, *config["tasks"]):
        for key in ("backgrounds", "task"):
            value = table.get(key)
            if isinstance(value, str) and (key == "backgrounds" or ".py" in value):
                table[key] = str(path.parent / Path(value).expanduser())
    return config


def with_flags(file: str | os.PathLike[str] | None, flags: Config) -> dict[str, Any]:
    """The keys of any file, under a command's flags. A pin overrides only that of its name."""
    keys = read_config(file) if file else {}
    return {**keys, **flags, "params": {**_pins(keys), **_pins(flags)}}


def weighted_task(name: str) -> dict[str, str]:
    """The table for a name such as "read_instrument=3"."""
    task, _, weight = name.partition("=")
    return {"task": task, "weight": weight} if weight else {"task": task}


def recipe(config: Config) -> Recipe:
    _check_keys(config, (*_WHOLE, *_SHARED), "the mixture")
    entries = [_entry(entry) for entry in _listed(config.get("tasks") or _every_domain())]
    found = [
        [e["task"]] if isinstance(e["task"], Task) else registry.matching(e["task"])
        for e in entries
    ]
    _check_pins(config, [task for tasks in found for task in tasks])
    weights = [
        _weight(entry["weight"], "weight") if "weight" in entry else None for entry in entries
    ]
    excluded = [tasks for tasks, weight in zip(found, weights, strict=True) if weight == 0]
    sources: list[Source] = []
    for entry, named, weight in zip(entries, found, weights, strict=True):
        _check_pins(entry, named)
        pins = {**_pins(config), **_pins(entry)}
        # A weight of 0 takes its tasks out of every wider name.
        gone = {task.id for tasks in excluded if len(tasks) < len(named) for task in tasks}
        tasks = [task for task in named if task.id not in gone and weight != 0]
        for task in tasks:
            # A weight is shared among the tasks that its name selects; without one, each has 1.
            source = _source(
                task, {**config, **entry}, pins, weight / len(tasks) if weight else 1.0
            )
            if source not in sources:
                sources.append(source)
    if not sources:
        raise ValueError("every task has a weight of 0")
    shares = dict(_weighted(config.get("splits", "train"), "splits"))
    _check_keys(shares, SPLITS, "splits")
    hold_out, disjoint = _listed(config.get("hold_out", [])), config.get("disjoint", "problems")
    _check_keys(hold_out, ("designs", "fonts"), "hold_out")
    _check_keys([disjoint], ("instances", "problems"), "disjoint")
    if hold_out and len(shares) < 2:
        raise ValueError("hold_out keeps splits apart, so give two splits or more")
    if not isinstance(twins := config.get("twins", False), bool):
        raise ValueError(f"twins must be true or false, not {twins!r}")
    return Recipe(
        tuple(sources),
        Request("", config.get("seed", 0)).seed,
        tuple((name, shares[name]) for name in SPLITS if name in shares),
        twins,
        disjoint,
        tuple(sorted(set(hold_out))),
    )


def _every_domain() -> list[Config]:
    domains = dict.fromkeys(task.domain for task in registry.all_tasks().values())
    return [{"task": f"task_{domain}__*", "weight": 1} for domain in domains]


def _entry(entry: Any) -> dict[str, Any]:
    if not isinstance(entry, Mapping):
        entry = {"task": entry}
    _check_keys(entry, ("task", "weight", *_SHARED), "a task's table")
    if not isinstance(entry.get("task"), str | Task):
        raise ValueError(f"each of tasks needs a task's name, and this has none: {dict(entry)}")
    return dict(entry)


def _source(task: Task, config: Config, pins: Config, weight: float) -> Source:
    registry.add(task)
    looks = _weighted(config.get("look", "clean"), "look")
    fields = {name: config[name] for name in _FIELDS if config.get(name) is not None}
    if "backgrounds" in fields:
        fields["backgrounds"] = os.fspath(fields["backgrounds"])
    template = Request(task.id, 0, look="photo" if "photo" in dict(looks) else "print", **fields)
    choices: dict[str, Any] = {
        "look": tuple((replace(template, look=v, backgrounds=None).look, w) for v, w in looks)
    }
    if config.get("level") is not None:
        choices["level"] = tuple(
            (_level(v, task), w) for v, w in _weighted(config["level"], "level")
        )
    if config.get("grounding") is not None:
        twin = "original" if config.get("twins") else None  # so that a request refuses the two
        choices["grounding"] = tuple(
            (replace(template, grounding=None if v == "none" else v, twin=twin).grounding, w)
            for v, w in _weighted(config["grounding"], "grounding")
        )
    for name in sorted(pins.keys() & task.params.keys()):
        values = _weighted(pins[name], name)
        choices[name] = tuple((read_params({name: v}, task.params)[name], w) for v, w in values)
    return Source(template, weight, tuple(choices.items()))


def _level(value: Any, task: Task) -> int:
    if str(value) not in map(str, range(1, len(task.levels) + 1)):
        known = f"levels 1 to {len(task.levels)}" if task.levels else "no levels"
        raise ValueError(f"{task.id} has {known}, so level cannot be {value!r}")
    return int(value)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple | range) else [value]


def _weighted(value: Any, name: str) -> list[tuple[Any, float]]:
    """One value, a list of equally likely ones, or a table of weights."""
    pairs = value.items() if isinstance(value, Mapping) else ((v, 1) for v in _listed(value))
    found = [
        (choice, w) for choice, weight in pairs if (w := _weight(weight, f"the weight of {choice}"))
    ]
    if not found or any(isinstance(choice, list | dict) or choice is None for choice, _ in found):
        raise ValueError(
            f"{name} must be a value, a list of them or a table of weights, not {value!r}"
        )
    return found


def _weight(value: Any, name: str) -> float:
    try:
        if not isinstance(value, bool) and 0 <= float(value) < math.inf:
            return float(value)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} must be a number that is not negative, not {value!r}")


def _pins(table: Config) -> Config:
    if not isinstance(pins := table.get("params", {}), Mapping):
        raise ValueError(f"params must map names to values, not be {pins!r}")
    return pins


def _check_pins(table: Config, tasks: list[Task]) -> None:
    """A pin applies to each task that has it. One that none has is an error."""
    known = {name: param for task in tasks for name, param in task.params.items()}
    read_params(dict.fromkeys(_pins(table)), known)


def _check_keys(given: Iterable[Any], known: tuple[str, ...], where: str) -> None:
    for key in given:
        if key not in known:
            raise ValueError(f"unknown {key!r} in {where}; {suggestion(str(key), known)}")
