"""Replaces what Graticule wrote in a folder, and loses nothing that anyone else did."""

from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import PurePosixPath

from graticule.data.store import Store

KEPT = "kept"  # the folder for files that are in the way, and are not ours to remove


def clear(store: Store, written: Mapping[str, str | None]) -> list[str]:
    """Remove the files that still have the SHA-256 that they were written with.

    Those that have changed are set aside, and their new names given. It can be repeated.
    """
    kept = []
    for name, sha256 in written.items():
        if not _is_inside(store, name) or not (found := store.measure(name)):
            continue
        if found["sha256"] == sha256:
            store.remove(name)
        else:
            kept.append(_set_aside(store, name))
    for folder in sorted({name.rpartition("/")[0] for name in written} - {""}, reverse=True):
        if _is_inside(store, folder) and store.kind(folder) == "folder" and not store.names(folder):
            store.remove(folder)
    return kept


def move_in(store: Store, stage: str, only: str | None = None) -> list[str]:
    """Move all that a staging folder holds, or `only` one name, into place. It can be repeated.

    Files that are in the way are set aside, and their new names given.
    """
    return [*_moved(store, stage, "", [only] if only else store.names(stage))]


def _moved(store: Store, stage: str, folder: str, names: list[str]) -> Iterator[str]:
    for child in names:
        source, target = f"{stage}/{child}", f"{folder}/{child}".lstrip("/")
        kind = store.kind(target)
        if kind == "folder" == store.kind(source):
            yield from _moved(store, source, target, store.names(source))
            continue
        if kind and (kind == "folder" or store.measure(target) != store.measure(source)):
            yield _set_aside(store, target)
        store.move(source, target)


def _set_aside(store: Store, name: str) -> str:
    path = PurePosixPath(KEPT, name)
    names = (path.with_stem(f"{path.stem}-{copy}") if copy > 1 else path for copy in count(1))
    free = next(str(candidate) for candidate in names if not store.kind(str(candidate)))
    store.move(name, free)
    return free


def _is_inside(store: Store, name: str) -> bool:
    """A manifest can be edited, and a link can lead to files that are not this folder's."""
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or set(name) & set("\\:"):
        return False
    return not any(store.is_link(str(part)) for part in (path, *path.parents[:-1]))


def kept_note(store: Store, kept: list[str]) -> str:
    """What to tell the user of the files that were set aside."""
    some = ", ".join(map(store.shown, kept[:5])) + (
        f" and {len(kept) - 5:,} more" if len(kept) > 5 else ""
    )
    return f"Files that were edited, or that Graticule did not write, are kept as {some}."
