"""Questions about pie charts."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Choice,
    Draw,
    Each,
    Legible,
    Params,
    Problem,
    Shortcut,
    Shown,
    Step,
    task,
)
from graticule_catalogue.charts.plotting import listed
from graticule_catalogue.charts.shares import partitions, share_seen, split
from scenes.charts.pie_chart import RADIUS, PieChart
from scenes.charts.subjects import PLACES, SUBJECTS, subject

SUBJECT = Choice("What the chart is about.", tuple(SUBJECTS), free=True)
# The rim's divisions, the sectors, and the fewest divisions in a sector.
_CUTS = ((10, 4, 1), (20, 4, 2), (20, 5, 2), (25, 6, 2), (50, 7, 3))
pie_chart = partial(
    task,
    domain="charts",
    scene="pie_chart",
    prompts="charts_pie_chart_v1.toml",
    levels=[
        f"{count} sectors, on a rim marked every {100 // parts}%." for parts, count, _ in _CUTS
    ],
)
# A prompt that names a sector would hint at the others' names, were they not all from one list.
_OF_PLACES = tuple(key for key, about in SUBJECTS.items() if about.names is PLACES)


def _fields(pie: PieChart, asked: int) -> dict[str, Any]:
    shares = {k: 100 * size // pie.parts for k, size in zip(pie.labels, pie.sizes, strict=True)}
    name = pie.labels[asked]
    return {
        "figure": pie,
        "evidence": [
            Legible((pie.name(), pie.NOTE)),
            Shown(pie.RIM),
            Shown(pie.sector(asked), share=0.95),
        ],
        "facts": {"title": pie.title, "percentages": shares, "divisions": pie.parts, "name": name},
        "prompt_fields": {"name": name},
        "render_map": {"label_bboxes_px": Each(BoxOf(pie.name()))},
    }


def _spans(pie: PieChart, index: int) -> Step:
    size, name = pie.sizes[index], pie.labels[index]
    text = f"The sector for {name} spans {size} division{'s' * (size > 1)} of the rim."
    return Step(text, pie.name(index), pie.sector(index))


@pie_chart(params={"subject": SUBJECT}, families=["direct_retrieval"])
def share(rng: Draw, params: Params) -> Problem:
    """Measure one sector's share of a pie, as a percentage."""
    (parts, count, least), about = rng.by_level(*_CUTS), subject(rng)
    names, index, each = rng.sample(about.names, count), rng.below(count), 100 // parts
    size = rng.decide(range(least, min(56 // each, parts - least * count) + 1))
    sizes = split(rng, parts - size, count - 1, least)
    pie = PieChart(tuple(names), (*sizes[:index], size, *sizes[index:]), about.title)
    role, product = pie.sector(index), f"{size} × {each}% = {size * each}%"
    return Problem(
        **_fields(pie, index),
        answer=Answer("number", size * each, "%"),
        annotation=BoxOf(role),
        solution=[
            _spans(pie, index),
            Step(f"Each is {each}%, so its share is {product}.", pie.NOTE),
        ],
        fitting=[100 * pie.sizes[index] / pie.parts],
        reader=lambda view: each * round(parts * share_seen(view, role, 0.8 * RADIUS)),
    )


def _others(facts: Mapping[str, Any]) -> list[str]:
    """The categories that are neither the largest nor the smallest, if there are any."""
    shares = {k: v for k, v in facts["percentages"].items() if k != facts["name"]}
    ends = min(shares.values()), max(shares.values())
    return [name for name, own in shares.items() if own not in ends] or list(shares)


@pie_chart(
    params={"subject": Choice(SUBJECT.help, _OF_PLACES, free=True)},
    shortcuts=[Shortcut("a sector of middling size", _others, 0.4)],
    families=["comparison", "matching"],
)
def equal_share(rng: Draw, params: Params) -> Problem:
    """Find the sector of a pie that is the same size as a named one."""
    (parts, count, least), about = rng.by_level(*_CUTS), SUBJECTS[rng.choice(_OF_PLACES)]
    about, lead = SUBJECTS.get(params.get("subject", ""), about), rng.by_level(1, 2, 1, 1, 2)
    possible = range(least, 2 * parts // count + 1)
    cuts = {
        own: partitions(
            parts - 2 * own, count - 2, tuple(s for s in possible if abs(s - own) >= lead)
        )
        for own in possible
    }
    size = rng.choice([own for own in cuts if cuts[own]])
    sizes = rng.shuffled([size, size, *rng.choice(cuts[size])])
    asked, match = rng.shuffled(i for i, own in enumerate(sizes) if own == size)
    names = rng.sample(about.names, count)
    other = rng.vary(match, [i for i in range(count) if i != asked])
    names[match], names[other] = names[other], names[match]
    pie, role = PieChart(tuple(names), tuple(sizes), about.title), PieChart.sector(match)
    rest = [(names[i], sizes[i]) for i in range(count) if i != asked]
    fields = _fields(pie, asked)
    fields["evidence"].append(Shown(role, share=0.95))
    return Problem(
        **fields,
        answer=Answer("string", names[match]),
        annotation=BoxOf(role),
        solution=[
            _spans(pie, asked),
            Step(f"The others span: {listed([f'{k} {v}' for k, v in rest])}.", pie.RIM),
            Step(f"Only {names[match]} has the same share.", pie.name(match), role),
        ],
        fitting=[name for name, own in rest if own == pie.sizes[asked]],
    )
