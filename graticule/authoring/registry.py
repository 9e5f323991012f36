"""Finds the tasks in the catalogue, in installed packages and in users' files."""

import fnmatch
import importlib
import importlib.util
import pkgutil
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType

from graticule.authoring.errors import blamed
from graticule.authoring.params import suggestion
from graticule.authoring.problem import Task
from graticule.collecting import importing

ENTRY_POINTS, CATALOGUE = "graticule.tasks", "graticule_catalogue"
files: list[Path] = []  # the users' files that have been loaded, which a worker must load too


def all_tasks() -> dict[str, Task]:
    """Every task by id: ours in order, then those of installed packages, then those of files."""
    return _all_ours() | _added()


@cache
def _all_ours() -> dict[str, Task]:
    return dict(sorted(_within(CATALOGUE).items()))


@cache
@importing
def _within(name: str) -> dict[str, Task]:
    """The tasks of a module, or of all the modules in a package."""
    module = importlib.import_module(name)
    found = {task.id: task for task in _defined_in(module)}
    for child in pkgutil.iter_modules(getattr(module, "__path__", ()), f"{name}."):
        found |= _within(child.name)
    return found


@lru_cache(1024)
def _ours(task_id: str) -> Task | None:
    """A scene's tasks are in <domain>/<scene>, so one can be had without loading them all."""
    if not (parts := re.fullmatch(r"task_([a-z]+)__([a-z_]+?)__\w+", task_id)):
        return None
    domain, scene = f"{CATALOGUE}.{parts[1]}", f"{CATALOGUE}.{parts[1]}.{parts[2]}"
    exists = importlib.util.find_spec(domain) and importlib.util.find_spec(scene)
    return _within(scene).get(task_id) if exists else None


@cache
def _added() -> dict[str, Task]:
    """The tasks of installed packages, which users' own then join."""
    from importlib.metadata import entry_points

    known: dict[str, Task] = {}
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.value):
        source = f"the entry point {entry.name} = {entry.value} in {ENTRY_POINTS}"
        with _running(source):
            loaded = entry.load()
        _register([loaded] if isinstance(loaded, Task) else _defined_in(loaded), source, known)
    return known


def add(task: Task) -> None:
    """Let a task be found by its id."""
    if (_ours(task.id) or _added().setdefault(task.id, task)) != task:
        raise ValueError(f"another task is called {task.id}")


@contextmanager
def _running(source: object) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise ValueError(f"{source} could not be run: {type(error).__name__}: {error}") from error


def _register(tasks: list[Task], source: object, known: dict[str, Task]) -> None:
    if not tasks:
        raise ValueError(f"{source} defines no task; decorate a question with a scene's task")
    for task in tasks:
        if (_ours(task.id) or known.setdefault(task.id, task)).file != task.file:
            raise ValueError(f"{source} defines {task.id}, which exists already")


def _defined_in(module: ModuleType) -> list[Task]:
    return [value for value in vars(module).values() if isinstance(value, Task)]


@cache
def load_file(file: Path) -> list[Task]:
    """Run a Python file, given by its resolved path, and register the tasks at its top level."""
    spec = importlib.util.spec_from_file_location(f"graticule_task_file_{len(files)}", file)
    if not (spec and spec.loader and file.is_file()):
        raise ValueError(f"{file} is not a Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))  # for the modules beside it
    with blamed(file, str(file)):
        spec.loader.exec_module(module)
    tasks = [task for task in _defined_in(module) if task.file == file]
    _register(tasks, file, _added())
    files.append(file)
    return tasks


def matching(name: str) -> list[Task]:
    """The tasks that an id, a part of one, a glob, `file.py` or `file.py:objective` names."""
    if re.fullmatch(r"task_\w+__\w+__\w+", name):
        with suppress(ValueError):  # or it is only the start of an id
            return [find(name)]
    if in_file := re.fullmatch(r"(.+\.py)(?::(\w+))?", name):
        defined = load_file(Path(in_file[1]).resolve())
        ids = [task.id for task in defined if in_file[2] in (None, task.objective)]
    elif set(name) & set("*?["):
        ids = fnmatch.filter(all_tasks(), name) or fnmatch.filter(all_tasks(), f"*{name}*")
    else:
        ids = [task_id for task_id in all_tasks() if name in task_id]
        ids = [task_id for task_id in ids if f"__{task_id}".endswith(f"__{name}")] or ids
        if len(ids) > 1:
            some = " or ".join(ids[:9]) + f" or {len(ids) - 9} more" * (len(ids) > 9)
            raise ValueError(f"{name!r} could mean {some}; for all, write '*{name}*'")
    return [find(task_id) for task_id in ids or [name]]


def name_of(task: Task) -> str:
    """What the command line calls a task: its id, after its file if that is a user's."""
    return f"{task.file}:{task.objective}" if task.file in files else task.id


def find(task_id: str) -> Task:
    if task := _ours(task_id) or _added().get(task_id):
        return task
    known = all_tasks()
    containing = [name for name in known if task_id in name]
    raise ValueError(f"unknown task {task_id!r}; {suggestion(task_id, containing or known)}")
