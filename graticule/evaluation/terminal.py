"""The figures of a report, a comparison, a mixture or a scoresheet, as plain text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from graticule.evaluation import wording
from graticule.evaluation.wording import interval, percent, points
from graticule.views.text import printable, table

_HEAVIEST = 15  # tasks of a mixture that are shown
_SHOWN_IDS = 5

Figures = Mapping[str, Any]


def text(summary: Figures) -> str:
    run, outcomes = summary["run"], summary["outcomes"]
    counts = (
        f"{n:,} {name.replace('_', ' ')}" for name, n in outcomes.items() if n or name != "pending"
    )
    head = [
        f"{wording.title(run)} on {run['source']}: {run['items']:,} items"
        + (f", {run['samples']} samples each" if run["samples"] > 1 else ""),
        ", ".join(counts),
    ]
    blocks = [
        head,
        _accuracy(summary),
        [*_shares(summary)],
        [*_compared(summary["comparison"], summary["other_rubric"])],
    ]
    return _joined([*blocks, wording.notes(summary)])


def _joined(blocks: Sequence[Sequence[str]]) -> str:
    whole = "\n\n".join("\n".join(block) for block in blocks if block)
    return "\n".join(map(printable, whole.split("\n")))


def _parts(figures: Figures) -> Iterator[tuple[str, Figures | None]]:
    """The whole, then each facet that divides it, under a heading that has no figures."""
    yield "all", figures["overall"]
    for facet, parts in figures["by"].items():
        if any(part["items"] != figures["overall"]["items"] for part in parts.values()):
            yield f"by {facet.replace('_', ' ')}", None
            yield from ((f"  {wording.label(facet, name)}", part) for name, part in parts.items())


def _accuracy(summary: Figures) -> list[str]:
    if not summary["overall"]["accuracy"]:
        return []
    rubrics = [name for name in ("accuracy", summary["other_rubric"]) if name]
    means = [name for name in ("annotation", "format") if name in summary["overall"]["means"]]
    heads = (cell for name in rubrics for cell in (name, "95%", "chance", "constant"))
    rows = [["", "items", *heads, *means]]
    for name, part in _parts(summary):
        row = [name]
        if part:
            row.append(f"{part['items']:,}")
            for estimate in (part[rubric] for rubric in rubrics):
                guesses = (
                    (percent(estimate[kind]) for kind in ("chance", "constant")) if estimate else ()
                )
                row += (
                    [percent(estimate["value"]), interval(estimate), *guesses]
                    if estimate
                    else ["–", "", "", ""]
                )
            row += (percent(part["means"].get(name)) for name in means)
        rows.append(row)
    return table(rows)


def _shares(summary: Figures) -> Iterator[str]:
    twins, levels = summary["twins"] or {}, (summary["calibration"] or {}).get("levels", {})
    found = [
        *(
            (said[0], summary["failure_modes"][name])
            for name, said in wording.FAILURE_MODES.items()
        ),
        *(
            (f"Right at {level} confidence", estimate["accuracy"])
            for level, estimate in levels.items()
        ),
        *((said[0], twins.get(name)) for name, said in wording.TWINS.items()),
    ]
    if rows := [
        [
            name,
            f"{estimate['count']:,.0f} of {estimate['of']:,}",
            percent(estimate["value"]),
            interval(estimate),
        ]
        for name, estimate in found
        if estimate
    ]:
        yield from table(rows)


def _compared(comparison: Figures | None, other: str | None) -> Iterator[str]:
    if not comparison:
        return
    run, overall = comparison["run"], comparison["overall"]
    yield f"Against {wording.title(run)} in {run['name']}, on {overall['items']:,} shared items:"
    parts = [(name, part and part["accuracy"], part) for name, part in _parts(comparison)]
    parts[1:1] = [(f"all, {other}", overall[other], overall)] if other and overall[other] else []
    rows = [["", "items", "this", "other", "points", "95%", "better", "worse", ""]]
    for name, pair, part in parts:
        row = [name]
        if pair and part:
            gap = pair["difference"]
            row += [f"{part['items']:,}", percent(pair["this"]), percent(pair["other"])]
            row += [points(gap["value"]), " to ".join(map(points, gap["interval"]))]
            row += [f"{gap['better']:,}", f"{gap['worse']:,}", wording.p_value(gap["p"])]
        rows.append(row)
    yield from table(rows)


def comparison_text(figures: Figures, listed: int) -> str:
    """What `compare` found. So many of the items gained, and of those lost, are `listed`."""
    overall, sides = figures["overall"], {"A": figures["a"], "B": figures["b"]}
    gap = overall["difference"]
    low, high = gap["interval"]
    verdict = "B is better" if low > 0 else "B is worse" if high < 0 else "That may be chance"
    head = [
        *(
            f"{side}: {run['name']}, {wording.title(run)} on {run['source']}"
            for side, run in sides.items()
        ),
        f"On {overall['items']:,} shared items, B less A is {points(gap['value'])} points (95% "
        f"interval {points(low)} to {points(high)}, {wording.p_value(gap['p'])}). {verdict}.",
    ]
    rows = [["", "items", "A", "B", "points", "95%", "gained", "lost", ""]]
    for name, part in _parts(figures):
        row = [name]
        if part:
            gap = part["difference"]
            row += [f"{part['items']:,}", percent(part["a"]), percent(part["b"])]
            row += [points(gap["value"]), " to ".join(map(points, gap["interval"]))]
            row += [f"{part['gained']:,}", f"{part['lost']:,}", wording.p_value(gap["p"])]
        rows.append(row)
    notes = [
        f"Left out: {len(ids):,} {wording.LEFT_OUT[kind]}, such as {ids[0]:.60}."
        for kind, ids in figures["left_out"].items()
        if ids
    ]
    if figures["reworded"]:
        notes.append(f"{figures['reworded']:,} of the shared items were asked in other words.")
    changes = ([*_changes(kind, figures[kind], listed)] for kind in ("gained", "lost"))
    return _joined([head, notes, table(rows), *changes])


def _changes(kind: str, changes: Sequence[Figures], listed: int) -> Iterator[str]:
    def said(side: Figures) -> str:
        return f"{', '.join(dict.fromkeys(answer or 'nothing' for answer in side['answers'])):.30}"

    if shown := changes[:listed]:
        rows = (
            [f"  {c['id']:.60}", f"{c['truth']:.30}", said(c["a"]), said(c["b"])] for c in shown
        )
        yield from table([[kind.capitalize(), "truth", "A said", "B said"], *rows])
        if more := len(changes) - len(shown):
            yield f"  and {more:,} more, which --json lists"


def mixture_text(tasks: Sequence[Figures]) -> str:
    """The heaviest of the tasks that `weak_spots` gave."""
    total, rows = sum(task["weight"] for task in tasks), [["", "share", "weakest"]]
    for task in tasks[:_HEAVIEST]:
        kinds = task.get("params", {}).get("instrument_type", {})
        within = {
            f"level {level}": weight for level, weight in task.get("level", {}).items()
        } | kinds
        weakest = max(within, key=within.__getitem__, default="")
        rows.append([wording.label("task", task["task"]), percent(task["weight"] / total), weakest])
    more = len(tasks) - _HEAVIEST
    return _joined([table(rows) + ([f"and {more:,} lighter tasks"] if more > 0 else [])])


def scoresheet_text(summary: Figures) -> str:
    """What `score` found."""
    overall = summary["overall"]
    extra = [name for name in ("strict", "loose", "reward", "format") if name in overall["means"]]
    rows = [["", "items", "accuracy", "95% interval", *extra]]

    def add(name: str, group: Figures) -> None:
        means = (f"{group['means'][n]:.3f}" if n in group["means"] else "-" for n in extra)
        interval = "{:.1%} to {:.1%}".format(*group["interval"])
        rows.append([name, f"{group['items']:,}", f"{group['accuracy']:.1%}", interval, *means])

    add("all", overall)
    facets = {facet: summary[f"{facet}s"] for facet in ("split", "domain", "level", "task")}
    if summary["categories"]:
        facets = {"split": facets["split"], **summary["categories"]}
    for facet, groups in facets.items():
        if len(groups) > 1 or facet == "task":
            rows.append([f"by {facet.replace('_', ' ')}"])
            for name, group in groups.items():
                add(f"  {name}", group)
    lines = [f"Graded the column {summary['reply_column']!r}.", *table(rows)]
    answered = [name for name, group in summary["splits"].items() if group["answered"]]
    if len(answered) == 1 < len(summary["splits"]):
        lines.append(f"Only {answered[0]} has replies; --split {answered[0]} scores it alone.")
    for kind, note in wording.UNPAIRED.items():
        if ids := summary[kind]:
            some = ", ".join(repr(name[:60]) for name in ids[:_SHOWN_IDS])
            lines.append(f"{len(ids):,} {note}: {some}" + (", …" if len(ids) > _SHOWN_IDS else ""))
    return "\n".join(lines)
