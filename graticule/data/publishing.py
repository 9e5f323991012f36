"""Moves a built dataset into place. Each step can be repeated after a crash."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from graticule.data import card, layout, replacing
from graticule.data.layout import CARD, MANIFEST, SHEET, STAGE, WORK
from graticule.data.store import Store

READY = f"{WORK}/{MANIFEST}"  # the new manifest, once all is built
BEGUN = f"{WORK}/replaced.json"  # the old manifest, once its dataset is being replaced
_CLEARED = f"{WORK}/cleared"
_PICTURE = re.compile(r"[0-9]{6,}(-[a-z]+)?\.(png|jpg)")


def publish(store: Store) -> list[str]:
    """The manifest comes last, and ends it. It gives the names of files that were set aside."""
    kept = []
    if not store.kind(BEGUN):
        put_manifest(store, BEGUN, layout.own_manifest(store) or {})
    if not store.kind(_CLEARED):
        old = store.json(BEGUN)
        kept += mark_unfinished(store, store.json(READY), old.get("notes", {}).get(CARD))
        for files in _written(store, old):
            kept += replacing.clear(store, files)
        store.write(_CLEARED, b"")
    for name in store.names(STAGE):
        if name != CARD:  # which lets `load_dataset` in, and so comes after the data
            kept += replacing.move_in(store, STAGE, only=name)
    if store.kind(f"{STAGE}/{CARD}"):
        store.move(f"{STAGE}/{CARD}", CARD)
    store.move(READY, MANIFEST)
    return kept


def mark_unfinished(
    store: Store, manifest: Mapping[str, Any], old_card: Mapping[str, Any] | None = None
) -> list[str]:
    """`old_card` has the hash of the card that was written. One that differs is set aside."""
    put_manifest(store, MANIFEST, {**manifest, "complete": False})
    unfinished = hashlib.sha256(card.UNFINISHED.encode()).hexdigest()
    ours = (store.measure(CARD) or {}).get("sha256") in (unfinished, (old_card or {}).get("sha256"))
    kept = [] if ours else replacing.clear(store, {CARD: None})
    store.put(CARD, card.UNFINISHED.encode(), WORK)
    return kept


def _written(store: Store, manifest: Mapping[str, Any]) -> Iterator[dict[str, str | None]]:
    """A dataset's files with their hashes. Rows name the pictures, so those come first."""
    files = manifest.get("files", {})
    for name in files:
        if name.endswith("/metadata.jsonl") and store.kind(name):
            yield dict(_pictures(store, name))
    if files and (sheet := manifest.get("notes", {}).get(SHEET) or store.measure(SHEET)):
        files = {**files, SHEET: sheet}  # format 1 gave it no hash
    yield {name: measured["sha256"] for name, measured in files.items()}


def _pictures(store: Store, rows: str) -> Iterator[tuple[str, str]]:
    """A line that was added for a picture of the user's, or that is damaged, names none of ours."""
    for line in store.lines(rows):
        try:
            row = json.loads(line)
            if _PICTURE.fullmatch(row["file_name"]):
                yield f"{rows.rpartition('/')[0]}/{row['file_name']}", row["image_sha256"]
        except (ValueError, LookupError, TypeError):
            continue


def put_manifest(store: Store, name: str, manifest: Mapping[str, Any]) -> None:
    store.put(name, (json.dumps(manifest, indent=2, ensure_ascii=False) + "\n").encode(), WORK)
