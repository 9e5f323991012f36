"""The commands that list and draw problems, and convert drawings."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from graticule.cli.arguments import (
    filter_options,
    find_tasks,
    given,
    json_flag,
    pins_option,
    presentation_options,
    print_json,
    seed_option,
)
from graticule.cli.pictures import Region, Targets, convert, read_region
from graticule.instance.request import GROUNDINGS, LOOKS, POOLS, TWINS, Request

_SIZE_OPTIONS = ("scale", "width", "dpi", "region")


@click.command("list")
@click.argument("names", metavar="[TASK]...", nargs=-1)
@filter_options
@json_flag
def list_tasks(names: tuple[str, ...], as_json: bool, **filters: tuple[str, ...]) -> None:
    """List the tasks, and the parameters that can be pinned."""
    entries: list[dict[str, Any]] = [
        {
            "id": task.id,
            "version": task.version,
            "summary": task.summary,
            "domain": task.domain,
            "skills": [*task.families],
            "levels": dict(enumerate(map(str, task.levels), 1)),
            "no_twin": task.no_twin,
            "params": {name: f"{param.help} Takes {param}." for name, param in task.params.items()},
        }
        for task in find_tasks(names, **filters)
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
@click.argument("name", metavar="TASK|FILE.svg")
@seed_option
@click.option("--style-seed", type=int, help="Another appearance for the same problem.")
@click.option("--level", type=int, help="The difficulty, from 1; `list` describes them.")
@click.option("--look", type=click.Choice(LOOKS), help="[default: clean]")
@pins_option
@presentation_options
@click.option("--fonts", type=click.Choice(POOLS), help="A side of a hold-out.")
@click.option("--designs", type=click.Choice(POOLS), help="A side of a hold-out.")
@click.option("--twin", type=click.Choice(TWINS), help="Draw this member of the instance's twins.")
@click.option("--grounding", type=click.Choice(GROUNDINGS), help="Ask this, and not the task.")
@click.option("--explain", is_flag=True, help="Draw the worked solution on the figure.")
@click.option("--overlay", is_flag=True, help="Draw the boxes and witness points on top.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="A .png, .jpg, .webp, .svg or .pdf file.",
)
@click.option("--width", help="In pixels, or on paper: 85mm, 3.5in.")
@click.option("--dpi", type=float, help="Pixels to an inch.  [default: 300 with a width on paper]")
@click.option(
    "--region",
    metavar="X0,Y0,X1,Y1",
    callback=read_region,
    help="Draw only this box, in pixels before --scale.",
)
@click.option("--background", metavar="COLOR", help="Behind a drawing: a CSS colour, or none.")
@click.option(
    "--boxes",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .json file for the geometry of every named node.",
)
@click.option("--overwrite", is_flag=True, help="Replace the files if they exist.")
@json_flag
def render(name: str, output: Path, boxes: Path | None, overwrite: bool, **options: Any) -> None:
    """Draw one instance, and print its prompt and answer (or, as JSON, its record).

    Given an SVG file, convert it.
    """
    targets, source = Targets(output, boxes), Path(name)
    if options["scale"] is not None and options["width"] is not None:
        raise ValueError("give --scale or --width, not both")
    if source.suffix.lower() not in (".svg", ".svgz"):
        if source.suffix.lower() != ".py" and source.suffix and source.is_file():
            raise ValueError(f"cannot convert {name}; render takes a task or an .svg file")
        if options.pop("background") is not None:
            raise ValueError("--background is for SVG files; a task's comes with its style")
        targets.check(None, overwrite=overwrite)
        _draw_instance(name, targets, **options)
        return
    context = click.get_current_context()
    for option in context.command.params:
        for_tasks = option.name in options.keys() - {*_SIZE_OPTIONS, "background", "overlay"}
        if for_tasks and context.get_parameter_source(str(option.name)) != ParameterSource.DEFAULT:
            raise ValueError(f"{option.opts[-1]} is for tasks, and {name} is a file")
    if not source.is_file():
        raise ValueError(f"there is no file {name}")
    targets.check(source, overwrite=overwrite)
    size = {key: options[key] for key in _SIZE_OPTIONS}
    convert(source, targets, size, options["background"], overlay=options["overlay"])


def _draw_instance(
    name: str,
    targets: Targets,
    *,
    explain: bool,
    overlay: bool,
    as_json: bool,
    width: str | None,
    dpi: float | None,
    region: Region | None,
    **fields: Any,
) -> None:
    from graticule.instance.item import Item
    from graticule.views.contact_sheet import answer_in_words
    from graticule.views.overlay import explained, overlaid

    task, *others = find_tasks([name])
    if others:
        raise ValueError(f"{name!r} names {len(others) + 1} tasks, and render draws one")
    item = Item(Request(task.id, **given(fields)), task)
    scene = overlaid(item) if overlay else item.scene
    scene = explained(item, scene) if explain else scene
    record = item.record() | ({"solution": item.solution()} if explain else {})
    # These options size the instance itself, which a dpi must then leave as it is.
    fixed = fields["scale"] or fields["max_pixels"] or fields["multiple"]
    size: dict[str, Any] = {
        "scale": 1 if fixed and width is None else None,
        "width": width,
        "dpi": dpi,
        "region": region and tuple(side * item.request.scale for side in region),
    }
    targets.write(scene, item.scene, size)
    if as_json:
        print_json(record)
    elif explain or item.request.grounding:
        click.echo(f"{record['prompt']}\n\n{item.solution()['reply']}")
    else:
        click.echo(f"{record['prompt']}\nAnswer: {answer_in_words(item.problem)}")
    if region or scene.pixel_size(**size) != scene.pixel_size():
        whole = "{}×{}".format(*item.scene.pixel_size())
        click.echo(f"The prompt and the record are for the whole picture at {whole}.", err=True)
