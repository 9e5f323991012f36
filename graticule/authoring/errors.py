"""A mistake in a user's task is reported once, at their own file and line."""

import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_OURS = ("graticule", "graticule_catalogue", "graticule_fonts", "scenegraph", "scenes")
_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})


class TaskError(ValueError):
    """A mistake in a task of your own. The message starts with its file and line."""


def is_ours(module: str) -> bool:
    return module.partition(".")[0] in _OURS


@contextmanager
def blamed(file: Path, line: int | None = None) -> Iterator[None]:
    """Report an error at the last line that ran of a user's code, or else at the one given."""
    try:
        yield
    except (TaskError, MemoryError):
        raise
    except SyntaxError as error:
        raise TaskError(f"{error.filename or file}:{error.lineno}: {error.msg}") from error
    except Exception as error:
        place = f"{file}:{line}" if line else str(file)
        for frame, number in traceback.walk_tb(error.__traceback__):
            source = frame.f_code.co_filename
            foreign = source.startswith(("<", *_LIBRARIES)) and Path(source) != file
            if not (foreign or is_ours(frame.f_globals.get("__name__", ""))):
                place = f"{source}:{number}"
        kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
        raise TaskError(f"{place}: {kind}{error}") from error
