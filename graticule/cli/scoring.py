"""The command that grades a file of replies."""

import json
from dataclasses import asdict, fields
from functools import partial
from pathlib import Path
from typing import Any

import click

from graticule.cli.arguments import benchmark_options, json_flag, print_json, strict_option
from graticule.instance.request import FRAMES

_SHOWN_IDS = 5
_SHARE = click.FloatRange(0, 1)
_NOTES = {
    "missing": "missing (items with no reply; each counts as wrong)",
    "repeated": "repeated (items with several replies; each counts once, as their mean)",
    "unknown": "unknown (ids that are not in the dataset)",
}


@click.command()
@click.argument("dataset")
@click.argument("replies", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--split", help="Score only this split.")
@click.option("--reply-column", metavar="NAME", help="The column to grade, if it is in doubt.")
@benchmark_options
@strict_option
@click.option("--annotation-weight", type=_SHARE, default=0.5, show_default=True)
@click.option("--format-weight", type=_SHARE, default=0.0, show_default=True)
@click.option(
    "--frame", type=click.Choice(FRAMES), help="The replies' coordinates, if not the prompts'."
)
@click.option(
    "--explain",
    "details",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write why each reply scored as it did to this JSON Lines file.",
)
@click.option("--overwrite", is_flag=True, help="Replace that file if it exists.")
@json_flag
def score(
    dataset: str,
    split: str | None,
    replies: Path,
    reply_column: str | None,
    details: Path | None,
    overwrite: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Grade REPLIES (JSON Lines or CSV, with `id` and `reply`) against a dataset or a benchmark."""
    from graticule.benchmarks.questions import Layout
    from graticule.data.loading import load
    from graticule.evaluation import scoresheet
    from graticule.evaluation.reply_files import read_replies
    from graticule.grading import Explanation, explain

    if details and details.exists() and (not overwrite or details.samefile(replies)):
        raise ValueError(
            f"{details} exists; give another name" + ", or --overwrite" * (not overwrite)
        )
    lines: list[str] = []

    def keep(name: str, explanation: Explanation) -> None:
        if details:
            lines.append(json.dumps({"id": name, **asdict(explanation)}, default=repr) + "\n")

    told = {field.name: options.pop(field.name) for field in fields(Layout)}
    examples = load(dataset, split, _pictured=told["images"] is not None, **told)
    given = read_replies(replies, reply_column)
    sheet = scoresheet.mark(examples, given.replies, partial(explain, **options), keep)
    summary = {"reply_column": given.column, **sheet.summary()}
    if details:
        details.write_text("".join(lines), encoding="utf-8")
    if as_json:
        print_json(summary)
    else:
        click.echo(_table(summary))


def _table(summary: dict[str, Any]) -> str:
    overall = summary["overall"]
    extra = [name for name in ("strict", "loose", "reward", "format") if name in overall["means"]]
    rows = [["", "items", "accuracy", "95% interval", *extra]]

    def add(name: str, group: dict[str, Any]) -> None:
        means = (f"{group['means'][n]:.3f}" if n in group["means"] else "-" for n in extra)
        interval = "{:.1%} to {:.1%}".format(*group["interval"])
        rows.append([name, f"{group['items']:,}", f"{group['accuracy']:.1%}", interval, *means])

    add("all", overall)
    facets = {facet: summary[f"{facet}s"] for facet in ("split", "domain", "level", "task")}
    if summary["categories"]:
        facets = {"split": facets["split"], **summary["categories"]}
    for facet, groups in facets.items():
        if len(groups) > 1 or facet == "task":
            rows.append([f"by {facet.replace('_', ' ')}", *[""] * (len(rows[0]) - 1)])
            for name, group in groups.items():
                add("  " + "".join(c if c.isprintable() else " " for c in name), group)
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = [f"Graded the column {summary['reply_column']!r}."]
    lines += (
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
        for name, *cells in rows
    )
    answered = [name for name, group in summary["splits"].items() if group["answered"]]
    if len(answered) == 1 < len(summary["splits"]):
        lines.append(f"Only {answered[0]} has replies; --split {answered[0]} scores it alone.")
    for kind, note in _NOTES.items():
        if ids := summary[kind]:
            some = ", ".join(repr(name[:60]) for name in ids[:_SHOWN_IDS])
            lines.append(f"{len(ids):,} {note}: {some}" + ", …" * (len(ids) > _SHOWN_IDS))
    return "\n".join(lines)
