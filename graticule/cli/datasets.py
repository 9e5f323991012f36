"""The commands that build and check datasets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from typing import Any

import click

from graticule.cli.arguments import (
    Failure,
    backgrounds_option,
    disjoint_option,
    given,
    jobs_option,
    json_flag,
    levels_option,
    load_task_files,
    looks_option,
    pins_option,
    presentation_options,
    print_json,
    progress_bar,
    task_file_option,
    weighted_option,
)

_SHOWN_FAULTS = 50


@click.command()
@click.argument("names", metavar="[TASK[=WEIGHT]]...", nargs=-1)
@click.option("-n", "--count", type=click.IntRange(min=1), help="The total.  [default: 100]")
@click.option("--seed", type=int, help="[default: 0]")
@click.option("-o", "--output", required=True, help="A new folder, or a URI such as s3://….")
@click.option("--format", type=click.Choice(["folder", "parquet"]), help="[default: folder]")
@click.option(
    "--config",
    type=click.Path(dir_okay=False),
    help="A TOML file; flags override its top-level keys.",
)
@levels_option
@looks_option
@weighted_option(
    "--grounding", help="In place of the tasks' questions: point, box, describe; or none."
)
@pins_option
@presentation_options
@weighted_option("--splits", "--split", help="Such as train=8,validation=1,test=1.")
@disjoint_option
@weighted_option("--hold-out", help="Keep some designs, fonts or both out of the training split.")
@click.option("--twins", is_flag=True, help="Follow each problem with its twins.")
@click.option("--shard-size", type=click.IntRange(min=1), help="Problems in a unit of work.")
@click.option("--engine", type=click.Choice(["local", "ray"]), default="local", show_default=True)
@click.option("-j", "--jobs", type=click.IntRange(min=1), help="Processes.  [default: all cores]")
@click.option("--overwrite", is_flag=True, help="Replace a dataset that Graticule wrote there.")
@json_flag
def generate(
    names: tuple[str, ...],
    output: str,
    config: str | None,
    params: dict[str, str],
    engine: str,
    jobs: int | None,
    overwrite: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Write a dataset. If it is interrupted, the same command resumes it.

    A pinned parameter applies to each task that has it, and may list values with commas.
    """
    from graticule.data import building, replacing, store
    from graticule.data import config as configs
    from graticule.instance import workers

    workers.collect_rarely()  # with one job, this process is the worker
    pins = {name: values.split(",") for name, values in params.items()}
    keys = configs.with_flags(config, given(flags) | {"params": pins})
    keys["hold_out"] = list(flags["hold_out"] or ()) or keys.get("hold_out", [])
    if names:
        keys["tasks"] = [*map(configs.weighted_task, names)]
    sizes = {key: keys[key] for key in ("count", "format", "shard_size") if key in keys}
    plan, target = building.Plan(configs.recipe(keys), **sizes), store.opened(output)
    for remark in plan.recipe.remarks():
        click.echo(remark, err=True)
    total = plan.manifest["count"]
    try:
        with progress_bar(total, "image") as bar:
            options: dict[str, Any] = {"engine": engine, "jobs": jobs, "overwrite": overwrite}
            built = building.build(plan, target, progress=bar.update, **options)
    except (KeyboardInterrupt, BrokenExecutor, OSError) as error:
        if not target.kind(".partial/plan.json"):
            raise
        raise Failure.of(error, "; run the same command again to resume") from None
    if not built.written:
        _require_whole(target)
    if built.kept:
        click.echo(replacing.kept_note(target, built.kept), err=True)
    if replaced := built.manifest.get("replaced", []):
        click.echo("\n".join(_replacement_lines(replaced)), err=True)
    sheet = target.shown("contact_sheet.png")
    if as_json:
        print_json(
            {
                "folder": output,
                "count": total,
                "splits": plan.manifest["splits"],
                "contact_sheet": sheet,
                "replaced": replaced,
            }
        )
    elif built.written:
        click.echo(f"Wrote {total:,} problems to {output}. Look at {sheet}.")
    else:
        click.echo(f"{output} already holds these {total:,} problems.")


def _replacement_lines(replaced: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """Under each reason, a line for each task with its counts by level."""
    counts: dict[str, dict[str, Counter[Any]]] = defaultdict(lambda: defaultdict(Counter))
    for entry in replaced:
        counts[entry["reason"]][entry["task"]][entry["level"]] += entry["count"]
    for reason, tasks in counts.items():
        yield f"Replaced {sum(levels.total() for levels in tasks.values()):,}, {reason}:"
        for task, levels in sorted(tasks.items()):
            parts = (
                f"{count:,} at level {level}" if level else f"{count:,}"
                for level, count in sorted(levels.items(), key=lambda pair: pair[0] or 0)
            )
            yield f"  {task}: {', '.join(parts)}"


def _require_whole(target: Any) -> None:
    from graticule.data.verifying import faults

    if fault := next(faults(target), None):
        raise Failure(f"{target} holds this dataset, but {fault}; --overwrite builds it again", 1)


@click.command()
@click.argument("dataset")
@click.option("--replay", is_flag=True, help="Also make every instance again, and compare.")
@task_file_option
@backgrounds_option
@jobs_option
@json_flag
def verify(
    dataset: str, replay: bool, task_file: tuple[str, ...], as_json: bool, **options: Any
) -> int:
    """Check a dataset's hashes, schema and counts. Exits with 1 if anything is damaged."""
    from graticule.data import layout, store, verifying

    source = store.opened(dataset)
    manifest = layout.own_manifest(source) or {}
    total = manifest.get("count", 0)
    with progress_bar(total, "image") as bar:
        faults = [*verifying.faults(source, bar.update)]
    outdated: list[str] = []
    if replay and not faults:
        load_task_files(task_file)
        outdated = verifying.outdated(manifest)
        if other := verifying.other_versions(manifest):
            note = f"It was made with another {', '.join(other)}, so pictures need only look alike."
            click.echo(note, err=True)
        with progress_bar(total, "image") as bar:
            faults += verifying.replay_faults(source, progress=bar.update, **options)
    if as_json:
        print_json({"passed": not faults, "count": total, "faults": faults, "outdated": outdated})
    elif faults:
        click.echo("\n".join(faults[:_SHOWN_FAULTS]))
        if len(faults) > _SHOWN_FAULTS:
            click.echo(f"… and {len(faults) - _SHOWN_FAULTS:,} more")
    else:
        again = ", each made again" if replay else ""
        if outdated:
            again += f" unless its task has had a new version since: {', '.join(outdated)}"
        click.echo(f"{dataset} is whole: {total:,} problems{again}.")
    return 1 if faults else 0
