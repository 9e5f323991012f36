"""Runs every check on a sample of a task's instances."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any

from graticule.auditing import instance, repeat
from graticule.auditing import zooms as zooming
from graticule.auditing.results import Report, Result
from graticule.authoring import Task, registry
from graticule.authoring.params import read_params
from graticule.instance.item import Item
from graticule.instance.request import Request
from graticule.instance.style import Style, settle
from scenes import Rng

if TYPE_CHECKING:
    from graticule.auditing.population import Case

CHECKS = (
    "Unique",
    "Visible",
    "Projected",
    "Reread",
    "Read back",
    "Blind",
    "Style-free",
    "Balanced",
    "Repeatable",
    "Twins",
    "Solution",
)
LEAST_COUNT = 6
# For each instance that is painted and examined: how many are laid out, and how many only sampled.
STYLES_EACH, PROBLEMS_EACH = 15, 100
_REPEATED = 8


def audit(
    task: str | Task,
    *,
    count: int = 36,
    seed: int = 0,
    level: int | None = None,
    look: str = "clean",
    layout: str = "auto",
    params: Mapping[str, Any] | None = None,
    zooms: int = 0,
    panels: int = 1,
    max_pixels: int | None = None,
) -> Report:
    """Audit a task on `count` painted instances, and proportionally more for the statistics.

    With no `level`, the sample takes the task's default and each of its levels in turn.
    With `zooms`, one more check is of the same instances in `panels`, or within `max_pixels`.
    """
    from graticule.auditing import population

    if count < LEAST_COUNT:
        raise ValueError(f"an audit needs at least {LEAST_COUNT} instances, not {count}")
    task = task if isinstance(task, Task) else registry.find(task)
    template = Request(
        task.id,
        seed,
        level=level,
        look=look,
        layout=layout,
        params=read_params(params or {}, task.params),
    )
    small = replace(template, zooms=zooms, panels=panels, max_pixels=max_pixels)
    if bool(zooms) != bool(max_pixels or panels > 1):
        raise ValueError("zooms are audited with panels or max_pixels, and those only with zooms")
    cases = [
        population.Case(request, task.problem(request.seed, request.level, request.params))
        for request in islice(_requests(task, template), count * PROBLEMS_EACH)
    ]
    laid_out = cases[: count * STYLES_EACH]
    with task.blamed():
        styles = [settle(case.request, case.problem) for case in laid_out]
    found = {result.check: result for result in reversed([*_unshowable(laid_out, styles)])}
    items = [
        Item(case.request, task)
        for case, style in zip(cases[:count], styles, strict=False)
        if not style.verdict.faults()
    ]
    for check in instance.CHECKS:
        found.setdefault(check, _on_instances(task, check, items))
    if found["Style-free"].status != "fail":
        found["Style-free"] = population.style_predicts(laid_out, styles)
    pinned = _narrowed(task, template)
    with task.blamed():
        exempt = Result("Blind", "exempt", "parameters are pinned")
        found["Blind"] = exempt if pinned else population.blind(task, cases, styles)
    found["Balanced"] = population.balanced(task, cases, styles, pinned=pinned)
    found["Repeatable"] = repeat.repeatable(items[:_REPEATED]) if items else _nothing("Repeatable")
    results = [_pictured(task, found[check]) for check in CHECKS]
    if zooms:
        results.append(zooming.check(task, [*islice(_requests(task, small), count)]))
    return Report(task.id, tuple(results))


def _narrowed(task: Task, request: Request) -> bool:
    """Whether a pin may limit the answers."""
    return not all(getattr(task.params[name], "free", False) for name in request.params)


def spread_levels(task: Task) -> list[int]:
    """All its levels, in an order of which any first few range from the lowest to the highest."""
    left, order = [*range(1, len(task.levels) + 1)], list[int]()
    while left:
        order.append(max(left, key=lambda n: (min((abs(n - m) for m in order), default=0), n)))
        left.remove(order[-1])
    return order


def _requests(task: Task, template: Request) -> Iterator[Request]:
    # A pin may belong to some levels only, so pins keep to the level asked for.
    every = template.level is None and not _narrowed(task, template)
    levels = [None, *spread_levels(task)] if every else [template.level]
    for index, level in enumerate(cycle(levels)):
        seed = Rng(template.seed, task.id, "audit", index).below(10**9)
        yield replace(template, seed=seed, style_seed=seed, level=level)


def _unshowable(cases: "Sequence[Case]", styles: Sequence[Style]) -> Iterator[Result]:
    """Failures for the problems whose evidence fails in every style."""
    for case, style in zip(cases, styles, strict=True):
        ties = [str(flaw) for flaw in style.verdict.flaws if flaw.tie]
        if faults := ties or style.verdict.faults():
            check = "Unique" if ties else "Visible"
            yield Result(check, "fail", faults[0], {}, case.request, style.look.scene)


def _on_instances(task: Task, check: str, items: Sequence[Item]) -> Result:
    if not items:
        return _nothing(check)
    if check == "Reread" and not all(item.problem.reread for item in items):
        return Result(check, "unproved", "it has no reread, so its picture may not show its answer")
    if check == "Read back" and not (task.reader or items[0].problem.reader):
        return Result(check, "n/a", "nothing in it needs measuring in the pixels")
    if check == "Solution" and not any(item.problem.solution for item in items):
        return Result(check, "n/a", "the task gives no worked solution")
    failed = [(item, fault) for item in items if (fault := _fault(check, item))]
    figures = {"instances": len(items), "failed": len(failed)}
    if failed:
        item, fault = failed[0]
        detail = f"{fault} ({len(failed)} of {len(items)} instances)"
        return Result(check, "fail", detail, figures, item.request, item.scene)
    note = f"; no counterfactual twin: {task.no_twin}" if check == "Twins" and task.no_twin else ""
    if check == "Unique" and items[0].problem.fitting is None and not items[0].problem.reread:
        note = "; by the options' text alone, since the task lists no fitting answers"
    return Result(check, "pass", f"{len(items)} instances{note}", figures)


def _fault(check: str, item: Item) -> str | None:
    try:
        with item.task.blamed():
            return next(instance.CHECKS[check](item), None)
    except ValueError as error:  # such as a malformed answer, or a role that selects nothing
        return str(error)


def _nothing(check: str) -> Result:
    return Result(check, "n/a", "no instance could be shown")


def _pictured(task: Task, result: Result) -> Result:
    if result.scene or not (request := result.request):
        return result
    problem = task.problem(request.seed, request.level, request.params)
    return replace(result, scene=settle(request, problem).look.scene)
