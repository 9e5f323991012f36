"""The scene, and what its questions share."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from graticule import Answer, BoxOf, Draw, Found, SceneKind, SetOf, Step
from scenes.geometry.function_graph import (
    LEVELS,
    FunctionGraph,
    Level,
    Window,
    random_graph,
    read_graph,
    with_new_curve,
)
from scenes.meaning.search import until, varied
from scenes.meaning.words import listed, spoken_number

SCENE = [
    "Each function in the graph has an integer value at every integer x, and turns only there.",
    "Every curve shown meets each upright grid line exactly at a grid point, and between two such "
    "lines it only rises or only falls.",
    "The graph shows functions whose values at integer x are integers, and whose turning points "
    "all lie on grid points.",
]
graphs = SceneKind(
    "geometry",
    "function_graph",
    reread=read_graph,
    levels=LEVELS,
    prompts={"scene": SCENE, "annotation": ["each curve that the question names"]},
)


def settled(
    rng: Draw,
    level: Level,
    name: str,
    answer: Callable[[FunctionGraph], Any],
    stops: Collection[int] = (),
) -> FunctionGraph:
    """A graph whose `answer` is not None. A twin redraws one curve until it has another."""
    graph = until(lambda: random_graph(rng, level, stops), lambda drawn: answer(drawn) is not None)
    return varied(rng, graph, lambda last: with_new_curve(rng, last, name, level, stops), answer)


def found_on(answer: Answer, names: Iterable[str], steps: Iterable[Step]) -> Found:
    return Found(answer, SetOf(BoxOf, map(FunctionGraph.curve, sorted({*names}))), steps)


def spoken_list(values: Iterable[int]) -> str:
    return listed(map(spoken_number, values))


def graph_in(facts: Mapping[str, Any]) -> FunctionGraph:
    curves = {name: {int(x): y for x, y in ys.items()} for name, ys in facts["curves"].items()}
    return FunctionGraph(Window(*facts["window"]), curves)
