"""The items of a run: a dataset, a photo set, a benchmark, or tasks drawn as they are needed."""

import io
import os
import re
from collections.abc import Callable, Container, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import PIL.Image

from graticule.benchmarks.questions import Layout
from graticule.benchmarks.rows import SUFFIXES
from graticule.data import layout
from graticule.data.loading import Example, is_benchmark, load
from graticule.data.store import opened
from graticule.evaluation.conventions import reworded
from graticule.evaluation.folder import HEADER
from graticule.instance import workers
from graticule.instance.request import CONVENTIONS, FORMAT_VERSION, digest

if TYPE_CHECKING:
    from graticule.data.dealing import Dealer
    from graticule.instance.item import Item

EVERY_SPLIT = "all"
_COUNT = 100  # problems drawn, unless told otherwise
_SIDE, _LEAST_SIDE = 1024, 200  # px; a preview's longest side
_FULL_SIDE_UP_TO = 600  # items; beyond, the page takes thumbnails that keep its size level
_WORTH_PROCESSES = 200  # items

Record = dict[str, Any]


class Pictured(NamedTuple):
    number: int
    record: Record
    picture: bytes  # as the model is sent it
    parts: tuple[bytes, ...] = ()  # where it is a sheet of several, those to send in its place


Maker = Callable[[], list[Pictured]]  # of an item, with any twins; any process can call it


class Prepared(NamedTuple):
    number: int
    record: Record
    pictures: tuple[bytes, ...]
    previews: list[bytes]  # WebP, for the report: a large one, then any thumbnail


@dataclass(frozen=True)
class Source:
    """`identity` changes with any item's picture, prompt or truth, not with where it is kept.

    `makers` gives what makes the items of some numbers, and perhaps their twins besides.
    """

    name: str
    count: int
    identity: str
    makers: Callable[[Container[int]], Iterator[Maker]]
    remarks: tuple[str, ...] = ()

    def prepared(self, numbers: set[int], jobs: int) -> Generator[Prepared, None, None]:
        side = max(_LEAST_SIDE, round(_SIDE * min(1, _FULL_SIDE_UP_TO / self.count) ** 0.5))
        prepare, makers = partial(_prepared, side), self.makers(numbers)
        few = jobs == 1 or len(numbers) < _WORTH_PROCESSES
        for group in map(prepare, makers) if few else workers.mapped(prepare, makers, jobs):
            yield from (item for item in group if item.number in numbers)


def source(items: Any, split: str | None, count: int | None, mixture: Mapping[str, Any]) -> Source:
    """`items` is a path, or tasks as `stream` takes them. `mixture` has their other keywords."""
    if count is not None and count < 1:
        raise ValueError(f"count must be 1 or more, not {count}")
    names = list(items) if isinstance(items, list | tuple) else [items] if items else []
    folders = [os.fspath(name) for name in names if _is_stored(name)]
    told = {field.name: mixture[field.name] for field in fields(Layout) if field.name in mixture}
    mixture = {name: value for name, value in mixture.items() if name not in told}
    if not folders and any(told.values()):
        raise ValueError(f"{next(filter(told.get, told))} is for a benchmark's file, not for tasks")
    if not folders:
        return _drawn(
            [os.fspath(n) if isinstance(n, Path) else n for n in names], split, count, mixture
        )
    if len(names) > 1:
        kind = "file" if Path(folders[0]).is_file() else "folder"
        raise ValueError(f"{folders[0]} is a {kind}; give one dataset or photo set, or only tasks")
    if fixed := [name for name in mixture if name not in CONVENTIONS]:
        flag = fixed[0].replace("params", "set").replace("_", "-")
        raise ValueError(f"--{flag} is for tasks, and the items of {folders[0]} are already made")
    stored = _stored(folders[0], split, count, told)
    return _reworded(stored, mixture) if mixture else stored


def _reworded(stored: Source, conventions: Mapping[str, Any]) -> Source:
    def asked(item: Pictured) -> Pictured:
        pictures = item.parts or (item.picture,)
        return item._replace(record=reworded(item.record, pictures, conventions))

    def makers(numbers: Container[int]) -> Iterator[Maker]:
        return (partial(list, [*map(asked, make())]) for make in stored.makers(numbers))

    return replace(stored, identity=digest(stored.identity, conventions), makers=makers)


def _is_stored(name: object) -> bool:
    if not isinstance(name, str | os.PathLike) or re.search(r"\.py\b", Path(name).name):
        return False
    if isinstance(name, os.PathLike) or re.search(r"[/\\]", name) or name.endswith(SUFFIXES):
        return True
    is_run = Path(name, HEADER).exists()  # which may be named for its task
    return Path(name).exists() and not is_run


