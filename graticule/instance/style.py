"""Settles an instance's style, and sizes its picture."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from graticule.authoring import Problem
from graticule.instance import backgrounds
from graticule.instance.request import Request
from scenegraph import Scene
from scenes import Rng
from scenes.looks.clean import Look
from scenes.parts.sheet import Padded
from scenes.reading import evidence
from scenes.style.theme import Figure, Pools

MAX_STYLES = 12  # how many styles an instance may try before its evidence counts as unshowable
_HOPEFUL_STYLES, _HOPELESS = 5, 1.35  # the search ends when so many all have such an excess


class Style(NamedTuple):
    """A problem drawn in one style at scale 1, and what the evidence check made of it."""

    look: Look
    verdict: evidence.Verdict
    redraws: int
    sound: bool  # it can be read at scale 1, and so can any twin that must share it
    excess: float  # the least legible scale, over the one that a pixel budget leaves


class _WholeScale(evidence.Shown):
    """The shortest tick that shows anywhere on a scale is long enough.

    Evidence names only the ticks near a reading, and a slanted tick measures less than an upright
    one. By those alone, a dial would fit a pixel budget at some readings and not at others.
    """

    def findings(self, scene: Scene) -> Iterator[evidence.Finding]:
        boxes = ((tick, tick.bbox) for tick in self._select(scene))
        lengths = {tick: max(box.width, box.height) for tick, box in boxes if box}
        whole = (tick for tick in sorted(lengths, key=lengths.__getitem__) if tick.is_whole)
        for tick in islice(whole, 1):
            what = f"the length of {tick.address}"
            yield evidence.Size(what, lengths[tick], evidence.MIN_MARK_SIZE, 1)


def _whole_scales(problem: Problem) -> list[_WholeScale]:
    """One for each scale on which some ticks must be legible."""
    needed = (need.roles for need in problem.all_evidence if isinstance(need, evidence.Legible))
    roles = chain.from_iterable(needed)
    scales = {tick[1] for role in roles if (tick := re.fullmatch(r"(.*/)tick\[[^/]*\]", role))}
    return [_WholeScale(f"{scale}tick[*]") for scale in sorted(scales)]


def settle(request: Request, problem: Problem, *partners: Problem) -> Style:
    """The first style in which a problem and its partners are legible, or else the nearest miss.

    Only the style is drawn again, never the meaning, so the check cannot skew the answers.
    """
    problems, oversized = (problem, *partners), list[Style]()
    candidates: Iterator[Style]
    if request.layout == "auto" and request.max_pixels:
        roomy = (style for style in _styles(request, problems, compact=False) if style.sound)
        candidates = chain(islice(roomy, 1), _styles(request, problems, compact=True))
    else:
        candidates = _styles(request, problems, compact=request.layout == "compact")
    for style in candidates:
        if not style.sound:
            continue
        if style.excess <= 1 + 1e-8 or (request.allow_illegible and request.layout == "roomy"):
            return style
        oversized.append(style)
        hopeless = min(candidate.excess for candidate in oversized) > _HOPELESS
        if hopeless and request.layout == "auto" and len(oversized) >= _HOPEFUL_STYLES:
            break
    return min(oversized, key=lambda candidate: candidate.excess, default=style)


def _styles(request: Request, problems: Sequence[Problem], *, compact: bool) -> Iterator[Style]:
    assert request.style_seed is not None
    purpose = "style twin" if request.twin == "style" else "style"
    kind = Look if request.look == "clean" else _captured_looks()[request.look]
    pictures = backgrounds.in_folder(request.backgrounds) if request.backgrounds else ()
    figures, seed = tuple(problem.figure for problem in problems), request.style_seed

    def styled(problem: Problem, figure: Figure, attempt: int) -> Look:
        return kind(
            figure,
            Rng(seed, request.task, purpose, attempt),
            strength=request.strength,
            moving=problem.moving,
            backgrounds=pictures,
            pools=Pools(request.fonts, request.designs),
            colored=bool(problem.colored),
            compact=compact,
            evidence=(*problem.all_evidence, *_annotated(problem)),
        )

    for attempt in range(MAX_STYLES):
        findings, looks = evidence.Findings(), [styled(p, p.figure, attempt) for p in problems]
        # Twins share a page's size, and so a camera. What is mounted keeps its own room.
        if len({look.page.size for look in looks}) > 1 and not hasattr(figures[0], "mount"):
            looks = [styled(p, Padded(p.figure, figures), attempt) for p in problems]
        for problem, look in zip(problems, looks, strict=True):
            findings.add(problem.all_evidence, look.seen)
            if compact:
                findings.add(_whole_scales(problem), look.seen)
        flaws = [flaw for look in looks for flaw in look.flaws]
        verdicts = [findings.verdict(look.fit(findings, looks)) for look in looks]
        verdicts = [verdict._replace(flaws=[*flaws, *verdict.flaws]) for verdict in verdicts]
        alike = len({look.ease for look in looks}) == 1  # glare may fall otherwise on a twin
        sound = alike and not any(verdict.faults() for verdict in verdicts)
        excess = max(map(partial(_excess, request), looks, verdicts))
        yield Style(looks[0], verdicts[0], attempt, sound, excess)


def _annotated(problem: Problem) -> Iterator[evidence.Shown]:
    return (evidence.Shown(part.role) for part in problem.annotation.parts)


def _captured_looks() -> dict[str, type[Look]]:
    from scenes.looks.photo import Photo  # which needs OpenCV
    from scenes.looks.recipes import Print

    return {"print": Print, "photo": Photo}


def _excess(request: Request, look: Look, verdict: evidence.Verdict) -> float:
    if not (request.max_pixels and verdict.tightest):
        return 0.0
    return verdict.tightest.least_scale / sizing(replace(request, scale=1), look.scene)[0]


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
