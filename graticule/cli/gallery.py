"""The command that writes the gallery."""

from pathlib import Path

import click

from graticule.cli.arguments import (
    filter_options,
    find_tasks,
    jobs_option,
    json_flag,
    own_pins,
    pins_option,
    print_json,
    progress_bar,
    seed_option,
)
from graticule.instance.request import LOOKS, Request


@click.command()
@click.argument("names", metavar="[TASK]...", nargs=-1)
@click.option(
    "-n",
    "--count",
    type=click.IntRange(min=1),
    help="Pictures of each task, or of each design.  [default: one a level, or one a design]",
)
@filter_options
@seed_option
@click.option("--level", type=int, help="Show one level.")
@click.option(
    "--look",
    "looks",
    type=click.Choice(LOOKS),
    multiple=True,
    default=LOOKS[:1],
    help="Repeatable.",
)
@pins_option
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), default="gallery", show_default=True
)
@jobs_option
@click.option("--overwrite", is_flag=True, help="Replace a gallery that is there.")
@json_flag
def gallery(
    names: tuple[str, ...],
    count: int | None,
    seed: int,
    level: int | None,
    looks: tuple[str, ...],
    params: dict[str, str],
    output: Path,
    jobs: int,
    overwrite: bool,
    as_json: bool,
    **filters: tuple[str, ...],
) -> None:
    """Write a static page of every task and instrument, with prompts, answers and commands."""
    from graticule.views import gallery

    tasks = find_tasks(names, **filters)
    templates = [
        Request(task.id, seed, level=level, look=look, params=pins)
        for task, pins in zip(tasks, own_pins(tasks, params), strict=True)
        for look in dict.fromkeys(looks)
    ]
    shown = [*gallery.requests(templates, count)]
    with progress_bar(len(shown), "image") as bar:
        page = gallery.build(shown, output, jobs=jobs, overwrite=overwrite, progress=bar.update)
    if as_json:
        print_json({"page": str(page), "count": len(shown)})
    else:
        click.echo(f"Wrote {len(shown):,} pictures. Open {page}.")
