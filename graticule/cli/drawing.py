"""The commands that list and draw problems."""

from pathlib import Path
from typing import Any

import click

from graticule.cli.arguments import (
    find_tasks,
    given,
    json_flag,
    pins_option,
    presentation_options,
    print_json,
    seed_option,
)
from graticule.instance.request import LOOKS, POOLS, TWINS, Request


@click.command("list")
@click.argument("names", metavar="[TASK]...", nargs=-1)
@json_flag
def list_tasks(names: tuple[str, ...], as_json: bool) -> None:
    """List the tasks, and the parameters that can be pinned."""
    entries: list[dict[str, Any]] = [
        {
            "id": task.id,
            "version": task.version,
            "summary": task.summary,
            "levels": dict(enumerate(map(str, task.levels), 1)),
            "no_twin": task.no_twin,
            "params": {name: f"{param.help} Takes {param}." for name, param in task.params.items()},
        }
        for task in find_tasks(names)
    ]
    if as_json:
        print_json(entries)
        return
    for entry in entries:
        click.echo(f"{click.style(entry['id'], bold=True)}\n  {entry['summary']}")
        for name, description in entry["params"].items():
            click.echo(f"    {name:<22} {description}")
        for level, description in entry["levels"].items():
            click.echo(f"    {f'level {level}':<22} {description}")


@click.command()
@click.argument("name", metavar="TASK")
@seed_option
@click.option("--style-seed", type=int, help="Another appearance for the same problem.")
@click.option("--level", type=int, help="The difficulty, from 1; `list` describes them.")
@click.option("--look", type=click.Choice(LOOKS), help="[default: clean]")
@pins_option
@presentation_options
@click.option("--fonts", type=click.Choice(POOLS), help="A side of a hold-out.")
@click.option("--designs", type=click.Choice(POOLS), help="A side of a hold-out.")
@click.option("--twin", type=click.Choice(TWINS), help="Draw this member of the instance's twins.")
@click.option("--explain", is_flag=True, help="Draw the worked solution on the figure.")
@click.option("--overlay", is_flag=True, help="Draw the boxes and witness points on top.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="A .png, .jpg, .webp, .svg or .pdf file.",
)
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
@json_flag
def render(
    name: str,
    explain: bool,
    overlay: bool,
    output: Path,
    overwrite: bool,
    as_json: bool,
    **fields: Any,
) -> None:
    """Draw one instance, and print its prompt and answer (or, as JSON, its record)."""
    from graticule.instance.item import Item
    from graticule.views.contact_sheet import answer_in_words
    from graticule.views.overlay import explained, overlaid

    task, *others = find_tasks([name])
    if others:
        raise ValueError(f"{name!r} names {len(others) + 1} tasks, and render draws one")
    if output.exists() and not overwrite:
        raise ValueError(f"{output} exists; give another name, or --overwrite")
    item = Item(Request(task.id, **given(fields)), task)
    scene = overlaid(item) if overlay else item.scene
    scene = explained(item, scene) if explain else scene
    data = scene.encoded(output.suffix)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(data)
    record = item.record() | ({"solution": item.solution()} if explain else {})
    if as_json:
        print_json(record)
    elif explain:
        click.echo(f"{record['prompt']}\n\n{record['solution']['reply']}")
    else:
        click.echo(f"{record['prompt']}\nAnswer: {answer_in_words(item.problem)}")
    click.echo("Wrote {} ({}×{}).".format(output, *scene.pixel_size()), err=True)
