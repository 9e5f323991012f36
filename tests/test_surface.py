"""What users may rely on. `./run python -m tests.test_surface` writes it down again.

A line that goes or changes in surface.txt breaks a user's program, unless it only gains an option.
"""

import importlib
import inspect
from pathlib import Path

import click

import graticule
from graticule.auditing.results import Report, Result
from graticule.authoring import registry
from graticule.cli import cli
from graticule.data.building import Plan
from graticule.data.config import recipe
from graticule.instance.item import Twins

PINNED = Path(__file__).with_name("surface.txt")
MODULES = ("graticule", "graticule.testing", "scenegraph", "scenes", "scenes.looks")
OURS = ("graticule", "scenegraph", "scenes")


def signature(function):
    parameters = [
        each.replace(annotation=each.empty, default=shown(each.default))
        for name, each in inspect.signature(function).parameters.items()
        if name != "self" and not name.startswith("_")
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def shown(default):
    plain = isinstance(default, int | float | str | None) or default is inspect.Parameter.empty
    return default if plain else ...


def members(kind, name):
    for member in sorted({*vars(kind), *inspect.get_annotations(kind)}):
        if not member.startswith("_"):
            own = getattr(kind, member, None)
            method = inspect.isroutine(own) and callable(own)
            yield f"{name}.{member}{signature(own) if method else ''}"


def python():
    modules = [*map(importlib.import_module, MODULES)]
    named = {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}
    unlisted = [Report, Result, Twins]  # what functions return, and then the listed classes' bases
    for name, value in named.items():
        if not inspect.isclass(value):
            yield name + (signature(value) if inspect.isfunction(inspect.unwrap(value)) else "")
        elif issubclass(value, Exception):
            yield f"{name}: {', '.join(base.__name__ for base in value.__bases__)}"
        else:
            bases = [b for b in value.__mro__[1:] if b.__module__.partition(".")[0] in OURS]
            unlisted += (base for base in bases if base not in named.values())
            yield name + signature(value) + "".join(f" < {base.__name__}" for base in bases)
            yield from members(value, name)
    for kind in dict.fromkeys(unlisted):
        yield from members(kind, kind.__name__)


def commands(command, name):
    for child in sorted(getattr(command, "commands", ())):
        yield from commands(command.commands[child], f"{name} {child}")
    for each in command.params:
        choices = isinstance(each.type, click.Choice) and "|".join(each.type.choices)
        yield " ".join(filter(None, (name, *each.opts, choices)))


def stored():
    item = graticule.generate(graticule.task_ids()[0], 0)
    manifest = Plan(recipe({}), 1).manifest
    for name, fields in ("record", item.record()), ("trace", item.trace()), ("manifest", manifest):
        yield from (f"{name} {field}" for field in sorted(fields))
    for task in registry.all_tasks().values():
        if task.is_ours:
            yield " ".join([task.id, *sorted(task.params)])


def surface():
    return [*python(), *commands(cli, "$ graticule"), *stored()]


def test_the_surface_is_as_pinned():
    pinned = PINNED.read_text(encoding="utf-8").splitlines()
    known = {line.split()[0] for line in pinned}  # a new task needs no entry
    now = [line for line in surface() if not line.startswith("task_") or line.split()[0] in known]
    assert now == pinned


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", encoding="utf-8")
