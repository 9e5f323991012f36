"""A pytest and Hypothesis kit that proves tasks sound, with no code for each task."""

try:
    import hypothesis  # noqa: F401
    import pytest  # noqa: F401
except ImportError:
    raise ImportError("the test kit needs the extra: pip install 'graticule[testing]'") from None

from graticule.auditing.mutation import mutants
from graticule.testing.kit import TaskProperties
from graticule.testing.strategies import instances, leaves, nodes, paths, strokes

__all__ = ["TaskProperties", "instances", "leaves", "mutants", "nodes", "paths", "strokes"]
