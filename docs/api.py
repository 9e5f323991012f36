"""Writes api.md from the public names and their docstrings: `./run python docs/api.py`."""

import dataclasses
import importlib
import inspect
import re
from collections import ChainMap
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from scenegraph.lazy import lazy

PAGE = Path(__file__).with_name("api.md")
MODULES = ("graticule", "graticule.testing", "scenes", "scenes.looks", "scenegraph")
OURS = ("graticule", "scenes", "scenegraph")
OPENING = """# API reference

<!-- Written by api.py from the docstrings. Change those, and run it again. -->

Every public name. Defaults that are not plain values are shown as `...`; the source has the types.
"""


def signature(function):
    def plain(parameter):
        default = parameter.default
        simple = isinstance(default, int | float | str | None) or default in (parameter.empty, ())
        return parameter.replace(annotation=parameter.empty, default=default if simple else ...)

    parameters = inspect.signature(function).parameters
    shown = (p for name, p in parameters.items() if name != "self" and not name.startswith("_"))
    return str(inspect.Signature([*map(plain, shown)])).replace("Ellipsis", "...")


def described(value):
    """Its own docstring, with each `name: meaning` line as an item of a list."""
    words = inspect.cleandoc(
        vars(value).get("__doc__") or "" if inspect.isclass(value) else value.__doc__ or ""
    )
    if words.startswith(f"{getattr(value, '__name__', '')}("):  # which a dataclass makes up
        return ""
    return re.sub(r"^([a-z_]+(?:, [a-z_]+)*): ", r"- `\1`: ", words, flags=re.M)


def is_listed(kind):
    return any(kind.__name__ in importlib.import_module(name).__all__ for name in MODULES)


def members(kind):
    """Its own, and those of the bases that have no entry to show them."""
    ours = (base for base in kind.__mro__[1:] if base.__module__.partition(".")[0] in OURS)
    kinds = [kind, *takewhile(lambda base: not is_listed(base), ours)]
    for name, member in ChainMap(*map(vars, kinds)).items():
        if name.startswith("_") or name in getattr(kind, "__dataclass_fields__", ()):
            continue
        if isinstance(member, property | cached_property | lazy):
            call = ""
        elif inspect.isroutine(member := getattr(kind, name)):
            call = signature(member)
        else:
            continue
        words = " ".join(described(member).split())
        yield f"- `.{name}{call}`" + (f": {words}" if words else "")


def entry(name, value):
    yield f"\n### {name}\n"
    if not (inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value))):
        yield "A constant, or the name of a type."
        return
    bases = getattr(value, "__mro__", ())[1:]
    if inspect.isclass(value) and issubclass(value, Exception):
        yield f"A `{bases[0].__name__}`. {described(value)}".strip()
        return
    built = not inspect.isclass(value) or dataclasses.is_dataclass(value) or constructed(value)
    base = next((base.__name__ for base in bases if is_listed(base)), None)
    yield f"`{name}{signature(value) if built else ''}`" + (f", a kind of `{base}`" if base else "")
    if words := described(value):
        yield f"\n{words}"
    if listed := inspect.isclass(value) and [*members(value)]:
        yield "\nMembers:\n"
        yield from listed


def constructed(kind):
    """Whether it has a constructor that was written in Python, and is not a protocol's."""
    written = any(inspect.isfunction(method) for method in (kind.__init__, kind.__new__))
    return written and not getattr(kind, "_is_protocol", False)


def text():
    lines = []
    for module in map(importlib.import_module, MODULES):
        lines.append(f"\n## `{module.__name__}`")
        for name in sorted(module.__all__):
            lines += entry(name, getattr(module, name))
    return OPENING + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")
