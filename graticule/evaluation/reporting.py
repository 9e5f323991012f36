"""Scores a run folder, and writes its report."""

import json
from pathlib import Path
from typing import Any

from graticule.data.store import Store
from graticule.evaluation import folder
from graticule.evaluation.marking import marked
from graticule.evaluation.page import page
from graticule.evaluation.pairing import partners
from graticule.evaluation.spreadsheet import spreadsheet
from graticule.evaluation.summary import comparison, summary
from graticule.files import Location
from graticule.files.writing import write_whole


def report(
    run: Location,
    *,
    against: Location | None = None,
    output: Location | None = None,
    **scoring: Any,
) -> dict[str, Any]:
    """Score a run's stored replies, write its report, and return the figures of report.json.

    It needs neither the model nor the dataset. `against` is another run to compare with, and
    `output` a folder for the report in place of the run's own. Further keywords go to `score`.
    """
    stored, paired = folder.Run.read(run), {}
    items = marked(stored, scoring)
    figures = summary(stored, items, scoring)
    if against is not None:
        other = folder.Run.read(against)
        if not (paired := partners(items, marked(other, scoring))):
            raise ValueError(
                f"{run} and {against} have replies to no item in common; "
                "a comparison needs the same dataset, or the same tasks and arguments"
            )
        figures["comparison"] = comparison(items, other, paired)
    target = Path(output or run)
    _check_free(target, Path(run))
    write_whole(target / folder.SUMMARY, json.dumps(figures, indent=2).encode() + b"\n")
    write_whole(target / folder.TABLE, spreadsheet(items))
    write_whole(
        target / folder.PAGE, page(stored, items, figures, paired, at_home=target.samefile(run))
    )
    return figures


def _check_free(target: Path, run: Path) -> None:
    """A report replaces an earlier one, and no other file of the same name."""
    names = (folder.SUMMARY, folder.TABLE, folder.PAGE)
    taken = [target / name for name in names if (target / name).exists()]
    if taken and not target.samefile(run):
        earlier = Store(str(target)).json(folder.SUMMARY)
        if not (isinstance(earlier, dict) and earlier.keys() >= {"run", "outcomes", "overall"}):
            raise ValueError(f"{taken[0]} is not part of a report; give another folder")
