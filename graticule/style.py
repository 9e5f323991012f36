"""Settles an instance's style, and sizes its picture."""

import gc
import importlib
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from graticule import backgrounds
from graticule.request import Request
from scenegraph import Scene
from scenes import Rng
from scenes.look import Look
from scenes.theme import Pools
from tasks.core import Problem, evidence

MAX_STYLES = 12  # how many styles an instance may try before its evidence counts as unshowable


class Style(NamedTuple):
    """A problem drawn in one style at scale 1, and what the evidence check made of it."""

    look: Look
    verdict: evidence.Verdict
    redraws: int


@contextmanager
def _uncollected() -> Iterator[None]:
    """Drawing makes thousands of short-lived tuples and no cycle, so a search for one is wasted."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@_uncollected()
def settle(request: Request, problem: Problem, *partners: Problem) -> Style:
    """The first style in which a problem and its partners are legible, or else the last tried.

    Only the style is drawn again, never the meaning, so the check cannot skew the answers.
    """
    assert request.style_seed is not None
    purpose = "style twin" if request.twin == "style" else "style"
    kind: type[Look] = Look
    if request.look != "clean":
        kind = getattr(importlib.import_module("scenes.looks.recipes"), request.look.title())
    pictures = backgrounds.in_folder(request.backgrounds) if request.backgrounds else ()
    pools = Pools(request.fonts, request.designs)
    oversized = []
    for attempt in range(MAX_STYLES):
        findings, looks = evidence.Findings(), []
        for each in (problem, *partners):
            rng = Rng(request.style_seed, request.task, purpose, attempt)
            context = request.strength, each.moving, pictures, pools, bool(each.colored)
            looks.append(kind(each.figure, rng, *context))
            findings.add(each.all_evidence, looks[-1].page)
        verdicts = [findings.verdict(look.fit(findings)) for look in looks]
        style = Style(looks[0], verdict := verdicts[0], attempt)
        alike = len({look.ease for look in looks}) == 1  # glare may fall otherwise on a twin
        if alike and not any(each.faults() for each in verdicts):
            if request.allow_illegible or not verdict.faults(_budgeted(request, style.look.scene)):
                return style
            oversized.append(style)
    return min(
        oversized,
        key=lambda s: s.verdict.least_scale**2 * math.prod(s.look.scene.size),
        default=style,
    )


def _budgeted(request: Request, page: Scene) -> float:
    """The scale that a pixel budget leaves, so that a more compact style may be sought."""
    return sizing(replace(request, scale=1), page)[0] if request.max_pixels else 1


def sizing(request: Request, page: Scene) -> tuple[float, tuple[int, int]]:
    """The scale at which to draw a page, and the size of the picture that it is centred in."""
    (width, height), step, budget = page.size, request.multiple, request.max_pixels or math.inf
    sides = page.pixel_size(request.scale)
    columns, rows = (-(-side // step) for side in sides)
    if columns * rows * step**2 <= budget:
        return request.scale, (columns * step, rows * step)
    cells = int(budget) // step**2
    ideal = min(columns, math.isqrt(int(cells * width / height)))
    grids = (
        (c, min(rows, cells // c)) for c in range(max(1, ideal - 1), min(ideal + 1, cells) + 1)
    )
    columns, rows = max(grids, key=lambda grid: min(grid[0] / width, grid[1] / height))
    scale = min(request.scale, columns * step / width, rows * step / height)
    columns, rows = (math.ceil(side * scale / step - 1e-9) for side in (width, height))
    return scale, (columns * step, rows * step)
