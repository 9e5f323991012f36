"""Visual-reasoning problems with exact geometry. See `__init__.pyi` for what it offers."""

import importlib
import re
from pathlib import Path
from typing import Any

from graticule.collecting import importing

# Not with lazy_loader, since grading must need nothing but the standard library.
_LISTED = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_HOMES = {name: home for home, name in re.findall(r"^from (\S+) import (\w+)", _LISTED, re.M)}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("graticule")
    if name not in _HOMES:
        raise AttributeError(f"module 'graticule' has no attribute {name!r}")
    home = importing(importlib.import_module)(_HOMES[name], __name__)
    value = globals()[name] = getattr(home, name)
    return value


def __dir__() -> list[str]:
    return __all__
