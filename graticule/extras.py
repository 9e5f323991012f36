"""Heavy dependencies, which are installed only with an extra."""

import importlib
from typing import Any


def extra(module: str, name: str, purpose: str) -> Any:
    """A module, or an error that names the extra which brings it."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise ImportError(f"{purpose} needs the extra: pip install 'graticule[{name}]'") from None
