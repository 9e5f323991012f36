"""The examples that a framework serves: those that `graticule eval` asks for the same settings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graticule.files import Location
from graticule.grading import score
from graticule.instance.request import CONVENTIONS, MODES
from graticule.instance.zoom_tool import data_url
from graticule.photos.layout import TASK as INSTRUMENT_TASK

if TYPE_CHECKING:
    from graticule.evaluation.sources import Source


@dataclass(frozen=True)
class Selection:
    """Iterating gives each record and its picture as a data URL, made only when it is reached."""

    source: "Source"
    description: str

    def __iter__(self) -> Iterator[tuple[dict[str, Any], str]]:
        for make in self.source.makers(range(self.source.count)):
            for _, record, picture, _ in make():
                yield record, data_url(picture)


def select(
    *,
    dataset: Location | None = None,
    split: str | None = None,
    count: int | None = None,
    **mixture: Any,
) -> Selection:
    """A dataset, a photo set, or a mixture by its file's keys. None stands for a default."""
    from graticule.evaluation.sources import source

    if count is not None and (type(count) is not int or count < 1):
        raise ValueError(f"count must be a whole number above 0, not {count!r}")
    given = {key: value for key, value in mixture.items() if value is not None}
    if dataset is None:
        items = given.pop("tasks", None if "config" in given else "*")
    elif fixed := [name for name in given if name not in CONVENTIONS]:
        raise ValueError(f"{', '.join(fixed)} cannot apply to {dataset}, whose pictures are fixed")
    else:
        # As a path, a missing folder's name cannot be taken for a task's.
        items = dataset if "://" in str(dataset) else Path(str(dataset))
    found = source(items, split, count, given)
    amount = "1 problem" if found.count == 1 else f"{found.count:,} problems"
    return Selection(found, "; ".join([f"{amount} of {found.name}", *found.remarks]))


def instruments(
    *, photos: Location | None = None, instrument_type: Any = None, **options: Any
) -> Selection:
    """A photo set, or without one generated instruments in the photo look."""
    if photos is not None:
        return select(dataset=photos, instrument_type=instrument_type, **options)
    if instrument_type is not None:
        options["params"] = {**options.get("params", {}), "instrument_type": instrument_type}
    look = options["look"] = options.get("look") or "photo"
    made = select(tasks=INSTRUMENT_TASK, **options)
    looks = look if isinstance(look, str) else " or ".join(look)
    return replace(
        made,
        description=f"generated instruments in the {looks} look ({made.source.count:,} of them). "
        "No photo set was given, so none is a real photograph",
    )


def applicable(scores: Mapping[str, float], record: Mapping[str, Any]) -> dict[str, float]:
    """Without the 0 for an annotation that was never asked for, which would dilute a mean."""
    asked = record.get("prompt_mode") == MODES[1]
    return {name: value for name, value in scores.items() if asked or name != "annotation"}


def score_names(record: Mapping[str, Any], rubric: Mapping[str, Any]) -> list[str]:
    """The scores that apply. It raises, before any model is asked, if the rubric cannot be used."""
    try:
        return list(applicable(score("", record, **rubric), record))
    except ValueError as error:
        raise ValueError(f"{record['instance_id']} cannot be scored: {error}") from None
