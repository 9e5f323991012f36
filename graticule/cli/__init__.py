"""The command line. Commands import what they need when they run, so `--help` stays quick."""

import sys
from concurrent.futures import BrokenExecutor
from typing import NoReturn

import click

from graticule.cli import (
    auditing,
    datasets,
    drawing,
    evaluating,
    exporting,
    gallery,
    photos,
    runs,
    scoring,
)
from graticule.cli.arguments import Failure


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="graticule")
def cli() -> None:
    """Generate visual-reasoning problems, and grade the replies."""


for _command in (
    drawing.list_tasks,
    drawing.render,
    datasets.generate,
    datasets.verify,
    exporting.export,
    gallery.gallery,
    auditing.audit,
    scoring.score,
    evaluating.evaluate,
    evaluating.report,
    runs.compare,
    runs.weak_spots,
    photos.photos,
):
    cli.add_command(_command)


def main() -> None:
    """Exit 0 on success, 1 when a check or a worker fails, and 2 on bad input."""
    try:
        sys.exit(cli(prog_name="graticule", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        _fail(error.format_message(), 2)
    except MemoryError:
        _fail("out of memory; try a smaller --scale", 1)
    except Failure as failure:
        _fail(str(failure), failure.status)
    except (click.Abort, BrokenExecutor, OSError, ValueError, ImportError) as error:
        _fail(str(known := Failure.of(error)), known.status)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"graticule: {message}", err=True)
    sys.exit(status)