def _stored(path: str, split: str | None, count: int | None, told: Mapping[str, Any]) -> Source:
    from graticule.photos.layout import data_folder

    name = Path(path.partition("?")[0]).resolve().name
    splits, remarks = [*(layout.own_manifest(opened(path)) or {}).get("splits", ())], []
    if split is None and len(splits) > 1:
        split = "test" if "test" in splits else "validation"
        remarks.append(f"Asking {split}, the held-out split of {name}; --split picks another")
    elif split is None and splits == ["train"]:
        remarks.append(f"{name} has no held-out split, so its train split is asked")
    split = None if split == EVERY_SPLIT else split
    published = list(load(path, split, **told)) if is_benchmark(path) else []
    if published and published[0].record["answer_gt"]["type"] == "hidden":
        remarks.append(f"The answers of {name} are hidden, so replies are kept but not scored")

    def examples() -> Iterator[Example]:
        problems: set[str] = set()
        for example in published or load(path, split, **told):
            problems.add(example.record["group_id"])
            if count and len(problems) > count:
                return
            yield example

    def makers(numbers: Container[int]) -> Iterator[Maker]:
        for number, example in enumerate(examples() if numbers else ()):
            if number in numbers:
                record = example.record | {"split": example.split}
                parts = tuple(part.encoded() for part in example.parts)
                yield partial(list, [Pictured(number, record, example.encoded(), parts)])

    photos, marks = opened(data_folder(Path(path))), []
    for example in examples():
        record = example.record
        picture = record.get("image_sha256") or photos.measure(
            record["file_name"].replace("\\", "/")
        )
        asked = [
            record.get(name) for name in ("instance_id", "system_prompt", "prompt", "answer_gt")
        ]
        marks.append(digest(digest(asked), picture))
    title = f"{name} ({split})" if split else name
    if told.get("skip_bad_rows"):
        title += ", without any bad rows"
    return Source(title, len(marks), digest(marks), makers, tuple(remarks))


def _drawn(
    names: Sequence[Any], split: str | None, count: int | None, mixture: Mapping[str, Any]
) -> Source:
    from graticule.authoring import registry
    from graticule.data import checking
    from graticule.data import config as configs
    from graticule.data.dealing import Dealer, TooFewProblems

    flags = dict(mixture)
    keys = configs.with_flags(flags.pop("config", None), flags)
    if names:
        keys["tasks"] = list(map(_entry, names))
    elif "config" not in mixture:
        raise ValueError("name a dataset, a photo set or some tasks; '*' stands for every task")
    recipe, remarks = configs.recipe(keys), []
    try:
        checking.check(recipe, [split or "test"])
    except TooFewProblems:
        if split:
            raise
        checking.check(recipe, [split := "train"])
        remarks.append("There are too few distinct problems to hold some out, so train is asked")
    split = split or "test"
    dealer = Dealer(recipe, split, warn=True)
    count = count or (
        recipe.counts(keys["count"]).get(split, keys["count"]) if "count" in keys else _COUNT
    )
    starts = [0, *accumulate(recipe.rows(range(index, index + 1)) for index in range(count))]

    def makers(numbers: Container[int]) -> Iterator[Maker]:
        for index in range(count):
            if any(number in numbers for number in range(starts[index], starts[index + 1])):
                yield partial(_dealt, dealer, index, starts[index])

    mixed: dict[str, Any] = recipe.as_json() | {"splits": split}
    for entry in mixed["tasks"]:
        entry |= {"backgrounds": bool(entry["backgrounds"])}
    versions = {entry["task"]: registry.find(entry["task"]).version for entry in mixed["tasks"]}
    tasks = short_name(min(versions)) if len(versions) == 1 else f"{len(versions)} tasks"
    return Source(
        f"{tasks} ({split}), seed {recipe.seed}",
        starts[-1],
        digest(mixed, count, versions, FORMAT_VERSION),
        makers,
        (*remarks, *recipe.remarks()),
    )


def _dealt(dealer: "Dealer", index: int, first_number: int) -> list[Pictured]:
    def pictured(item: "Item") -> tuple[Record, bytes]:
        return item.record() | {"split": dealer.split}, item.scene.encoded(item.suffix)

    made = enumerate(dealer.deal(index, pictured), first_number)
    return [Pictured(number, record, picture) for number, (record, picture) in made]


def _entry(name: Any) -> Any:
    from graticule.authoring import registry
    from graticule.data.config import weighted_task

    if not isinstance(name, str):
        return name
    entry = weighted_task(name)
    try:
        registry.matching(task := entry["task"])
    except ValueError as error:
        if not str(error).startswith("unknown task"):
            raise
        raise ValueError(f"there is no folder {task!r}, and it is an {error}") from None
    return entry


def short_name(task: str) -> str:
    return ": ".join(task.split("__")[-2:]).replace("_", " ")


def _prepared(side: int, make: Maker) -> list[Prepared]:
    return [
        Prepared(number, record, parts or (picture,), _previews(picture, side))
        for number, record, picture, parts in make()
    ]


def _previews(picture: bytes, side: int) -> list[bytes]:
    previews = []
    with PIL.Image.open(io.BytesIO(picture), formats=("PNG", "JPEG")) as image:
        for longest in dict.fromkeys((_SIDE, side)):
            image.thumbnail((longest, longest))
            image.save(file := io.BytesIO(), "WEBP", quality=60, method=2)
            previews.append(file.getvalue())
    return previews
