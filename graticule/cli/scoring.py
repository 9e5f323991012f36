"""The command that grades a file of replies."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click

from graticule.cli.arguments import json_flag, print_json
from graticule.request import FRAMES

_SHOWN_IDS = 5
_SHARE = click.FloatRange(0, 1)
_NOTES = {
    "missing": "missing (items with no reply; left out of the figures)",
    "repeated": "repeated (items with several replies; each counts once, as their mean)",
    "unknown": "unknown (ids that are not in the dataset)",
}


@click.command()
@click.argument("dataset")
@click.argument("replies", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--split", help="Score only this split.")
@click.option("--strict", is_flag=True, help="Reward instruments only within one division.")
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
    details: Path | None,
    overwrite: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Grade REPLIES (JSON Lines or CSV, with `id` and `reply`) against a dataset or photo set."""
    from graticule import scoresheet
    from graticule.grading import Explanation, explain
    from graticule.loading import load

    if details and details.exists() and (not overwrite or details.samefile(replies)):
        raise ValueError(
            f"{details} exists; give another name" + ", or --overwrite" * (not overwrite)
        )
    lines: list[str] = []

    def keep(name: str, explanation: Explanation) -> None:
        if details:
            lines.append(json.dumps({"id": name, **asdict(explanation)}, default=repr) + "\n")

    records = (example.record for example in load(dataset, split))
    given = scoresheet.read_replies(replies)
    summary = scoresheet.mark(records, given, partial(explain, **options), keep).summary()
    if details:
        details.write_text("".join(lines), encoding="utf-8")
    if as_json:
        print_json(summary)
    else:
        click.echo(_table(summary))


def _table(summary: dict[str, Any]) -> str:
    groups = summary["tasks"] | ({"all": summary["overall"]} if len(summary["tasks"]) > 1 else {})
    extra = [name for name in ("strict", "reward", "format") if name in summary["overall"]["means"]]
    rows = [["task", "items", "accuracy", "95% interval", *extra]]
    for name, group in groups.items():
        means = (f"{group['means'][n]:.3f}" if n in group["means"] else "-" for n in extra)
        interval = "{:.1%} to {:.1%}".format(*group["interval"])
        rows.append([name, f"{group['items']:,}", f"{group['accuracy']:.1%}", interval, *means])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = [
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    ]
    for kind, note in _NOTES.items():
        if ids := summary[kind]:
            some = ", ".join(repr(name[:60]) for name in ids[:_SHOWN_IDS])
            lines.append(f"{len(ids):,} {note}: {some}" + ", …" * (len(ids) > _SHOWN_IDS))
    return "\n".join(lines)
