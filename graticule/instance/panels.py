"""Puts an instance's figure among others of its task, in a picture that needs the zoom tool."""

from dataclasses import replace

from graticule.authoring import Legible, Problem, Task
from graticule.instance.request import Request
from scenes import Rng

_PIXELS = 1_003_520  # of the whole picture, unless max_pixels is given


def _chosen(request: Request) -> int:
    return Rng(request.seed, request.task, "panel").below(request.panels)


def staged(problem: Problem, request: Request, task: Task) -> Problem:
    """What is drawn and checked for a problem."""
    if request.panels == 1:
        return problem
    from scenes.parts.panels import HEADING, Panels

    rng = Rng(request.seed, request.task, "other panels")
    level = request.level or (None if task.own_mix else problem.level)
    figures = [
        task.problem(rng.below(2**51), level, request.params, designs=request.designs).figure
        for _ in range(request.panels - 1)
    ]
    figures.insert(chosen := _chosen(request), problem.figure)
    evidence = (*problem.all_evidence, Legible(HEADING))
    return replace(problem, figure=Panels(tuple(figures), chosen), evidence=evidence)


def budgeted(request: Request) -> Request:
    return (
        request
        if request.max_pixels or request.panels == 1
        else replace(request, max_pixels=_PIXELS)
    )


def which_panel(request: Request) -> str:
    return (
        f"The image has {request.panels} numbered panels. What follows is about panel "
        f"{_chosen(request) + 1} alone, but any coordinates are those of the whole image."
    )
