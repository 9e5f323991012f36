"""The command that grades a file of replies."""

import json
from dataclasses import asdict, fields
from functools import partial
from pathlib import Path
from typing import Any

import click

from graticule.cli.arguments import (
    benchmark_options,
    json_flag,
    print_json,
    scoring_options,
    stated,
)


@click.command()
@click.argument("dataset")
@click.argument("replies", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--split", help="Score only this split.")
@click.option("--reply-column", metavar="NAME", help="The column to grade, if it is in doubt.")
@benchmark_options
@scoring_options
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
    from graticule.evaluation import scoresheet, terminal
    from graticule.evaluation.reply_files import read_replies
    from graticule.grading import Explanation, explain

    if details and details.exists() and (not overwrite or details.samefile(replies)):
        advice = "give another name" if overwrite else "give another name, or --overwrite"
        raise ValueError(f"{details} exists; {advice}")
    lines: list[str] = []

    def keep(name: str, explanation: Explanation) -> None:
        if details:
            lines.append(json.dumps({"id": name, **asdict(explanation)}, default=repr) + "\n")

    told = {field.name: options.pop(field.name) for field in fields(Layout)}
    examples = load(dataset, split, _pictured=told["images"] is not None, **told)
    given = read_replies(replies, reply_column)
    sheet = scoresheet.mark(examples, given.replies, partial(explain, **stated(options)), keep)
    summary = {"reply_column": given.column, **sheet.summary()}
    if details:
        details.write_text("".join(lines), encoding="utf-8")
    if as_json:
        print_json(summary)
    else:
        click.echo(terminal.scoresheet_text(summary))
