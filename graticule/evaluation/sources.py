"""The items of a run: a dataset, a photo set, or tasks that are drawn as they are needed."""

import hashlib
import io
import os
import re
from collections.abc import Callable, Container, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import PIL.Image

from graticule import workers
from graticule.data.store import opened
from graticule.evaluation.folder import HEADER
from graticule.loading import Example, load
from graticule.request import SPLITS, Request, digest

_COUNT = 100  # problems drawn, unless told otherwise
_SIDE, _LEAST_SIDE = 1024, 200  # px; a preview's longest side
_FULL_SIDE_UP_TO = 600  # items; beyond, the page takes thumbnails that keep its size level
_WORTH_PROCESSES = 200  # items

Record = dict[str, Any]
_Input = tuple[int, Request | tuple[Record, bytes]]


class Prepared(NamedTuple):
    number: int
    record: Record
    picture: bytes  # as the model is sent it
    previews: list[bytes]  # WebP, for the report: a large one, then any thumbnail


@dataclass(frozen=True)
class Source:
    """`identity` changes with any item's picture, prompt or truth, not with where it is kept."""

    name: str
    count: int
    identity: str
    inputs: Callable[[Container[int]], Iterator[_Input]]
    remarks: tuple[str, ...] = ()

    def prepared(self, numbers: set[int], jobs: int) -> Generator[Prepared, None, None]:
        side = max(_LEAST_SIDE, round(_SIDE * min(1, _FULL_SIDE_UP_TO / self.count) ** 0.5))
        prepare, inputs = partial(_prepared, side), self.inputs(numbers)
        few = jobs == 1 or len(numbers) < _WORTH_PROCESSES
        yield from map(prepare, inputs) if few else workers.mapped(prepare, inputs, jobs)


def source(items: Any, split: str | None, count: int | None, mixture: Mapping[str, Any]) -> Source:
    """`items` is a folder, or tasks as `stream` takes them. `mixture` has their other keys."""
    if count is not None and count < 1:
        raise ValueError(f"count must be 1 or more, not {count}")
    names = list(items) if isinstance(items, list | tuple) else [items] if items else []
    folders = [os.fspath(name) for name in names if _is_stored(name)]
    if not folders:
        return _drawn(
            [os.fspath(n) if isinstance(n, Path) else n for n in names], split, count, mixture
        )
    if len(names) > 1:
        raise ValueError(f"{folders[0]} is a folder; give one dataset or photo set, or only tasks")
    if mixture:
        flag = next(iter(mixture)).replace("params", "set").replace("_", "-")
        raise ValueError(f"--{flag} is for tasks, and the items of {folders[0]} are already made")
    return _stored(folders[0], split, count)


def _is_stored(name: object) -> bool:
    if not isinstance(name, str | os.PathLike) or re.search(r"\.py\b", Path(name).name):
        return False
    if isinstance(name, os.PathLike) or re.search(r"[/\\]", name):
        return True
    return (
        Path(name).exists() and not Path(name, HEADER).exists()
    )  # a run may be named for its task


def _stored(path: str, split: str | None, count: int | None) -> Source:
    from graticule.photos.layout import data_folder

    def examples() -> Iterator[Example]:
        problems: set[str] = set()
        for example in load(path, split):
            problems.add(example.record["group_id"])
            if count and len(problems) > count:
                return
            yield example

    def inputs(numbers: Container[int]) -> Iterator[_Input]:
        for number, example in enumerate(examples() if numbers else ()):
            if number in numbers:
                record, picture = example.record, example.encoded()
                if record.get("image_sha256") not in (None, hashlib.sha256(picture).hexdigest()):
                    raise ValueError(f"{record['file_name']} is damaged; run `graticule verify`")
                yield number, (record | {"split": example.split}, picture)

    photos, marks, splits = opened(data_folder(Path(path))), [], dict[str, None]()
    for example in examples():
        record, splits[example.split] = example.record, None
        picture = record.get("image_sha256") or photos.measure(
            record["file_name"].replace("\\", "/")
        )
        marks.append(digest(fingerprint(record), picture))
    name = Path(path.partition("?")[0]).resolve().name
    remark = f"{name} has the splits {', '.join(splits)}, and all are asked; --split picks one"
    remarks = (remark,) * (len(splits) > 1)
    return Source(
        f"{name} ({split})" if split else name, len(marks), digest(marks), inputs, remarks
    )


def fingerprint(record: Mapping[str, Any]) -> str:
    """Tells apart items that have the same id, as photos of two sets can."""
    return digest([record.get(k) for k in ("instance_id", "system_prompt", "prompt", "answer_gt")])


def _drawn(
    names: Sequence[Any], split: str | None, count: int | None, mixture: Mapping[str, Any]
) -> Source:
    from graticule import shadowing

    shadowing.check()
    from graticule.data import config as configs
    from tasks import registry

    flags = dict(mixture)
    keys = configs.read_config(flags.pop("config")) if "config" in flags else {}
    keys |= flags | {"params": keys.get("params", {}) | flags.get("params", {})}
    if names:
        keys["tasks"] = list(map(_entry, names))
    elif "config" not in mixture:
        raise ValueError("name a dataset, a photo set or some tasks; '*' stands for every task")
    recipe, split = configs.recipe(keys), split or "test"
    known = SPLITS if recipe.disjoint == "instances" else tuple(dict(recipe.shares))
    if split not in known:
        raise ValueError(f"split must be one of {', '.join(known)}, not {split!r}")
    count = count or (
        recipe.counts(keys["count"]).get(split, keys["count"]) if "count" in keys else _COUNT
    )
    requests = [request for i in range(count) for request in recipe.requests(split, i)]
    versions = {request.task: registry.find(request.task).version for request in requests}
    marks = [digest(r.as_json() | {"backgrounds": bool(r.backgrounds)}) for r in requests]
    tasks = short_name(requests[0].task) if len(versions) == 1 else f"{len(versions)} tasks"
    return Source(
        f"{tasks}, seed {recipe.seed}",
        len(requests),
        digest(marks, versions),
        lambda numbers: (each for each in enumerate(requests) if each[0] in numbers),
        tuple(recipe.remarks({split: count})),
    )


def _entry(name: Any) -> Any:
    from tasks import registry

    if not isinstance(name, str):
        return name
    task, _, weight = name.partition("=")
    try:
        registry.matching(task)
    except ValueError as error:
        if not str(error).startswith("unknown task"):
            raise
        raise ValueError(f"there is no folder {task!r}, and it is an {error}") from None
    return {"task": task} | ({"weight": weight} if weight else {})


def short_name(task: str) -> str:
    return ": ".join(task.split("__")[-2:]).replace("_", " ")


def _prepared(side: int, given: _Input) -> Prepared:
    number, what = given
    if isinstance(what, Request):
        from graticule.item import Item

        item = Item(what)
        record, picture = item.record(), item.scene.encoded(item.suffix)
    else:
        record, picture = what
    with PIL.Image.open(io.BytesIO(picture), formats=("PNG", "JPEG")) as image:
        previews = []
        for longest in dict.fromkeys((_SIDE, side)):
            image.thumbnail((longest, longest))
            image.save(file := io.BytesIO(), "WEBP", quality=60, method=2)
            previews.append(file.getvalue())
    return Prepared(number, record, picture, previews)
