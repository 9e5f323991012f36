"""A mistake in a user's task is reported once, at their own file and line."""

import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

_OURS = ("graticule", "graticule_catalogue", "graticule_fonts", "scenegraph", "scenes")
_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})


class TaskError(ValueError):
    """A mistake in a task of your own. The message starts with its file and line."""


def is_ours(module: str) -> bool:
    return module.partition(".")[0] in _OURS


@contextmanager
def blamed(file: Path, otherwise: str) -> Iterator[None]:
    """Report an error at the last line that ran of a user's code, or `otherwise` at that place."""
    try:
        yield
    except (TaskError, MemoryError):
        raise
    except SyntaxError as error:
        raise TaskError(f"{error.filename or file}:{error.lineno}: {error.msg}") from error
    except Exception as error:
        places = [
            f"{frame.f_code.co_filename}:{line}"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if _is_users(frame, file)
        ]
        kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
        message = f"{places[-1] if places else otherwise}: {kind}{error}"
        for lasting in (ImportError, OSError):  # which a stream must not take for one bad instance
            if isinstance(error, lasting):
                raise lasting(message if places else str(error)) from error
        raise TaskError(message) from error


def _is_users(frame: FrameType, file: Path) -> bool:
    source = frame.f_code.co_filename
    borrowed = source.startswith(("<", *_LIBRARIES)) or is_ours(frame.f_globals.get("__name__", ""))
    return Path(source) == file or not borrowed
