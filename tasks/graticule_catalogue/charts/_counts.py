"""Two ways of counting that several kinds of chart share."""

from collections.abc import Callable, Sequence
from typing import Any

from graticule import Answer, BoxOf, CenterOf, Entities, Entity, Found, SetOf, Step
from scenes.charts.studies import Versus
from scenes.charts.traces import Plot


def tally(thing: str, roles: Sequence[str], *steps: Step) -> Found:
    """How many things some steps have picked out."""
    count, working = len(roles), [*steps, Step(f"The count is {len(roles)}.")]
    marked, words = SetOf(BoxOf, roles), {"thing": thing}
    return Found(Answer("integer", count), marked, working, kind="count", prompt_fields=words)


def count_places(
    plot: Plot[Any], first: str, second: str, test: Callable[[Any, Any], bool], wording: str
) -> Found:
    """At how many places the readings of two series pass a test."""
    pairs = enumerate(map(Versus, plot.series[first], plot.series[second]))
    marks = [Entity(j, pair, plot.point(first, j), plot.when(j)) for j, pair in pairs]
    mark = CenterOf if plot.MARK == "marker" else BoxOf
    places = Entities(marks, f"{plot.MARK} of {first}", f"{first} against {second}", mark=mark)
    return places.where(lambda pair: test(*pair), wording).count()
