"""Questions about pie charts. The theme may draw a doughnut, so no phrasing names either."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Choice,
    Draw,
    Entities,
    Entity,
    Found,
    Posed,
    SceneKind,
    Shortcut,
    Shown,
    Step,
    asking,
)
from scenes.charts.pie_chart import PieChart, read_pie
from scenes.charts.shares import LEVELS, Level, paired_pie, random_pie
from scenes.charts.subjects import OF_PLACES, SUBJECTS
from scenes.meaning.search import greatest

SCENE = [
    "The marks round this chart divide it into equal parts, and every sector starts and ends at a "
    "mark.",
    "The picture shows a circular chart of shares. Its rim has evenly spaced marks, and each "
    "boundary between sectors lies at one of them.",
    "Look at the chart. Each sector spans a whole number of the equal divisions marked on its rim.",
]
pie_chart = SceneKind(
    "charts",
    "pie_chart",
    reread=read_pie,
    levels=LEVELS,
    prompts={"scene": SCENE},
    version=2,
    things={"**/sector[*]": "sector"},
)


def _naming(
    sample: Callable[[Draw, Level], tuple[PieChart, str]], rng: Draw, level: Level
) -> Posed:
    pie, name = sample(rng, level)
    return Posed(pie, {"name": name}, solution=[pie.reading(pie.labels.index(name))])


SHARE = asking(
    "What percentage of the total does $name account for?",
    "What is the share of $name, as a percentage of the whole?",
    "What percentage of the chart is the sector for $name?",
    answer="the percentage, as a number from 0 to 100",
    annotation="that whole sector, without its label",
    example=[12, 25, 30, 45],
)


@pie_chart.task(
    SHARE,
    sample=partial(_naming, random_pie),
    params={"subject": Choice("What the chart is about.", tuple(SUBJECTS), free=True)},
    families=["direct_retrieval"],
)
def share(pie: PieChart, name: str) -> Found:
    """Measure one sector's share of a pie, as a percentage."""
    index, division = pie.labels.index(name), 100 // pie.parts
    size, role = pie.sizes[index], pie.sector(index)
    text = f"Each is {division}%, so its share is {size} × {division}% = {size * division}%."
    answer = Answer("number", size * division, "%")
    return Found(answer, BoxOf(role), [Step(text, pie.NOTE)], evidence=[Shown(role, share=0.95)])


def _others(facts: Mapping[str, Any]) -> dict[str, int]:
    return {name: size for name, size in facts["percentages"].items() if name != facts["name"]}


def _middling(facts: Mapping[str, Any]) -> list[str]:
    """The other categories that are neither the largest nor the smallest, if there are any."""
    shares = _others(facts)
    ends = min(shares.values()), max(shares.values())
    return [name for name, size in shares.items() if size not in ends] or list(shares)


EQUAL = asking(
    "Which other category has exactly the same share as $name?",
    "One other sector is the same size as the sector for $name. Which category is it?",
    "Compare the sectors. Which category's share equals that of $name?",
    answer="that other category's name, as it is printed",
    annotation="that other category's whole sector, without its label",
    example=["Northam", "Welby", "Stoke"],
)


@pie_chart.task(
    EQUAL,
    sample=partial(_naming, paired_pie),
    params={"subject": Choice("What the chart is about.", OF_PLACES, free=True)},
    shortcuts=[
        Shortcut("a sector of middling size", _middling, 0.21),
        Shortcut("the largest other sector", lambda facts: greatest(_others(facts)), 0.2),
    ],
    families=["comparison", "matching"],
)
def equal_share(pie: PieChart, name: str) -> Found:
    """Find the sector of a pie that is the same size as a named one."""
    sectors = [Entity(k, pie.sizes[i], pie.sector(i), k) for i, k in enumerate(pie.labels)]
    asked = sectors.pop(pie.labels.index(name))
    others = Entities(sectors, "sector", "how many divisions the others span", share=0.95)
    found = others.where(asked.value.__eq__, f"also span {asked.value}").only()
    return found.adding(evidence=[Shown(asked.role, share=0.95)])
