"""Finds the tasks in the domain packages."""

import importlib
import pkgutil
from functools import cache

import tasks
from tasks.core import Task
from tasks.core.params import suggestion


@cache
def all_tasks() -> dict[str, Task]:
    """Every task by id, in the order of the ids."""
    modules = (info.name for info in pkgutil.walk_packages(tasks.__path__, "tasks."))
    values = (value for name in modules for value in vars(importlib.import_module(name)).values())
    return dict(sorted({value.id: value for value in values if isinstance(value, Task)}.items()))


def find(task_id: str) -> Task:
    known = all_tasks()
    if task_id not in known:
        containing = [name for name in known if task_id in name]
        raise ValueError(f"unknown task {task_id!r}; {suggestion(task_id, containing or known)}")
    return known[task_id]
