"""The commands that list and draw problems."""

import sys
from pathlib import Path
from typing import Any

import click

from graticule.cli.arguments import find_tasks, json_flag, print_json, request_options, seed_option
from graticule.request import Request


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


@click.command()
@click.argument("name", metavar="TASK")
@seed_option
@click.option("--style-seed", type=int, help="Another appearance for the same problem.")
@request_options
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
    name: str, overlay: bool, output: Path, overwrite: bool, as_json: bool, **fields: Any
) -> None:
    """Draw one instance, and print its prompt and answer (or, as JSON, its record)."""
    from graticule.item import Item
    from graticule.overlay import overlay as with_overlay

    task, *others = find_tasks([name])
    if others:
        raise ValueError(f"{name!r} names {len(others) + 1} tasks, and render draws one")
    if output.exists() and not overwrite:
        raise ValueError(f"{output} exists; give another name, or --overwrite")
    item = Item(Request(task.id, **fields), task)
    data = (with_overlay(item) if overlay else item.scene).encoded(output.suffix)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(data)
    record = item.record()
    if as_json:
        print_json(record)
    else:
        click.echo(f"{record['prompt']}\nAnswer: {record['answer_gt']['value']}")
    click.echo("Wrote {} ({}×{}).".format(output, *record["image_size"]), err=True)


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
@click.option("--format", type=click.Choice(["folder"]), default="folder", expose_value=False)
@click.option(
    "-j", "--jobs", type=click.IntRange(min=1), help="Processes to use.  [default: all cores]"
)
@click.option("--overwrite", is_flag=True, help="Replace a dataset that Graticule wrote there.")
@json_flag
def generate(
    names: tuple[str, ...],
    count: int,
    seed: int,
    params: dict[str, str],
    output: Path,
    jobs: int | None,
    overwrite: bool,
    as_json: bool,
    **fields: Any,
) -> None:
    """Write a dataset: images, records, traces and a contact sheet.

    A pinned parameter applies to each task that has it.
    """
    from tqdm import tqdm

    from graticule import dataset, workers
    from tasks.core.params import read_params, suggestion

    tasks = find_tasks(names)
    known = [name for task in tasks for name in task.params]
    for unknown in (name for name in params if name not in known):
        raise ValueError(
            f"unknown parameter {unknown!r}; {suggestion(unknown, dict.fromkeys(known))}"
        )
    templates = []
    for task in tasks:
        own = read_params({k: v for k, v in params.items() if k in task.params}, task.params)
        templates.append(Request(task.id, seed, params=own, **fields))
    plan = dataset.Plan(templates, count, seed)
    # The delay keeps the bar away from a refusal's message; in a log it reports now and then.
    pace = 0.1 if sys.stderr.isatty() else 10
    with tqdm(total=count, unit="image", delay=pace, mininterval=pace) as bar:
        dataset.build(
            plan, output, jobs=jobs or workers.cores(), overwrite=overwrite, progress=bar.update
        )
    sheet = output / "contact_sheet.png"
    if as_json:
        print_json({"folder": str(output), "count": count, "contact_sheet": str(sheet)})
    else:
        click.echo(f"Wrote {count:,} problems to {output}. Look at {sheet}.")
