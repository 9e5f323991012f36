"""Reads an SVG file as ordinary nodes."""

from scenegraph.importing.limits import SvgError
from scenegraph.importing.loading import load_svg

__all__ = ["SvgError", "load_svg"]
