"""The commands that list and draw problems."""

from pathlib import Path
from typing import Any

import click

from graticule.cli.arguments import (
    find_tasks,
    jobs_option,
    json_flag,
    own_pins,
    print_json,
    progress_bar,
    request_options,
    seed_option,
)
from graticule.request import TWINS, Request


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
            "levels": dict(enumerate(task.levels, 1)),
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
@request_options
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
    from graticule.contact_sheet import answer_in_words
    from graticule.item import Item
    from graticule.overlay import explained, overlaid

    task, *others = find_tasks([name])
    if others:
        raise ValueError(f"{name!r} names {len(others) + 1} tasks, and render draws one")
    if output.exists() and not overwrite:
        raise ValueError(f"{output} exists; give another name, or --overwrite")
    item = Item(Request(task.id, **fields), task)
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


@click.command()
@click.argument("names", metavar="[TASK]...", nargs=-1)
@click.option(
    "-n",
    "--count",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    help="The total, spread evenly over the tasks.",
)
@seed_option
@request_options
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), required=True, help="A new or empty folder."
)
@click.option(
    "--twins", is_flag=True, help="Follow each problem with its style and counterfactual twins."
)
@click.option("--format", type=click.Choice(["folder"]), default="folder", expose_value=False)
@jobs_option
@click.option("--overwrite", is_flag=True, help="Replace a dataset that Graticule wrote there.")
@json_flag
def generate(
    names: tuple[str, ...],
    count: int,
    seed: int,
    params: dict[str, str],
    output: Path,
    twins: bool,
    jobs: int,
    overwrite: bool,
    as_json: bool,
    **fields: Any,
) -> None:
    """Write a dataset: images, records, traces and a contact sheet.

    A pinned parameter applies to each task that has it.
    """
    from graticule import dataset

    tasks = find_tasks(names)
    pins = own_pins(tasks, params)
    templates = [
        Request(t.id, seed, params=own, **fields) for t, own in zip(tasks, pins, strict=True)
    ]
    plan = dataset.Plan(templates, count, seed, twins)
    for task in tasks if twins else ():
        if task.no_twin:
            click.echo(f"{task.id} has no counterfactual twin: {task.no_twin}", err=True)
    with progress_bar(plan.rows, "image") as bar:
        dataset.build(plan, output, jobs=jobs, overwrite=overwrite, progress=bar.update)
    sheet = output / "contact_sheet.png"
    if as_json:
        print_json({"folder": str(output), "count": plan.rows, "contact_sheet": str(sheet)})
    else:
        click.echo(f"Wrote {plan.rows:,} problems to {output}. Look at {sheet}.")
