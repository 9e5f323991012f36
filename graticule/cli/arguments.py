"""Arguments that several commands share."""

import json
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click

from graticule.request import FRAMES, LOOKS, MODES

if TYPE_CHECKING:
    from tqdm import tqdm

    from tasks.core import Task

F = TypeVar("F", bound=Callable[..., Any])

json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
seed_option = click.option("--seed", type=int, default=0, show_default=True)


def _cores(context: click.Context, option: click.Parameter, jobs: int | None) -> int:
    from graticule import workers

    return jobs or workers.cores()


jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    callback=_cores,
    help="Processes to use.  [default: all cores]",
)


def progress_bar(total: int, unit: str) -> "tqdm[NoReturn]":
    from tqdm import tqdm

    # The delay keeps the bar away from a refusal's message; in a log it reports now and then.
    pace = 0.1 if sys.stderr.isatty() else 10
    return tqdm(total=total, unit=unit, delay=pace, mininterval=pace)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def _pins(context: click.Context, option: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    pins: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise click.BadParameter(f"write KEY=VALUE, not {pair!r}")
        if pins.setdefault(key, value) != value:
            raise click.BadParameter(f"{key} is given as both {pins[key]} and {value}")
    return pins


pins_option = click.option(
    "--set",
    "params",
    metavar="KEY=VALUE",
    multiple=True,
    callback=_pins,
    help="Pin a parameter; `list` names them.",
)


def request_options(command: F) -> F:
    """The options that are fields of a request, under the fields' names."""
    options = (
        click.option(
            "--level", type=int, help="The difficulty, from 1 to 5; `list` describes them."
        ),
        pins_option,
        click.option("--scale", type=float, default=1.0, help="Multiply the picture's size."),
        click.option("--allow-illegible", is_flag=True, help="Accept a scale too small to read."),
        click.option("--look", type=click.Choice(LOOKS), default=LOOKS[0], show_default=True),
        click.option("--strength", type=float, default=1.0, help="Of the look, from 0 to 1.5."),
        click.option("--backgrounds", metavar="DIR", help="Your pictures, for the photo look."),
        click.option(
            "--mode",
            type=click.Choice(MODES),
            default=MODES[0],
            show_default=True,
            help="What the prompt asks for.",
        ),
        click.option(
            "--frame",
            type=click.Choice(FRAMES),
            default=FRAMES[0],
            show_default=True,
            help="The coordinates that the prompt asks for.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def find_tasks(names: Sequence[str]) -> "list[Task]":
    """The tasks that ids, parts of ids, globs or Python files name; with no names, every task."""
    from tasks import registry

    return list(
        {task.id: task for name in names or "*" for task in registry.matching(name)}.values()
    )


def own_pins(tasks: "Sequence[Task]", pins: dict[str, str]) -> list[dict[str, Any]]:
    """For each task, the pins that it has. A pin that none has is an error."""
    from tasks.core.params import read_params

    read_params(dict.fromkeys(pins), {name: p for task in tasks for name, p in task.params.items()})
    return [read_params({k: v for k, v in pins.items() if k in t.params}, t.params) for t in tasks]
