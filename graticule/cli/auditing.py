"""The command that audits tasks."""

import shutil
import textwrap
from pathlib import Path
from typing import Any

import click

from graticule.cli.arguments import (
    find_tasks,
    given,
    json_flag,
    own_pins,
    panels_option,
    pins_option,
    print_json,
    seed_option,
    zooms_option,
)
from graticule.instance.request import LAYOUTS, LOOKS

_COLORS = {"pass": "green", "fail": "red", "unproved": "yellow"}
_INDENT = 23


@click.command()
@click.argument("names", metavar="[TASK]...", nargs=-1)
@click.option(
    "-n",
    "--count",
    type=int,
    default=36,
    show_default=True,
    help="Instances to paint; the statistics use 15 and 100 times as many.",
)
@seed_option
@click.option("--level", type=int, help="Audit one level.  [default: each in turn]")
@click.option("--look", type=click.Choice(LOOKS), default=LOOKS[0], show_default=True)
@click.option("--layout", type=click.Choice(LAYOUTS), default=LAYOUTS[0], show_default=True)
@pins_option
@zooms_option
@panels_option
@click.option("--max-pixels", type=int, help="With --zooms, the budget under which they must do.")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="audit_failures",
    show_default=True,
    help="Where pictures of failures go.",
)
@json_flag
def audit(
    names: tuple[str, ...], params: dict[str, str], output: Path, as_json: bool, **options: Any
) -> int:
    """Check that each task can be answered from its picture and from nothing else.

    A TASK may also be a Python file that defines tasks. Exits with 1 if any check fails.
    """
    from graticule import auditing
    from graticule.authoring import registry

    tasks, reports = find_tasks(names), {}
    for task, pins in zip(tasks, own_pins(tasks, params), strict=True):
        click.echo(f"Auditing {task.id} …", err=True)
        results = auditing.audit(task, params=pins, **given(options)).results
        reports[task.id] = rows = [result.as_json() for result in results]
        for row, result in zip(rows, results, strict=True):
            if result.scene:
                name = f"{task.id}-{result.check.lower().replace(' ', '-')}-{row['seed']}"
                row["picture"] = str(_saved(result.scene.png(), output, name))
            if result.request:
                row["command"] = result.request.command(registry.name_of(task), "figure.png")
        if not as_json:
            click.echo("\n".join([click.style(task.id, bold=True), *map(_line, rows)]))
    failed = sum(row["status"] == "fail" for rows in reports.values() for row in rows)
    unproved = [name for name in reports if any(r["status"] == "unproved" for r in reports[name])]
    if as_json:
        print_json({"passed": not failed, "unproved": unproved, "tasks": reports})
    else:
        lacking = f" Unproved, for lack of a reread: {', '.join(unproved)}." if unproved else ""
        click.echo(f"Checks failed: {failed}.{lacking}")
    return 1 if failed else 0


def _saved(picture: bytes, folder: Path, name: str) -> Path:
    """Under a name that holds nothing else, so that an earlier run's pictures are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    file, copy = folder / f"{name}.png", 1
    while file.exists() and file.read_bytes() != picture:
        file = folder / f"{name}-{(copy := copy + 1)}.png"
    file.write_bytes(picture)
    return file


def _line(row: dict[str, Any]) -> str:
    width = max(40, shutil.get_terminal_size((120, 24)).columns - _INDENT)
    lines = textwrap.wrap(row["detail"], width)
    if "picture" in row:
        lines += [row["picture"], row["command"]]
    status = click.style(f"{row['status']:<8}", fg=_COLORS.get(row["status"]))
    return f"  {row['check']:<12}{status} " + ("\n" + " " * _INDENT).join(lines)
