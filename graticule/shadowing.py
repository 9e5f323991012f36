"""`tasks`, `scenes` and `fonts` are common names, and a user's module can hide ours."""

import importlib.abc
import importlib.machinery
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

_PACKAGES = ("fonts", "scenegraph", "scenes", "tasks")
_HOME = Path(__file__).resolve().parent.parent


def check() -> None:
    """Refuse, naming the file, when importing one of our packages would give something else."""
    for name in _PACKAGES:
        if name in sys.modules:
            found = getattr(sys.modules[name], "__file__", None)
        else:
            found = getattr(importlib.util.find_spec(name), "origin", None)
        if found is None or Path(found).resolve() != _HOME / name / "__init__.py":
            raise ImportError(
                f"{found or 'Another module'} hides Graticule's own {name!r} package. "
                "Rename it, or start Python with -P to keep its folder off the import path."
            )


class _OursFirst(importlib.abc.MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name not in _PACKAGES:
            return None
        return importlib.machinery.PathFinder.find_spec(name, [str(_HOME)])


def prefer_ours() -> None:
    """Make our packages win whatever the import path. Only for processes that are ours."""
    if not any(isinstance(finder, _OursFirst) for finder in sys.meta_path):
        sys.meta_path.insert(0, _OursFirst())
