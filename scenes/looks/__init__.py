"""The looks. The effects of print and photo, listed in `__init__.pyi`, need the extra `looks`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
