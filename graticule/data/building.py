"""Builds a dataset in a hidden folder, where it can be resumed, and then moves it into place."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any

from graticule import backgrounds
from graticule.contact_sheet import contact_sheet
from graticule.data import card
from graticule.data.engines import ENGINES
from graticule.data.layout import (
    BLANKS,
    CARD,
    FORMATS,
    MANIFEST,
    SHEET,
    WORK,
    as_text,
    own_manifest,
)
from graticule.data.recipe import Recipe
from graticule.data.shards import STAGE, Shard
from graticule.data.store import Store
from graticule.extras import extra
from graticule.item import IllegibleError, Item
from graticule.request import FORMAT_VERSION, SPLITS, Request, digest
from scenegraph.limits import check_pixel_size
from tasks import registry

_PLAN, _READY, _CLEARED = (f"{WORK}/{name}" for name in ("plan.json", MANIFEST, "cleared"))
_OURS = (*SPLITS, "data", "traces", SHEET)  # with the card and the manifest, all that we replace
_SHOWN, _TRIED = 24, 160  # instances on the contact sheet, and tried first when they are shrunk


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


def build(
    plan: Plan,
    store: Store,
    *,
    engine: str = "local",
    jobs: int | None = None,
    overwrite: bool = False,
    progress: Callable[[int], object] = lambda rows: None,
) -> bool:
    """Write the dataset, or what is left of it. False if it was there already."""
    _to_do(plan, store, overwrite)
    if plan.format == "parquet" or engine == "ray":
        extra(*(("ray", "ray") if engine == "ray" else ("pyarrow", "parquet")), "this dataset")
    shown = _preview(plan)  # bad arguments fail here, before anything is written or removed
    with store.locked(f"{WORK}/lock"):
        if (needed := _to_do(plan, store, overwrite)) and _differences(store.json(_PLAN), plan):
            for name in set(store.names(WORK)) - {"lock"}:
                store.remove(f"{WORK}/{name}")
            _put(store, _PLAN, _text(plan.manifest))
        if needed and not store.kind(_READY):
            store.remove(_CLEARED)
            if not own_manifest(store):  # one that is being replaced stays whole till the end
                _mark_unfinished(plan, store)
            files: dict[str, Any] = {}
            for shard, own in zip(
                plan.shards, ENGINES[engine](store, plan.shards, jobs), strict=True
            ):
                files |= own
                progress(plan.recipe.rows(shard.indices))
            store.write(f"{STAGE}/{SHEET}", contact_sheet(shown).png())
            _put(store, _READY, _text(_completed(plan, store, files)))
        if needed:
            _publish(plan, store)
        store.remove(WORK)
    return needed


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
        if (
            isinstance(old, list)
            and isinstance(new, list)
            and len(old) == len(new)
            and name == "tasks"
        ):
            yield from chain.from_iterable(
                compared(*pair, name) for pair in zip(old, new, strict=True)
            )
        elif isinstance(old, dict) and isinstance(new, dict):
            for key in {**new, **old}:
                yield from compared(old.get(key), new.get(key), key)
        elif old != new:
            values = f" ({old}, not {new})" if len(f"{old}{new}") < 130 else ""
            yield f"{name} is different{values}"

    keys = ("arguments", "format", "task_versions", "own_files", "versions")
    old = stored if isinstance(stored, dict) else {}
    return [found for key in keys for found in compared(old.get(key), plan.manifest[key], key)]


def _preview(plan: Plan) -> list[tuple[str, Item]]:
    """The instances for the contact sheet. Every choice is tried, and a small size on many."""
    sources = plan.recipe.sources
    shrunk = any(s.template.scale < 1 or s.template.max_pixels for s in sources)
    shrunk &= not all(source.template.allow_illegible for source in sources)
    named = (pair for shard in plan.shards for pair in shard.requests())
    first = [*islice(named, _TRIED if shrunk else _SHOWN)]
    variants = (replace(r, allow_illegible=True) for source in sources for r in source.variants())
    for split in dict(plan.recipe.shares) if plan.recipe.hold_out else ():
        first += (("", plan.recipe.requests(split, i)[0]) for i in range(len(sources)))
    items: list[tuple[str, Item]] = []
    refusals = []
    for name, request in chain(first, (("", r) for r in variants if _untried(r, first))):
        try:
            check_pixel_size((item := Item(request)).scene.pixel_size())
            items += [(name, item)] * (bool(name) and len(items) < _SHOWN)
        except IllegibleError as error:
            refusals.append(error)
            if len(refusals) == _SHOWN // 2:
                break
    if refusals:
        raise max(refusals, key=lambda error: error.least_scale or 0)
    return items


def _untried(request: Request, tried: list[tuple[str, Request]]) -> bool:
    fields = ("task", "level", "look", "params")
    return not any(all(getattr(request, f) == getattr(r, f) for f in fields) for _, r in tried)


def _completed(plan: Plan, store: Store, files: Mapping[str, Any]) -> dict[str, Any]:
    """The finished manifest. In the folder format, each split's rows are first joined."""
    own = {name.removeprefix(f"{STAGE}/"): v for name, v in files.items() if name.startswith(STAGE)}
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
        own[f"{split}/metadata.jsonl"] = store.measure(f"{STAGE}/{split}/metadata.jsonl")
    return plan.manifest | {"complete": True, "files": dict(sorted(own.items()))}


def _filled(store: Store, files: list[str], room: int) -> set[str]:
    """Which of the columns that may be null have a value in the first so many bytes of rows."""
    found: set[str] = set()
    for line in chain.from_iterable(map(store.lines, files)):
        found.update(filter(json.loads(line).get, BLANKS))
        if (room := room - len(line)) < 0:
            break
    return found


def _publish(plan: Plan, store: Store) -> None:
    """Each step can be repeated after a crash, and the manifest, which ends it, comes last."""
    _mark_unfinished(plan, store)
    if not store.kind(_CLEARED):
        for name in _OURS:
            store.remove(name)
        store.write(_CLEARED, b"")
    for name in store.names(STAGE):
        store.move(f"{STAGE}/{name}", name)
    _put(store, CARD, card.card(plan.manifest))
    store.move(_READY, MANIFEST)


def _mark_unfinished(plan: Plan, store: Store) -> None:
    _put(store, MANIFEST, _text(plan.manifest))
    _put(store, CARD, card.UNFINISHED)


def _text(manifest: Mapping[str, Any]) -> str:
    return json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"


def _put(store: Store, name: str, text: str) -> None:
    """All of it or none."""
    store.write(f"{WORK}/writing", text.encode())
    store.move(f"{WORK}/writing", name)
