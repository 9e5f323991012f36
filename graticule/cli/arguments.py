"""Arguments that several commands share."""

import json
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click

from graticule.instance.request import FRAMES, LAYOUTS, MODES, REPLY_FORMATS

if TYPE_CHECKING:
    from tqdm import tqdm

    from graticule.authoring import Task

F = TypeVar("F", bound=Callable[..., Any])

json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
seed_option = click.option("--seed", type=int, default=0, show_default=True)


strict_option = click.option(
    "--strict/--loose",
    default=None,
    help="An instrument is right within one division, or within 5% of its scale.  "
    "[default: strict, but loose for a photo set]",
)


def _cores(context: click.Context, option: click.Parameter, jobs: int | None) -> int:
    from graticule.instance import workers

    return jobs or workers.cores()


jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    callback=_cores,
    help="Processes to use.  [default: all cores]",
)


def progress_bar(total: int | None, unit: str) -> "tqdm[NoReturn]":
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


backgrounds_option = click.option(
    "--backgrounds", metavar="DIR", help="Your pictures, for the photo look."
)
zooms_option = click.option("--zooms", type=int, help="Offer so many calls of the zoom tool.")
panels_option = click.option(
    "--panels", type=int, help="With --zooms, put the figure among others: so many in all."
)


def _choices(context: click.Context, option: click.Parameter, texts: Sequence[str]) -> Any:
    """Values, from repeats or commas, each with an optional weight after "="."""
    pairs = [part.strip().partition("=") for text in texts for part in text.split(",")]
    return {value.strip(): weight or 1 for value, _, weight in pairs} or None


def weighted_option(*names: str, help: str) -> Callable[[F], F]:
    return click.option(*names, metavar="A[=WEIGHT],…", multiple=True, callback=_choices, help=help)


levels_option = weighted_option("--level", help="Levels, from 1; `list` describes them.")
looks_option = weighted_option("--look", help="Looks: clean, print, photo.")
disjoint_option = click.option(
    "--disjoint",
    type=click.Choice(["problems", "instances"]),
    help="What splits may not share.  [default: problems]",
)


task_file_option = click.option(
    "--task-file", multiple=True, help="A Python file that defines some of its tasks."
)


def load_task_files(files: Sequence[str]) -> None:
    from graticule.authoring import registry

    for file in files:
        registry.load_file(Path(file).resolve())


def presentation_options(command: F) -> F:
    """Options for fields of a request that leave its problem alone. None stands for the default."""
    options = (
        click.option("--scale", type=float, help="Multiply the picture's size."),
        click.option("--max-pixels", type=int, help="Draw it smaller where it would have more."),
        click.option("--multiple", type=int, help="Pad its sides to a multiple, such as 28 or 32."),
        click.option(
            "--layout",
            type=click.Choice(LAYOUTS),
            help="[default: auto, which is compact only where --max-pixels needs it]",
        ),
        click.option("--allow-illegible", is_flag=True, help="Keep pictures too small to read."),
        click.option("--strength", type=float, help="Of the look, from 0 to 1.5.  [default: 1]"),
        backgrounds_option,
        click.option("--mode", type=click.Choice(MODES), help="What the prompt asks for."),
        click.option("--frame", type=click.Choice(FRAMES), help="The coordinates it asks for."),
        click.option("--reply-format", type=click.Choice(REPLY_FORMATS), help="[default: json]"),
        click.option("--system-prompt", metavar="TEXT", help="Your own, or '' for none."),
        zooms_option,
        panels_option,
    )
    return _with_all(options, command)


def benchmark_options(command: F) -> F:
    """The keywords of `load` that say how to read someone else's benchmark."""
    options = (
        click.option("--images", metavar="DIR", help="A benchmark's pictures.  [default: by FILE]"),
        click.option(
            "--column",
            "columns",
            metavar="ROLE=NAME",
            multiple=True,
            callback=lambda context, option, pairs: _pins(context, option, pairs) or None,
            help="Its column for id, image, question, options, answer, hint, unit, precision, "
            "tolerance or category, where that is in doubt.",
        ),
        click.option(
            "--answer-is",
            type=click.Choice(["letter", "text", "index0", "index1", "any-of", "all-of"]),
            multiple=True,
            help="How its answers name options, or what a list of them means.",
        ),
        click.option("--answers", metavar="FILE", help="Its answers by id, if they are apart."),
        click.option("--skip-bad-rows", is_flag=True, help="List its bad rows, and go on."),
    )
    return _with_all(options, command)


def scoring_options(command: F) -> F:
    """The keywords of `score`."""
    share = click.FloatRange(0, 1)
    options = (
        strict_option,
        click.option("--annotation-weight", type=share, help="In the reward.  [default: 0.5]"),
        click.option("--format-weight", type=share, help="In the reward.  [default: 0]"),
        click.option(
            "--frame",
            type=click.Choice(FRAMES),
            help="The replies' coordinates, if not the prompts'.",
        ),
    )
    return _with_all(options, command)


def _with_all(options: Sequence[Callable[[F], F]], command: F) -> F:
    for option in reversed(options):
        command = option(command)
    return command


def stated(options: Mapping[str, Any]) -> dict[str, Any]:
    """Like `given`, for options of which false is a choice, as `--loose` is."""
    return {name: value for name, value in options.items() if value is not None}


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that the user gave."""
    return {
        name: value for name, value in options.items() if value is not None and value is not False
    }


class Failure(Exception):
    """One line for the user, and an exit status."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status

    @staticmethod
    def of(error: BaseException, advice: str = "") -> "Failure":
        if isinstance(error, KeyboardInterrupt | click.Abort):
            return Failure(f"interrupted{advice}", 130)
        if isinstance(error, BrokenExecutor):
            return Failure(f"a worker process died, perhaps for lack of memory{advice}", 1)
        if isinstance(error, OSError):
            where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
            return Failure(f"{where}{error.strerror or error}{advice}", 1 if advice else 2)
        return Failure(str(error), 2)


_FILTERS: "dict[str, Callable[[Task], Sequence[str]]]" = {
    "domain": lambda task: [task.domain],
    "skill": lambda task: task.families,
    "answer_type": lambda task: task.answer_types,
}


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for name, example in (("answer-type", "integer"), ("skill", "counting"), ("domain", "charts")):
        words = f"Only tasks with this, such as {example}. Repeat it to allow several."
        command = click.option(f"--{name}", multiple=True, help=words)(command)
    return command


def find_tasks(names: Sequence[str], **filters: Sequence[str]) -> "list[Task]":
    """The tasks that ids, parts of ids, globs or Python files name; with no names, every task."""
    from graticule.authoring import registry

    tasks = [*{task.id: task for name in names or "*" for task in registry.matching(name)}.values()]
    for name, values_of in _FILTERS.items():
        if wanted := filters.get(name):
            known = sorted({value for task in tasks for value in values_of(task)})
            for value in (value for value in wanted if value not in known):
                what = f"{name.replace('_', ' ')} {value!r}"
                raise ValueError(
                    f"none of these tasks has the {what}; they have {', '.join(known)}"
                )
            tasks = [task for task in tasks if set(wanted) & set(values_of(task))]
    return tasks


def own_pins(tasks: "Sequence[Task]", pins: dict[str, str]) -> list[dict[str, Any]]:
    """For each task, the pins that it has. A pin that none has is an error."""
    from graticule.authoring.params import read_params

    read_params(dict.fromkeys(pins), {name: p for task in tasks for name, p in task.params.items()})
    return [read_params({k: v for k, v in pins.items() if k in t.params}, t.params) for t in tasks]
