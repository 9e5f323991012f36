"""The commands that evaluate a model, and report on a run."""

import json
import sys
from collections.abc import Mapping
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from graticule.cli.arguments import (
    Failure,
    benchmark_options,
    disjoint_option,
    given,
    jobs_option,
    json_flag,
    levels_option,
    looks_option,
    pins_option,
    presentation_options,
    print_json,
    progress_bar,
    scoring_options,
    stated,
)

_FOLDER, _COUNT = click.Path(path_type=Path), click.IntRange(min=1)
_against = click.option(
    "--against", type=_FOLDER, metavar="RUN", help="Compare with this run, on the items of both."
)


def _object(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    try:
        if text is None or isinstance(value := json.loads(text), dict):
            return text and value
    except ValueError:
        pass
    raise click.BadParameter("write a JSON object, such as '{\"top_p\": 0.9}'")


@click.command("eval")
@click.argument("items", metavar="DIR | FILE | TASK[=WEIGHT]...", nargs=-1)
@click.option("--model", required=True, help="Its name at the endpoint.")
@click.option("--base-url", required=True, metavar="URL", help="Such as http://localhost:8000/v1.")
@click.option(
    "-o", "--output", type=_FOLDER, metavar="RUN", required=True, help="The run's folder."
)
@click.option(
    "--api-key-env", metavar="NAME", help="The variable with the key.  [default: OPENAI_API_KEY]"
)
@click.option("--temperature", type=click.FloatRange(min=0), help="[default: the server's]")
@click.option("--max-tokens", type=_COUNT, help="Of a reply.  [default: the server's]")
@click.option(
    "--extra-body", metavar="JSON", callback=_object, help="More fields for each request."
)
@click.option("--blind", is_flag=True, help="Send no pictures, for a baseline.")
@click.option(
    "--blank", is_flag=True, help="Send a white picture of each one's size, as a control."
)
@click.option("--samples", type=_COUNT, default=1, show_default=True, help="Replies to an item.")
@click.option("--concurrency", type=_COUNT, default=8, show_default=True, help="Requests at once.")
@click.option("--timeout", type=float, default=300, show_default=True, help="Seconds for one try.")
@click.option("--retries", type=click.IntRange(min=0), default=4, show_default=True)
@click.option(
    "-n", "--count", type=_COUNT, help="Problems.  [default: all of DIR, or 100 of tasks]"
)
@click.option("--split", help="A split, or all of DIR.  [default: test, or else validation]")
@click.option(
    "--seed", type=int, help="For tasks, as are the options down to --twins.  [default: 0]"
)
@click.option("--config", type=click.Path(dir_okay=False), help="A mixture's TOML file.")
@levels_option
@looks_option
@pins_option
@presentation_options
@disjoint_option
@click.option("--twins", is_flag=True, help="Follow each problem with its twins.")
@benchmark_options
@_against
@jobs_option
@json_flag
def evaluate(items: tuple[str, ...], params: dict[str, str], as_json: bool, **options: Any) -> int:
    """Ask a model at an OpenAI-compatible endpoint about a dataset, photos, a benchmark or tasks.

    The same command resumes a run, and asks nothing twice. It exits with 1 if a request failed.
    """
    from tqdm import tqdm

    from graticule import evaluation
    from graticule.evaluation.running import Watcher

    class Bar(Watcher):
        def remark(self, text: str) -> None:
            tqdm.write(text, sys.stderr)

        def began(self, requests: int) -> None:
            self.bar = stack.enter_context(progress_bar(requests, "reply"))

        def advanced(self, failed: int) -> None:
            self.bar.set_postfix_str(f"{failed:,} failed" if failed else "", refresh=False)
            self.bar.update()

        def ended(self) -> None:
            stack.close()

    options["params"] = {name: value.split(",") for name, value in params.items()} or None
    output, watcher = options["output"], Bar()
    try:
        with ExitStack() as stack:
            summary = evaluation.evaluate(items, _watcher=watcher, **given(options))
    except (KeyboardInterrupt, BrokenExecutor, OSError) as error:
        if not hasattr(watcher, "bar"):
            raise
        raise Failure.of(error, "; run the same command again to resume") from None
    except evaluation.EndpointError as error:
        raise Failure(str(error), 2 if error.misconfigured else 1) from None
    _show(summary, output, as_json)
    return 1 if summary["outcomes"]["failed"] else 0


@click.command()
@click.argument("run", type=_FOLDER)
@_against
@click.option("-o", "--output", type=_FOLDER, help="A folder for the report.  [default: RUN]")
@scoring_options
@json_flag
def report(run: Path, as_json: bool, **options: Any) -> None:
    """Score a run of `eval` again, or compare two. It needs neither the model nor the dataset."""
    from graticule import evaluation

    _show(evaluation.report(run, **stated(options)), options["output"] or run, as_json)


def _show(summary: Mapping[str, Any], folder: Path, as_json: bool) -> None:
    from graticule.evaluation import terminal
    from graticule.evaluation.folder import PAGE

    if as_json:
        print_json(summary)
    else:
        click.echo(f"{terminal.text(summary)}\n\nLook at {folder / PAGE}.")
