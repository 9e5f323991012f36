"""Visual-reasoning problems with exact geometry. See `__init__.pyi` for what it offers."""

import importlib
from typing import Any

import lazy_loader

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("graticule")
    return _load(name)
