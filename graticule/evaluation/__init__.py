"""Asks a model about some items, and reports how it did."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from graticule.evaluation import running, sources
from graticule.evaluation.address import Address
from graticule.evaluation.endpoint import EndpointError, Settings
from graticule.evaluation.folder import Run
from graticule.evaluation.local import Ask
from graticule.evaluation.reporting import report
from graticule.files import Location

__all__ = ["EndpointError", "evaluate", "report"]


def evaluate(
    items: Any,
    *,
    model: str,
    output: Location,
    base_url: str | None = None,
    ask: Ask | None = None,
    api_key_env: str | None = None,
    temperature: float | None = None,
    max_tokens: int | None = None,
    blind: bool = False,
    blank: bool = False,
    extra_body: Mapping[str, Any] | None = None,
    samples: int = 1,
    concurrency: int = 8,
    timeout: float = 300,
    retries: int = 4,
    jobs: int = 1,
    split: str | None = None,
    count: int | None = None,
    against: Location | None = None,
    _watcher: running.Watcher | None = None,
    **mixture: Any,
) -> dict[str, Any]:
    """Start or resume a run in the folder `output`, write its report, and return the figures.

    `items` is the path of a dataset, a photo set or a benchmark, or tasks as `stream` takes them.
    Further keywords are `load`'s, or a mixture's keys. The rest are the options of
    `graticule eval`. `EndpointError` says why no request can succeed, such as a bad key.

    For a model in this process, give `ask` in place of `base_url`. It takes a list of up to
    `concurrency` conversations, as chat completions take them, and returns the text of each reply.
    """
    if ask and (base_url or temperature is not None or max_tokens or extra_body):
        raise ValueError("with ask, give no base_url, temperature, max_tokens or extra_body")
    if not (ask or base_url):
        raise ValueError("give the model's base_url, or a function to ask")
    address = ask or Address.of(base_url or "", api_key_env)
    settings = Settings(model, temperature, max_tokens, blind, dict(extra_body or {}), blank)
    pace = running.Pace(samples, concurrency, timeout, retries, jobs)
    if against is not None:
        Run.read(against)  # a mistake here should not wait until the run is over
    source = sources.source(items, split, count, mixture)
    try:
        running.run(source, address, settings, pace, Path(output), _watcher or running.Watcher())
    except EndpointError:
        with suppress(ValueError, OSError):
            if (run := Run.read(output)).replies or run.failures:
                report(output)
        raise
    return report(output, against=against)
