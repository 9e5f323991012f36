"""Questions about Sankey diagrams."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Draw,
    Entities,
    Entity,
    Found,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
)
from graticule_catalogue.charts._counts import worked
from scenes.charts.sankey import LEVELS, Level, Link, Sankey, random_flows, read_sankey, site_names
from scenes.meaning.search import redrawn, until
from scenes.meaning.words import listed
from scenes.reading.evidence import Shown

SCENE = [
    "In this Sankey diagram, flows run from left to right, and each ribbon's amount is printed "
    "where it starts.",
    "The Sankey diagram shows flows from each column of sites to the next. The number at the left "
    "end of a ribbon is its amount.",
    "Each ribbon of this Sankey diagram carries an amount, printed at its start, from one site to "
    "another on its right.",
]
sankey = SceneKind(
    "charts",
    "sankey",
    reread=read_sankey,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/node[*]": "node"},
)


def _received(diagram: Sankey, sites: Sequence[str]) -> float:
    return sum(diagram.flows[link] for site in sites for link in diagram.into(site))


def _widest_only(facts: Mapping[str, Any]) -> list[int]:
    sites = (site for site in facts["columns"][-1] if site in facts["sites"])
    return [sum(max(size for _, to, size, _ in facts["flows"] if to == site) for site in sites)]


def _receivers(rng: Draw, level: Level) -> Posed:
    """Sites in the last column, since any other prints its total again as it passes it on."""
    columns = site_names(rng, level)
    sites = rng.sample(columns[-1], max(1, level.columns - 2))
    draw = partial(random_flows, rng, level, columns)
    diagram = redrawn(rng, draw, lambda d: _received(d, sites) if d.into(sites[0])[1:] else None)
    return Posed(diagram, {"sites": Told(sites, listed(sites))})


@sankey.task(
    asking(
        "What total amount flows into $sites?",
        "Add up the amounts of all the ribbons that end at $sites.",
        "How much arrives at $sites in all?",
    ),
    sample=_receivers,
    shortcuts=[Shortcut("the widest ribbon into each", _widest_only, ceiling=0.02)],
    families=["topology", "aggregation"],
)
def total_received(diagram: Sankey, sites: Sequence[str]) -> Found:
    """Total the flows that end at some sites, by tracing each back to its numeral."""
    links = [link for site in sites for link in diagram.into(site)]
    traced = (
        Step(
            f"The ribbons into {site} come from {listed(link[0] for link in diagram.into(site))}.",
            *map(diagram.ribbon, diagram.into(site)),
        )
        for site in sites
    )
    amounts = [
        Entity(link, diagram.flows[link], diagram.amount(link), " to ".join(link)) for link in links
    ]
    return Entities(amounts, "printed amount", "their amounts").total().after(*traced)


def _unprinted(rng: Draw, level: Level) -> Posed:
    """At most one flow out of a site is hidden, and the hidden ones lead back to the sources."""
    columns, row = site_names(rng, level), rng.below(level.nodes)
    onward = rng.choice(columns[-1][max(0, row - 2) : row + 3])
    asked = columns[-2][row], onward

    def draw() -> Sankey:
        return until(
            lambda: random_flows(rng, level, columns),
            lambda drawn: asked in drawn.flows and len(drawn.into(asked[0])) > 1,
        )

    diagram = redrawn(rng, draw, lambda drawn: drawn.flows[asked])
    middle = (site for column in columns[1:-1] for site in column if level.nodes > 3)
    hidden, link = {site: rng.choice(diagram.out_of(site)) for site in middle}, asked
    while diagram.into(link[0]):
        hidden[link[0]] = link
        link = rng.choice(diagram.into(link[0]))
    diagram = replace(diagram, hidden=frozenset(hidden.values()))
    return Posed(diagram, {"link": Told(asked, "from {} to {}".format(*asked))})


@sankey.task(
    asking(
        "All that enters a site between the first and last columns leaves it again. Amounts marked "
        '"?" are not given. What is the amount of the flow $link?',
        'Nothing is lost or added at the inner sites. Work out the amount, shown as "?", that goes '
        "$link.",
        "At each inner site, the total in equals the total out. Use that to find the missing "
        "amount on the ribbon $link.",
        answer="that amount, as a whole number",
        annotation="the question mark on that ribbon",
        example=[24, 37, 52, 68],
    ),
    sample=_unprinted,
    families=["topology", "aggregation", "formula_evaluation"],
)
def missing_flow(diagram: Sankey, link: Link) -> Found:
    """Find an unprinted flow from the balance at its site, and at those before it."""
    known = {
        ribbon: amount for ribbon, amount in diagram.flows.items() if ribbon not in diagram.hidden
    }
    steps = []

    def amount(wanted: Link) -> float:
        if wanted not in known:
            site, onward = wanted
            ins, outs = (
                diagram.into(site),
                [ribbon for ribbon in diagram.out_of(site) if ribbon != wanted],
            )
            gains, losses = [*map(amount, ins)], [*map(amount, outs)]
            known[wanted] = sum(gains) - sum(losses)
            sums = " − ".join([" + ".join(map(str, gains)), *map(str, losses)])
            sources = listed(source for source, _ in ins)
            roles = [*map(diagram.amount, ins)]
            steps.append(Step(f"{site} receives {listed(gains)}, from {sources}.", *roles))
            left = f"That leaves {sums} = {known[wanted]} for {onward}."
            steps.append(Step(left, *map(diagram.amount, diagram.out_of(site))))
        return known[wanted]

    return Found(Answer("integer", amount(link)), BoxOf(diagram.amount(link)), steps)


def _routes(diagram: Sankey, start: str) -> dict[str, int]:
    """How many routes lead from one site to each."""
    counts = {start: 1}
    for site in (site for column in diagram.columns[1:] for site in column):
        counts[site] = sum(counts.get(source, 0) for source, _ in diagram.into(site))
    return counts


def _two_ends(rng: Draw, level: Level) -> Posed:
    """The ends that have the wanted number of routes take the names in the prompt."""
    columns, wanted = site_names(rng, level), rng.decide(level.routes)
    start, end = rng.choice(columns[0]), rng.choice(columns[-1])

    def fitting(diagram: Sankey) -> list[Link]:
        counts = {source: _routes(diagram, source) for source in columns[0]}
        return [(a, b) for a, b in product(counts, columns[-1]) if counts[a][b] == wanted]

    diagram = until(lambda: random_flows(rng, level, columns), fitting)
    first, last = rng.choice(fitting(diagram))
    swaps = {first: start, start: first, last: end, end: last}
    diagram = replace(
        diagram,
        columns=[[swaps.get(site, site) for site in column] for column in columns],
        flows={(swaps.get(a, a), swaps.get(b, b)): n for (a, b), n in diagram.flows.items()},
    )
    return Posed(diagram, {"start": start, "end": end})


def _ribbons_at_the_end(facts: Mapping[str, Any]) -> list[int]:
    return [sum(target == facts["end"] for _, target, *_ in facts["flows"])]


@sankey.task(
    asking(
        "How many different routes lead along the ribbons from $start to $end? At each site, a "
        "route may go on by any ribbon that leaves it to the right.",
        "Count the distinct ways to get from $start to $end, moving rightwards along ribbons and "
        "changing ribbon only at a site.",
        "A route is a chain of ribbons, each starting at the site where the last one ends. How "
        "many routes are there from $start to $end?",
        answer="the number of routes (which may be 0)",
        annotation="the bar or block of each site, other than those two, that some route passes",
        example=[0, 2, 5, 9],
    ),
    sample=_two_ends,
    shortcuts=[Shortcut("the ribbons at the end", _ribbons_at_the_end, ceiling=0.22)],
    families=["topology", "counting"],
)
def count_routes(diagram: Sankey, start: str, end: str) -> Found:
    """Count the routes from a source to a destination."""
    counts, steps, passed = _routes(diagram, start), [], {end}
    for column in diagram.columns[1:-1]:
        reached = [site for site in column if counts[site]]
        tally = listed(f"{counts[site]} to {site}" for site in reached)
        steps.append(Step(f"The routes from {start} number {tally}.", *map(diagram.node, reached)))
    for column in diagram.columns[-2:0:-1]:
        onward = {site for site in column for _, to in diagram.out_of(site) if to in passed}
        passed |= {site for site in onward if counts[site]}
    feeders = listed(f"{source} ({counts[source]})" for source, _ in diagram.into(end))
    last = f"{end} is fed by {feeders}, which makes {counts[end]}."
    steps.append(Step(last, *map(diagram.ribbon, diagram.into(end))))
    roles = (*map(diagram.node, sorted(passed - {end})),)
    shown = Shown(roles, share=0.5, optional=True)  # a block lies under its own name
    return worked(counts[end], roles, *steps).adding(evidence=[shown])


def _carried(diagram: Sankey, start: str) -> dict[Link, Fraction]:
    """How much of each ribbon's amount set out from one source."""
    carried = {link: Fraction(diagram.flows[link]) for link in diagram.out_of(start)}
    for site in (site for column in diagram.columns[1:-1] for site in column):
        if part := sum(carried.get(link, 0) for link in diagram.into(site)):
            share = part / Fraction(_received(diagram, [site]))
            carried |= {link: share * int(diagram.flows[link]) for link in diagram.out_of(site)}
    return carried


