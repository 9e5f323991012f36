"""From a file to a scene."""

import gc
import os
import pathlib

from scenegraph.importing.costs import Costs
from scenegraph.importing.files import Source
from scenegraph.importing.limits import MAX_DEPTH, Budget, SvgError, over_limit
from scenegraph.importing.naming import settled
from scenegraph.importing.reader import Reader
from scenegraph.limits import MAX_PIXELS, MAX_SIDE
from scenegraph.scene import Scene


def load_svg(path: str | os.PathLike[str] | bytes) -> Scene:
    """An SVG or SVGZ file, or its bytes, as a scene with a transparent background.

    Ids become addresses. Raises `SvgError` for a file that is malformed, is over a limit or needs
    something that is not supported.
    """
    if isinstance(path, str) and path.lstrip().startswith("<"):
        raise SvgError("load_svg takes a file's path or its bytes; for markup, use markup.encode()")
    budget, was_collecting = Budget(), gc.isenabled()
    gc.disable()  # all that is made stays in use, so collections would only slow a large file
    try:
        if isinstance(path, bytes):
            return _scene(Source.of(path, None, budget), budget)
        return _scene(Source.read(pathlib.Path(path), budget), budget)
    except RecursionError:
        fault: Exception = over_limit("elements, references or CSS nest too deep", MAX_DEPTH)
    except ArithmeticError:
        fault = SvgError("its numbers are too large or too small")
    except ValueError as error:
        fault = error
    finally:
        if was_collecting:
            gc.enable()
    name = "" if isinstance(path, bytes) else f"{os.fspath(path)}: "
    raise SvgError(f"{name}{fault}")


def _scene(source: Source, budget: Budget) -> Scene:
    root, (width, height) = Reader(source, budget).page()
    if not (max(width, height) <= MAX_SIDE and width * height <= MAX_PIXELS):
        raise SvgError(
            f"a page of {width:,.6g}×{height:,.6g} px is over the limit of {MAX_SIDE:,} a side and "
            f"{MAX_PIXELS:,} in all; give the svg element a viewBox, and a smaller width and height"
        )
    scene = Scene(settled(root), (width, height), background=None)
    Costs().add(scene._display, scene.canvas)
    return scene
