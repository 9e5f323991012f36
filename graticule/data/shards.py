"""The unit of work: some consecutive instances of one split, which any process can write."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from graticule.data import parquet
from graticule.data.dealing import Dealer
from graticule.data.layout import COLUMNS, JSON_COLUMNS, STAGE, WORK, as_text, picture_of, rows
from graticule.data.recipe import Recipe
from graticule.data.store import Store
from graticule.instance.item import Item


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


def write_shard(store: Store, shard: Shard) -> dict[str, Any]:
    """Write a shard unless it is there and whole, and give its receipt.

    That has its "files" with their sizes and hashes, and what was "replaced". It is written last,
    so whatever a crash leaves is written again.
    """
    place, names = f"{WORK}/done/{shard.name}.json", (shard.rows_file, shard.traces_file)
    receipt: dict[str, Any] = store.json(place) or {}
    intact = receipt and receipt.get("files") == {name: store.measure(name) for name in names}
    if intact and _pictured(store, shard):
        return receipt
    dealer = Dealer(shard.recipe, shard.split)
    with store.writing(shard.rows_file) as file, store.writing(shard.traces_file) as traces:
        made = _made(dealer, shard.indices, traces)
        if shard.format == "parquet":
            columns = {"image": "image", **COLUMNS}
            parquet.write(
                file, columns, ({"image": {"bytes": d, "path": n}, **r} for n, d, r in made)
            )
        else:
            for name, data, row in made:
                store.write(f"{STAGE}/{shard.split}/{name}", data)
                file.write(as_text({"file_name": name, **row}).encode() + b"\n")
    receipt = {
        "files": {name: store.measure(name) for name in names},
        "replaced": [[*kind, count] for kind, count in dealer.replacements.items()],
    }
    store.write(place, as_text(receipt).encode())
    return receipt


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


def _made(
    dealer: Dealer, indices: range, traces: IO[bytes]
) -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    for index in indices:
        for item, picture, row, trace in dealer.deal(index, whole):
            traces.write(trace)
            yield file_stem(index, item) + item.suffix, picture, row


def whole(item: Item) -> tuple[Item, bytes, dict[str, Any], bytes]:
    """All that can fail in an instance, done before any of it is written."""
    picture = item.scene.encoded(item.suffix)
    return item, picture, stored_row(item, picture), as_text(item.trace()).encode() + b"\n"


def file_stem(index: int, item: Item) -> str:
    return "-".join(filter(None, (f"{index:06d}", item.request.twin)))


def stored_row(item: Item, picture: bytes) -> dict[str, Any]:
    record = item.record()
    return record | {
        **{column: as_text(record[column]) for column in JSON_COLUMNS},
        "solution": item.solution()["reply"] if item.has_solution else None,
        "image_sha256": hashlib.sha256(picture).hexdigest(),
    }
