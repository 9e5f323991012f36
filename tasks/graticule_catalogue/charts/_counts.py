"""Ways of counting, answering and sampling that several kinds of chart share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from graticule import Answer, BoxOf, CenterOf, Draw, Entities, Entity, Found, SetOf, Shown, Step
from scenes.charts.studies import Versus
from scenes.charts.traces import Plot
from scenes.meaning.search import misleading


def despite(
    rng: Draw,
    answer: Callable[[Any], Any],
    shortcut: Callable[[Any], Any],
    choices: int,
    **given: Any,
) -> Callable[[Any], Any]:
    """`misleading`, for a shortcut's own function, on a plot whose fields are its facts."""
    return misleading(rng, answer, lambda plot: shortcut(vars(plot) | given), choices)


def worked(
    value: int | list[int], roles: Iterable[str], *steps: Step, among: str = "", dots: bool = False
) -> Found:
    """Whole numbers, and the boxes or `dots` that give them. All those `among` must be shown."""
    answer = Answer("integer_list" if isinstance(value, list) else "integer", value)
    marked = SetOf(CenterOf if dots else BoxOf, [*roles])
    return Found(answer, marked, steps, evidence=[Shown(among)] if among else [])


def tally(thing: str, roles: Sequence[str], *steps: Step, **marking: Any) -> Found:
    """How many things some steps have picked out. `marking` is as for `worked`."""
    found = worked(len(roles), roles, *steps, Step(f"The count is {len(roles)}."), **marking)
    return replace(found, kind="count", prompt_fields={"thing": thing})


def count_places(
    plot: Plot[Any], first: str, second: str, test: Callable[[Any, Any], bool], wording: str
) -> Found:
    """At how many places the readings of two series pass a test."""
    pairs = enumerate(map(Versus, plot.series[first], plot.series[second]))
    marks = [Entity(j, pair, plot.point(first, j), plot.when(j)) for j, pair in pairs]
    mark = CenterOf if plot.MARK == "marker" else BoxOf
    places = Entities(marks, f"{plot.MARK} of {first}", f"{first} against {second}", mark=mark)
    return places.where(lambda pair: test(*pair), wording).count()


def marker_total(
    plot: Plot[int], markers: Iterable[tuple[str, int]], noun: str, called: str
) -> Found:
    """The total at some markers, each given by its series and the index of its place."""
    marks = [Entity((k, j), plot.series[k][j], plot.point(k, j), plot.when(j)) for k, j in markers]
    return Entities(marks, noun, called, mark=CenterOf).total()
