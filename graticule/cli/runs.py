"""The commands that put finished runs to use."""

from pathlib import Path

import click

from graticule.cli.arguments import (
    json_flag,
    load_task_files,
    print_json,
    stated,
    strict_option,
    task_file_option,
)

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("run_a", type=_PATH)
@click.argument("run_b", type=_PATH)
@click.option(
    "--list",
    "listed",
    type=click.IntRange(min=0),
    default=10,
    show_default=True,
    help="How many of the items gained, and of those lost, to show.",
)
@strict_option
@json_flag
def compare(run_a: Path, run_b: Path, listed: int, strict: bool | None, as_json: bool) -> None:
    """Compare two runs of `eval` item by item. Each difference is RUN_B less RUN_A."""
    from graticule.evaluation import comparing, terminal

    figures = comparing.compare(run_a, run_b, **stated({"strict": strict}))
    if as_json:
        print_json(figures)
    else:
        click.echo(terminal.comparison_text(figures, listed))


@click.command("weak-spots")
@click.argument("run", type=_PATH)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The mixture's TOML file.",
)
@click.option("--overwrite", is_flag=True, help="Replace that file if it exists.")
@task_file_option
@strict_option
@json_flag
def weak_spots(
    run: Path,
    output: Path,
    overwrite: bool,
    task_file: tuple[str, ...],
    strict: bool | None,
    as_json: bool,
) -> None:
    """Write a mixture, for --config, that is weighted to what a run of `eval` got wrong."""

    from graticule.evaluation import terminal, weakness

    load_task_files(task_file)
    tasks = weakness.weak_spots(run, output=output, overwrite=overwrite, strict=strict)
    if as_json:
        print_json({"file": str(output), "tasks": tasks})
    else:
        click.echo(terminal.mixture_text(tasks))
        click.echo(
            f"\nWrote {output}. Draw from it with: graticule generate --config {output} -o DIR"
        )
