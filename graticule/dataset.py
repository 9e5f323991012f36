"""Writes instances as a Hugging Face image folder, on several processes."""

import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import graticule
from graticule import workers
from graticule.contact_sheet import contact_sheet
from graticule.item import IllegibleError, Item
from graticule.loading import generated_manifest
from graticule.request import FORMAT_VERSION, JSON_COLUMNS, TWINS, Request
from scenegraph.scene import check_pixel_size
from scenes import Rng
from tasks import registry

MANIFEST = "manifest.json"
_BATCH = 16
_SHEET_SIZE = 24

_CARD = """---
configs:
- config_name: default
  data_files:
  - split: train
    path: train/*
---
# Graticule dataset

{count} generated problems. `manifest.json` holds the arguments that made them, and
`traces.jsonl` how each was drawn. These columns hold JSON text: {columns}.
"""


@dataclass(frozen=True)
class Plan:
    """`count` instances that take the templates in turn, with seeds hashed from `seed`."""

    templates: Sequence[Request]
    count: int
    seed: int = 0
    twins: bool = False  # whether each instance is followed by its twins

    def request(self, index: int) -> Request:
        turn, which = divmod(index, len(self.templates))
        template = self.templates[which]
        seed = Rng(self.seed, template.task, "instance", turn).below(
            2**53
        )  # exact in any JSON reader
        return replace(template, seed=seed, style_seed=seed)

    def items(self, index: int) -> list[tuple[str, Item]]:
        """An instance and any twins, each with its file's name."""
        request = self.request(index)
        if not self.twins:
            return [(f"{index:06d}{(item := Item(request)).suffix}", item)]
        kinds = TWINS[:2] if registry.find(request.task).no_twin else TWINS
        items = (Item(replace(request, twin=kind)) for kind in kinds)
        return [(f"{index:06d}-{item.request.twin}{item.suffix}", item) for item in items]

    @property
    def rows(self) -> int:
        """How many images there are, twins included."""
        sizes = [
            (2 if registry.find(t.task).no_twin else 3) if self.twins else 1 for t in self.templates
        ]
        turns, rest = divmod(self.count, len(sizes))
        return turns * sum(sizes) + sum(sizes[:rest])


def build(
    plan: Plan,
    folder: Path,
    *,
    jobs: int = 1,
    overwrite: bool = False,
    progress: Callable[[int], object] = lambda count: None,
) -> None:
    """Write the dataset. The records move into place last, so an unfinished one does not load."""
    _check_target(folder, overwrite=overwrite)
    shown = _preview(plan)  # bad arguments fail here, before anything is written or removed
    work = _start(folder, plan)
    with (
        (work / "metadata.jsonl").open("w", encoding="utf-8", newline="\n") as records,
        (work / "traces.jsonl").open("w", encoding="utf-8", newline="\n") as traces,
    ):
        for lines in _batches(plan, work / "train", jobs):
            records.writelines(record for record, _ in lines)
            traces.writelines(trace for _, trace in lines)
            progress(len(lines))
    contact_sheet(shown).save(work / "contact_sheet.png")
    card = _CARD.format(count=plan.rows, columns=", ".join(JSON_COLUMNS))
    (work / "README.md").write_text(card, encoding="utf-8")
    (work / "metadata.jsonl").rename(work / "train" / "metadata.jsonl")
    _write_manifest(folder, plan, complete=False)
    for made in list(work.iterdir()):
        _remove(folder / made.name)
        made.rename(folder / made.name)
    work.rmdir()
    _write_manifest(folder, plan, complete=True)


def _check_target(folder: Path, *, overwrite: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; give a folder")
    if not folder.exists() or not any(folder.iterdir()):
        return
    if not (manifest := generated_manifest(folder)):
        raise ValueError(f"{folder} is not empty and holds no Graticule dataset; give a new folder")
    if not overwrite:
        state = "a" if manifest.get("complete") else "an unfinished"
        raise ValueError(f"{folder} holds {state} dataset; give a new folder, or --overwrite")


def _preview(plan: Plan) -> list[tuple[str, Item]]:
    """The instances for the contact sheet. Every task is tried, and the scale on all of them."""
    count = min(plan.count, max(_SHEET_SIZE, len(plan.templates)))
    items: list[tuple[str, Item]] = []
    refusals = []
    for index in range(count):
        try:
            items += plan.items(index)
        except IllegibleError as error:
            refusals.append(error)
    if refusals:
        raise max(refusals, key=lambda error: error.least_scale or 0)
    for _, item in items:
        check_pixel_size(item.scene.pixel_size())
    return items[:_SHEET_SIZE]


def _start(folder: Path, plan: Plan) -> Path:
    """Work in a hidden folder, so that a dataset being replaced survives a failed build."""
    work = folder / ".partial"
    _remove(work)
    (work / "train").mkdir(parents=True)
    if not (folder / MANIFEST).exists():
        _write_manifest(folder, plan, complete=False)
    return work


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _write_manifest(folder: Path, plan: Plan, *, complete: bool) -> None:
    templates = [template.as_json() for template in plan.templates]
    manifest = {
        "generator": "graticule",
        "version": graticule.__version__,
        "format_version": FORMAT_VERSION,
        "complete": complete,
        "count": plan.rows,
        "twins": plan.twins,
        "seed": plan.seed,
        "requests": [{k: v for k, v in t.items() if not k.endswith("seed")} for t in templates],
    }
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def _batches(plan: Plan, images: Path, jobs: int) -> Iterator[list[tuple[str, str]]]:
    """The lines of each batch in order, with only a few batches in flight."""
    size = max(1, min(_BATCH, plan.count // (4 * jobs)))
    batches = (range(i, min(i + size, plan.count)) for i in range(0, plan.count, size))
    jobs = min(jobs, plan.count // _BATCH + 1)
    return workers.mapped(partial(_write_batch, plan, images=images), batches, jobs)


def _write_batch(plan: Plan, indices: range, images: Path) -> list[tuple[str, str]]:
    lines = []
    for name, item in (entry for index in indices for entry in plan.items(index)):
        (images / name).write_bytes(item.scene.encoded(item.suffix))
        row = {"file_name": name, **item.record()}
        row |= {column: _json(row[column]) for column in JSON_COLUMNS}
        lines.append((_json(row) + "\n", _json(item.trace()) + "\n"))
    return lines


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
