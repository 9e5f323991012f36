"""Puts a finished export in its folder, in place of the last one and of nothing else."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from graticule.data import card, replacing
from graticule.data.layout import CARD, MANIFEST, own_manifest
from graticule.data.store import Store
from graticule.data.trainers import TRAINERS
from graticule.instance.request import SPLITS

TITLE = "# Graticule export"
REWARD = "reward.py"
WORK = ".exporting"  # apart from a build's, which may be all that its folder holds
STAGE = f"{WORK}/new"

_GENERATOR = "graticule export"
_UNFINISHED = card.UNFINISHED.encode()
_USUAL_NAMES = re.compile(
    r"(\w+)/(?:\1-\d{5}\.parquet|part-\d{5}-[0-9a-f]{8}\.parquet|\d{6,}\.(?:png|jpg))"
    rf"|annotations/instances_(?:{'|'.join(SPLITS)})\.json"
)


def last_files(store: Store, overwrite: bool) -> dict[str, str | None]:
    """The files of the export that is there, with any hashes known. Refuses other folders."""
    if store.kind() == "file":
        raise ValueError(f"{store} is a file; give a folder")
    if not set(store.names()) - {WORK}:
        return {}
    if own_manifest(store):
        raise ValueError(f"{store} holds a dataset, and no export; give a new folder")
    manifest, finished = store.json(MANIFEST), True
    if _is_ours(manifest):
        files, finished = dict(manifest["files"]), manifest.get("complete", True)
    elif store.kind(CARD) == "file" and TITLE.encode() in store.read(CARD):
        # With no hashes, nothing shows that these are unchanged, so they will all be kept.
        names = (f"{top}/{name}" for top in (*SPLITS, "annotations") for name in store.names(top))
        files = dict.fromkeys([CARD, MANIFEST, *filter(_USUAL_NAMES.fullmatch, names)])
    else:
        raise ValueError(f"{store} is not empty and holds no export; give a new folder")
    if finished and not overwrite:
        raise ValueError(f"{store} holds an export; give a new folder, or --overwrite")
    return files


def _is_ours(manifest: Any) -> bool:
    return (
        isinstance(manifest, dict)
        and manifest.get("generator") == _GENERATOR
        and isinstance(manifest.get("files"), dict)
    )


def has_edited_reward(store: Store, last: Mapping[str, str | None]) -> bool:
    ours = {_sha256(trainer.reward.encode()) for trainer in TRAINERS.values() if trainer.reward}
    found = store.measure(REWARD)
    return store.is_link(REWARD) or bool(found and found["sha256"] not in {*ours, last.get(REWARD)})


def install(
    store: Store, last: Mapping[str, str | None], text: str, about: Mapping[str, Any]
) -> list[str]:
    """Replace the `last` files with the staged ones and a card. Gives the files set aside.

    Wherever this is stopped, the manifest names what is ours, and the card refuses to load.
    """
    old = dict(last)
    if has_edited_reward(store, last):
        old.pop(REWARD, None)
        store.remove(f"{STAGE}/{REWARD}")
    elif reward := store.measure(REWARD):
        old[REWARD] = reward["sha256"]
    if store.kind(CARD) == "file" and store.read(CARD) == _UNFINISHED:
        old[CARD] = _sha256(_UNFINISHED)
    new = dict(_hashes(store, STAGE)) | {CARD: _sha256(text.encode())}

    kept = replacing.clear(store, {MANIFEST: old.pop(MANIFEST)} if MANIFEST in old else {})
    _record(store, {"complete": False, "files": old})
    kept += replacing.clear(store, {CARD: old.pop(CARD, None)})
    store.put(CARD, _UNFINISHED, WORK)
    kept += replacing.clear(store, old)
    _record(store, {"complete": False, "files": new})
    kept += replacing.move_in(store, STAGE)
    store.put(CARD, text.encode(), WORK)
    _record(store, {"complete": True, **about, "files": new})
    return kept


def strays(store: Store) -> list[str]:
    """What lies beside the export's own files in the folders of its splits."""
    manifest = store.json(MANIFEST)
    names = (f"{split}/{name}" for split in manifest["splits"] for name in store.names(split))
    return [name for name in names if name not in manifest["files"]]


def _hashes(store: Store, top: str, folder: str = "") -> Iterator[tuple[str, str]]:
    for child in store.names(f"{top}/{folder}"):
        if found := store.measure(f"{top}/{folder}{child}"):
            yield folder + child, found["sha256"]
        else:
            yield from _hashes(store, top, f"{folder}{child}/")


def _record(store: Store, fields: Mapping[str, Any]) -> None:
    manifest = {"generator": _GENERATOR, **fields}
    store.put(MANIFEST, json.dumps(manifest, indent=1).encode() + b"\n", WORK)


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