def _mixed(rng: Draw, level: Level) -> Posed:
    """The amount is well clear of a tie in rounding, and is never whole, as an unmixed one is."""
    columns = site_names(rng, level)
    start, end = rng.choice(columns[0]), rng.choice(columns[-1])

    def tenths(diagram: Sankey) -> int | None:
        amount = sum(part for (_, site), part in _carried(diagram, start).items() if site == end)
        return round(10 * amount) if amount % 1 and abs(10 * amount % 1 - 0.5) > 0.15 else None

    diagram = redrawn(rng, lambda: random_flows(rng, level, columns), tenths)
    return Posed(diagram, {"start": start, "end": end})


def _evenly_mixed(facts: Mapping[str, Any]) -> list[float]:
    flows = facts["flows"]
    sent = sum(amount for source, _, amount, _ in flows if source == facts["start"])
    received = sum(amount for _, target, amount, _ in flows if target == facts["end"])
    total = sum(amount for source, _, amount, _ in flows if source in facts["columns"][0])
    return [round(sent * received / total, 1)]


@sankey.task(
    asking(
        "All that enters a site is mixed evenly before it leaves. How much of what reaches $end "
        "set out from $start?",
        "Every ribbon out of a site has the same blend of origins as the site's whole intake. What "
        "amount from $start ends up at $end?",
        "Each site shares out what it has from $start among its outgoing ribbons, in proportion to "
        "their amounts. How much from $start arrives at $end?",
        answer="that amount, rounded to one decimal place",
        annotation="the printed amount of each ribbon that brings some of it into $end",
        example=[8.4, 21.7, 46.2],
    ),
    sample=_mixed,
    shortcuts=[Shortcut("the source's share of the whole", _evenly_mixed, ceiling=0.02)],
    families=["topology", "state_update", "formula_evaluation"],
)
def amount_from_source(diagram: Sankey, start: str, end: str) -> Found:
    """Trace how much of one source reaches a destination, through sites that mix their intake."""
    carried, steps = _carried(diagram, start), []
    for site in (*(site for column in diagram.columns[1:-1] for site in column), end):
        if links := [link for link in diagram.into(site) if link in carried]:
            parts = listed(f"{round(float(carried[link]), 2):g} from {link[0]}" for link in links)
            text = f"Of the {_received(diagram, [site])} into {site}, {start}'s part is {parts}."
            steps.append(Step(text, *map(diagram.amount, links)))
    amount = float(round(sum(carried[link] for link in links), 1))
    rule = Step(f"Each ribbon out of a site has the same fraction from {start} as the site has.")
    steps = [rule, *steps, Step(f"To one decimal place, that makes {amount}.")]
    marks = SetOf(BoxOf, map(diagram.amount, links))
    return Found(Answer("number", amount, tolerance=0.05), marks, steps)
