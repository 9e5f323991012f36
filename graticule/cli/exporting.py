"""The command that exports a dataset."""

from pathlib import Path
from typing import Any

import click

from graticule.cli.arguments import (
    given,
    jobs_option,
    json_flag,
    load_task_files,
    presentation_options,
    print_json,
    progress_bar,
    task_file_option,
)

_FORMATS = ("trl", "verl", "easyr1", "sft", "completion", "llamafactory", "coco")


@click.command()
@click.argument("dataset")
@click.option("--to", type=click.Choice(_FORMATS), required=True)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), required=True, help="A new folder."
)
@presentation_options
@click.option("--parts", multiple=True, help="For COCO, a pattern of nodes.  [default: all]")
@task_file_option
@jobs_option
@click.option("--overwrite", is_flag=True, help="Replace an export that is there.")
@json_flag
def export(
    dataset: str,
    to: str,
    output: Path,
    parts: tuple[str, ...],
    task_file: tuple[str, ...],
    backgrounds: str | None,
    allow_illegible: bool,
    jobs: int,
    overwrite: bool,
    as_json: bool,
    **changes: Any,
) -> None:
    """Rewrite a dataset or a photo set for a trainer, or as COCO.

    With an option for pictures or prompts, each row is made again from its record. Illegible
    rows are left out and counted, unless --allow-illegible is given.
    """

    from graticule.data import exporting

    load_task_files(task_file)
    how = exporting.Export(to, given(changes), parts or ("**",), backgrounds, allow_illegible)
    with progress_bar(None, "image") as bar:
        report = exporting.export(
            dataset, output, how, jobs=jobs, overwrite=overwrite, progress=bar.update
        )
    for note in (*report.row_notes(), *report.folder_notes):
        click.echo(note, err=True)
    if as_json:
        print_json({"folder": str(output), **report.summary(), "kept": report.kept})
    else:
        click.echo(f"Wrote {report.splits.total():,} problems to {output}; see its README.md.")
