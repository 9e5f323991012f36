"""A scene graph, rendered by Cairo, that knows the exact geometry of every node."""

import lazy_loader

import scenegraph.scene  # noqa: F401  (which lets any node display in Jupyter)

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
