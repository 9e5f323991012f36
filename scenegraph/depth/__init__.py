"""Solids, and planes at several heights, drawn as ordinary nodes."""

from scenegraph.depth.drawing import Solids
from scenegraph.depth.solid import Solid
from scenegraph.depth.viewpoint import Viewpoint

__all__ = ["Solid", "Solids", "Viewpoint"]
