"""The unit of work: some consecutive instances of one split, which any process can write."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from graticule.data import parquet
from graticule.data.layout import COLUMNS, JSON_COLUMNS, WORK, as_text, picture_of, rows
from graticule.data.recipe import Recipe
from graticule.data.store import Store
from graticule.item import IllegibleError, Item
from graticule.request import Request

STAGE = f"{WORK}/new"  # laid out as the finished dataset will be


@dataclass(frozen=True)
class Shard:
    recipe: Recipe
    format: str
    split: str
    indices: range
    number: int
    count: int  # of the split's shards

    @property
    def name(self) -> str:
        return f"{self.split}-{self.number:05d}-of-{self.count:05d}"

    @property
    def rows_file(self) -> str:
        if self.format == "parquet":
            return f"{STAGE}/data/{self.name}.parquet"
        return f"{WORK}/rows/{self.name}.jsonl"

    @property
    def traces_file(self) -> str:
        return f"{STAGE}/traces/{self.name}.jsonl"

    def requests(self) -> Iterator[tuple[str, Request]]:
        """Each image's request, after its file's stem."""
        for index in self.indices:
            for request in self.recipe.requests(self.split, index):
                yield "-".join(filter(None, (f"{index:06d}", request.twin))), request


def write_shard(store: Store, shard: Shard) -> dict[str, Any]:
    """Write a shard unless it is there and whole, and give its files' sizes and hashes.

    Its receipt is written last, so whatever a crash leaves is written again.
    """
    receipt, names = f"{WORK}/done/{shard.name}.json", (shard.rows_file, shard.traces_file)
    files: dict[str, Any] = store.json(receipt)
    if files and files == {name: store.measure(name) for name in names} and _pictured(store, shard):
        return files
    with store.writing(shard.rows_file) as file, store.writing(shard.traces_file) as traces:
        made = _made(shard, traces)
        if shard.format == "parquet":
            columns = {"image": "image", **COLUMNS}
            parquet.write(
                file, columns, ({"image": {"bytes": d, "path": n}, **r} for n, d, r in made)
            )
        else:
            for name, data, row in made:
                store.write(f"{STAGE}/{shard.split}/{name}", data)
                file.write(as_text({"file_name": name, **row}).encode() + b"\n")
    files = {name: store.measure(name) for name in names}
    store.write(receipt, as_text(files).encode())
    return files


def _pictured(store: Store, shard: Shard) -> bool:
    """Whether the images beside a shard's rows are whole, which a power cut may undo."""
    try:
        return shard.format == "parquet" or all(
            hashlib.sha256(picture_of(store, f"{STAGE}/{shard.split}", row)).hexdigest()
            == row["image_sha256"]
            for row in rows(store, shard.rows_file)
        )
    except FileNotFoundError:
        return False


def _made(shard: Shard, traces: IO[bytes]) -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    for stem, request in shard.requests():
        try:
            item = Item(request)
        except IllegibleError as error:
            raise ValueError(f"{shard.split} {stem}, of {request.task}: {error}") from None
        traces.write(as_text(item.trace()).encode() + b"\n")
        data = item.scene.encoded(item.suffix)
        yield stem + item.suffix, data, stored_row(item, data)


def stored_row(item: Item, picture: bytes) -> dict[str, Any]:
    record = item.record()
    return record | {
        **{column: as_text(record[column]) for column in JSON_COLUMNS},
        "solution": item.solution()["reply"] if item.problem.solution else None,
        "image_sha256": hashlib.sha256(picture).hexdigest(),
    }
