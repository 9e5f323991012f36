"""The names, arguments, flags, fields, tasks and pins that the first release listed remain."""

import ast
import importlib
import inspect
from pathlib import Path

from graticule.auditing.results import Report, Result
from graticule.instance.item import Twins
from tests import test_surface

RELEASED = (Path(__file__).with_name("release_1") / "surface.txt").read_text("utf-8").splitlines()
PYTHON = [line for line in RELEASED if "." in line.split()[0]]
CHANGED = {  # the changelog gives the upgrade step for each
    "graticule.Draw.by_level",
    "graticule.Problem.subject",
    "graticule.Task.stream",
    "scenegraph.Scene.encoded",
    "scenes.Dial.draw",
    "scenes.Dial.printed_scale",
    "Design.draw",
    "Design.values",
}


def owners():
    """Modules and their names, then the bases of classes, by what the list calls them."""
    modules = {name: importlib.import_module(name) for name in test_surface.MODULES}
    named = {f"{key}.{name}": getattr(m, name) for key, m in modules.items() for name in m.__all__}
    classes = [Report, Result, Twins, *filter(inspect.isclass, named.values())]
    return modules | named | {base.__name__: base for kind in classes for base in kind.__mro__}


def accepts(function, signature):
    """Whether it takes each argument of a signature where it was, and needs no other."""
    old = ast.parse(f"def f{signature}: ...").body[0].args
    placed = [argument.arg for argument in old.args]
    keywords = [argument.arg for argument in old.kwonlyargs]
    now = inspect.signature(function)
    now = now.replace(parameters=[p for name, p in now.parameters.items() if name != "self"])
    try:
        bound = now.bind(*old.posonlyargs, *placed, **dict.fromkeys(keywords)).arguments
    except TypeError:
        return False
    return all(bound.get(name) == name for name in placed)


def holds(owner, member, signature):
    if hasattr(owner, member):
        return not signature or accepts(getattr(owner, member), signature)
    return any(member in inspect.get_annotations(kind) for kind in getattr(owner, "__mro__", ()))


def test_its_python_names_take_its_arguments():
    known, broken = owners(), set()
    for line in PYTHON:
        name, bracket, rest = line.partition(" < ")[0].partition(": ")[0].partition("(")
        owner, _, member = name.rpartition(".")
        if not holds(known.get(owner), member, bracket + rest):
            broken.add(name)
    assert broken == CHANGED


def test_its_flags_fields_tasks_and_pins_remain():
    def words(line):
        return {*line.replace("|", " ").split()}

    now = [*map(words, test_surface.surface())]
    for line in {*RELEASED} - {*PYTHON}:
        assert any(map(words(line).issubset, now)), line
