"""Whether a size can show a task at one level, whatever the answer."""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from graticule.data.surveying import Cell, listed, survey
from graticule.instance.item import IllegibleError, Item
from graticule.instance.request import Request
from graticule.instance.style import settle

SIZES = "sizes.txt"
NOT_OF_ONE_INSTANCE = (OSError, MemoryError, ImportError)
_PROBES, _HOPELESS_PROBES, _HOPELESS = 8, 3, 1.5  # the last is pixels needed over pixels allowed
_MEASURED = 8  # problems, of which those with the least and the greatest answer are laid out
_STEADY = 1.15  # two pages that differ by no more speak for their level
# The pixels that a page needs in a look, over those measured: as a rule, and seldom more.
_GROWTH = {"clean": (1.0, 1.02), "print": (1.16, 1.2), "photo": (1.34, 1.42)}


def too_large(template: Request, *, estimating: bool) -> bool:
    """Whether its least or its greatest answers cannot be shown.

    Our own tasks' sizes are listed, which spares each process most trials. A listed size is of two
    pages only, so it rules a level out, or in by a narrow margin, only when `estimating`.
    """
    if template.max_pixels and (needs := _listed_needs(template)):
        (least, most), (usual, ample) = needs, _GROWTH[template.look]
        side, padding = math.sqrt(template.max_pixels), template.multiple - 1
        if math.sqrt(ample * most) + padding <= side:
            return False
        tight = math.sqrt(usual * least) + padding / 2 > side
        if estimating and (tight or most <= _STEADY * least):
            return tight
    return bool(_miss(template))


def _listed_needs(template: Request) -> tuple[float, float] | None:
    """The pixels that two of its clean pages need, where nothing unusual bears on that."""
    bearing = "scale params allow_illegible strength fonts designs layout zooms panels"
    usual = Request(template.task, 0)
    if any(getattr(template, name) != getattr(usual, name) for name in bearing.split()):
        return None
    for level, least, most in (entry.split(":") for entry in listed(SIZES, template.task)):
        if level == str(template.level):
            return 1000 * int(least), 1000 * int(most)
    return None


def measured(cell: Cell) -> list[int]:
    """The thousands of pixels that two clean, compact pages need; the fewer first.

    There are none for a real object, whose designs and photographs differ too much in size.
    """
    problems = {seed: cell.problem(seed) for seed in range(_MEASURED)}
    seeds = sorted(problems, key=lambda seed: cell.sample(seed, problems[seed]).size or 0)
    needs = []
    for seed in (seeds[0], seeds[-1]):
        if hasattr(problems[seed].figure, "mount"):
            return []
        style = settle(Request(cell.task, seed, layout="compact"), problems[seed])
        pixels = math.prod(style.look.scene.size) * style.verdict.least_scale**2
        needs.append(math.ceil(pixels / 1000))
    return sorted(needs)


def _miss(template: Request) -> IllegibleError | None:
    """Why a size cannot show a task's least or its greatest answers, if it cannot."""
    if template.allow_illegible or not (template.max_pixels or template.scale < 1):
        return None
    # How the reply is asked for has no bearing, and a request is not hashable.
    plain = replace(template, mode="answer_only", frame="pixels", grounding=None)
    return _probed(json.dumps(replace(plain, reply_format="json", system_prompt=None).as_json()))


@lru_cache(maxsize=8192)
def _probed(fields: str) -> IllegibleError | None:
    template = Request(**json.loads(fields))
    found = survey(Cell.of(template))
    ends = {found.band(order[0]): order for order in (found.samples[::-1], found.samples)}
    for band, order in ends.items():
        seeds = [sample.seed for sample in order if found.band(sample) == band][:_PROBES]
        if miss := _nearest_miss(template, seeds):
            return miss.with_traceback(None)
    return None


def _nearest_miss(template: Request, seeds: Sequence[int]) -> IllegibleError | None:
    """None if any of these instances is legible."""
    misses: list[IllegibleError] = []
    for seed in seeds:
        try:
            Item(replace(template, seed=seed, style_seed=seed))
        except IllegibleError as error:
            if error.least_scale:
                misses.append(error)
        except NOT_OF_ONE_INSTANCE:
            raise
        except Exception:
            continue  # it says nothing of size, and is reported where it is met
        else:
            return None
        hopeless = all(_shortfall(template, miss) > _HOPELESS for miss in misses)
        if hopeless and len(misses) >= _HOPELESS_PROBES:
            break
    return min(misses, key=lambda miss: _shortfall(template, miss), default=None)


def _shortfall(template: Request, miss: IllegibleError) -> float:
    if miss.least_pixels and template.max_pixels:
        return miss.least_pixels / template.max_pixels
    return ((miss.least_scale or 0) / template.scale) ** 2


def refusal(subject: str, templates: list[Request]) -> ValueError:
    """With a size at which every one of these can be drawn."""
    first, enough = templates[0], dict[str, Any]()
    while misses := [*filter(None, (_miss(replace(t, **enough)) for t in templates))]:
        if pixels := max(miss.least_pixels or 0 for miss in misses):
            enough["max_pixels"] = max(pixels, enough.get("max_pixels", 0) + 1)
        else:
            enough["scale"] = max(miss.least_scale or 0 for miss in misses)
    if not enough:
        survey(Cell.of(first))  # which raises what keeps the task from being sampled
    asked = " with ".join(f"{name} {getattr(first, name)}" for name in enough)
    works = " with ".join(map(str, enough.values()))
    unzoomed = " with no zoom" if first.zooms else ""
    return IllegibleError(
        f"{asked} is too small to read {subject}. The smallest that works{unzoomed} is {works}; "
        "allow_illegible (--allow-illegible) draws it anyway.",
        enough.get("scale"),
        enough.get("max_pixels"),
    )
