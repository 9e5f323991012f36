"""Builds a dataset in a hidden folder, where it can be resumed, and then moves it into place."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

from graticule.authoring import registry
from graticule.data import card, checking, publishing
from graticule.data.dealing import Dealer, Replacement
from graticule.data.engines import ENGINES
from graticule.data.layout import BLANKS, CARD, FORMATS, SHEET, STAGE, WORK, as_text, own_manifest
from graticule.data.publishing import READY, put_manifest
from graticule.data.recipe import Recipe
from graticule.data.shards import Shard, file_stem, whole
from graticule.data.store import Store
from graticule.extras import extra
from graticule.instance import backgrounds
from graticule.instance.item import Item
from graticule.instance.request import FORMAT_VERSION, digest
from graticule.views.contact_sheet import contact_sheet

_PLAN = f"{WORK}/plan.json"
_SHOWN = 24  # instances on the contact sheet


@dataclass(frozen=True)
class Plan:
    """`count` instances of a recipe. A shard holds at most `shard_size`."""

    recipe: Recipe
    count: int = 100
    format: str = "folder"
    shard_size: int | None = None

    def __post_init__(self) -> None:
        for name, value in (("count", self.count), ("shard_size", self.shard_size)):
            if value is not None and (type(value) is not int or value < 1):
                raise ValueError(f"{name} must be a whole number above 0, not {value!r}")
        if self.format not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {self.format!r}")

    @cached_property
    def shards(self) -> list[Shard]:
        """They depend on the count and never on the workers, so neither do the bytes."""
        size, found = self.shard_size or min(1000, max(12, -(-self.count // 16))), []
        for split, count in self.recipe.counts(self.count).items():
            parts = [range(i, min(i + size, count)) for i in range(0, count, size)]
            found += [
                Shard(self.recipe, self.format, split, part, i, len(parts))
                for i, part in enumerate(parts)
            ]
        return found

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """All of it but the files."""
        splits = {s: self.recipe.rows(range(n)) for s, n in self.recipe.counts(self.count).items()}
        requests = [source.template for source in self.recipe.sources]
        tasks = [registry.find(request.task) for request in requests]
        arguments = self.recipe.as_json() | {"count": self.count, "shard_size": self.shard_size}
        folders = sorted({request.backgrounds for request in requests if request.backgrounds})
        assets: list[Any] = [
            (b.name, b.stamp[0]) for name in folders for b in backgrounds.in_folder(name)
        ]
        assets += [
            (t.id, digest(t.file.read_text("utf-8"))) for t in tasks if t.file in registry.files
        ]
        fields = {
            "generator": "graticule",
            "format_version": FORMAT_VERSION,
            "complete": False,
            "format": self.format,
            "count": sum(splits.values()),
            "splits": splits,
            "arguments": arguments,
            "task_versions": {task.id: task.version for task in tasks},
            "own_files": digest(assets) if assets else None,
            "versions": card.versions(),
        }
        return dict(json.loads(json.dumps(fields)))


class Built(NamedTuple):
    """`written` is false for a dataset that was there already. `kept` names files set aside."""

    written: bool
    manifest: dict[str, Any]
    kept: list[str]


def build(
    plan: Plan,
    store: Store,
    *,
    engine: str = "local",
    jobs: int | None = None,
    overwrite: bool = False,
    progress: Callable[[int], object] = lambda rows: None,
) -> Built:
    """Write the dataset, or what is left of it."""
    _to_do(plan, store, overwrite)
    if plan.format == "parquet" or engine == "ray":
        extra(*(("ray", "ray") if engine == "ray" else ("pyarrow", "parquet")), "this dataset")
    checking.check(plan.recipe, plan.manifest["splits"])  # before anything is written or removed
    with store.locked(f"{WORK}/lock"):
        if (needed := _to_do(plan, store, overwrite)) and _differences(store.json(_PLAN), plan):
            if store.kind(READY) and store.kind(publishing.BEGUN):
                publishing.publish(store)  # so that its files are known, and can be replaced
            for name in set(store.names(WORK)) - {"lock"}:
                store.remove(f"{WORK}/{name}")
            put_manifest(store, _PLAN, plan.manifest)
        if needed and not store.kind(READY):
            if not own_manifest(store):  # one that is being replaced stays whole till the end
                publishing.mark_unfinished(store, plan.manifest)
            receipts = []
            made = ENGINES[engine](store, plan.shards, jobs)
            for shard, receipt in zip(plan.shards, made, strict=True):
                receipts.append(receipt)
                progress(plan.recipe.rows(shard.indices))
            store.write(f"{STAGE}/{SHEET}", contact_sheet(_first_items(plan)).png())
            put_manifest(store, READY, _completed(plan, store, receipts))
        kept = publishing.publish(store) if needed else []
        store.remove(WORK)
    return Built(needed, own_manifest(store) or {}, kept)


def _to_do(plan: Plan, store: Store, overwrite: bool) -> bool:
    """Whether anything is left to build. It refuses a folder that holds anything else."""
    if store.kind() == "file":
        raise ValueError(f"{store} is a file; give a folder")
    manifest, started = own_manifest(store), store.json(_PLAN)
    if not manifest and not started and set(store.names()) - {WORK, ".DS_Store"}:
        raise ValueError(f"{store} is not empty and holds no Graticule dataset; give a new folder")
    finished = bool(manifest and manifest.get("complete"))
    if overwrite or not (manifest or started):
        return True
    if differences := _differences(manifest if finished else started or manifest, plan):
        if started and not _differences(started, plan):
            return True  # it was begun with --overwrite
        raise ValueError(
            f"{store} holds {'a' if finished else 'an unfinished'} dataset whose {differences[0]}; "
            "give a new folder, or --overwrite"
        )
    return not finished


def _differences(stored: Any, plan: Plan) -> list[str]:
    def compared(old: Any, new: Any, name: str) -> Iterator[str]:
        if name == "tasks" and type(old) is type(new) is list and len(old) == len(new):
            for pair in zip(old, new, strict=True):
                yield from compared(*pair, name)
        elif isinstance(old, dict) and isinstance(new, dict):
            for key in {**new, **old}:
                yield from compared(old.get(key), new.get(key), key)
        elif old != new:
            values = f" ({old}, not {new})" if len(f"{old}{new}") < 130 else ""
            yield f"{name} is different{values}"

    keys = ("arguments", "format", "task_versions", "own_files", "versions")
    old = stored if isinstance(stored, dict) else {}
    return [found for key in keys for found in compared(old.get(key), plan.manifest[key], key)]


def _first_items(plan: Plan) -> list[tuple[str, Item]]:
    named = (
        (file_stem(index, item), item)
        for shard in plan.shards
        for index in shard.indices
        for item in Dealer(plan.recipe, shard.split).deal(index, lambda item: whole(item)[0])
    )
    return [*islice(named, _SHOWN)]


def _completed(plan: Plan, store: Store, receipts: list[dict[str, Any]]) -> dict[str, Any]:
    """The finished manifest. In the folder format, each split's rows are first joined."""
    files = (pair for receipt in receipts for pair in receipt["files"].items())
    staged = {name.removeprefix(f"{STAGE}/"): v for name, v in files if name.startswith(STAGE)}
    splits = plan.manifest["splits"] if plan.format == "folder" else ()
    parts = {name: [s.rows_file for s in plan.shards if s.split == name] for name in splits}
    # Hugging Face types each split's columns by its first 10 MiB, and refuses splits that differ.
    typed = {name for names in parts.values() for name in _filled(store, names, 11 << 20)}
    for split, names in parts.items():
        blanks = {name: BLANKS[name] for name in typed - _filled(store, names, 9 << 20)}
        lines = chain.from_iterable(map(store.lines, names))
        first = f"{as_text(json.loads(next(lines)) | blanks)}\n".encode()
        with store.writing(f"{STAGE}/{split}/metadata.jsonl") as joined:
            for line in chain([first], lines):
                joined.write(line)
        staged[f"{split}/metadata.jsonl"] = store.measure(f"{STAGE}/{split}/metadata.jsonl")
    replaced = Counter[tuple[Any, ...]]()
    for shard, receipt in zip(plan.shards, receipts, strict=True):
        for *kind, count in receipt["replaced"]:
            replaced[shard.split, *kind] += count
    manifest = plan.manifest | {
        "complete": True,
        "files": dict(sorted(staged.items())),
        "replaced": [
            {"split": split, **Replacement(*kind)._asdict(), "count": count}
            for (split, *kind), count in sorted(replaced.items(), key=str)
        ],
    }
    store.write(f"{STAGE}/{CARD}", card.card(manifest).encode())
    return manifest | {"notes": {name: store.measure(f"{STAGE}/{name}") for name in (CARD, SHEET)}}


def _filled(store: Store, files: list[str], room: int) -> set[str]:
    """Which of the columns that may be null have a value in the first so many bytes of rows."""
    found: set[str] = set()
    for line in chain.from_iterable(map(store.lines, files)):
        found.update(filter(json.loads(line).get, BLANKS))
        if (room := room - len(line)) < 0:
            break
    return found
