"""A folder of a user's pictures, for the photo look to put behind its subjects."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from scenegraph import Color

_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
_SIDE = 1280  # px; a backdrop is made at half the picture's size


@dataclass(frozen=True)
class Background:
    file: Path
    name: str  # within the folder
    stamp: tuple[int, int]  # the file's size and time, so that a changed file is read again

    def read(self) -> NDArray[np.uint8]:
        return _pixels(self)

    @cached_property
    def mean(self) -> Color:
        return Color(*(self.read()[::8, ::8].mean(axis=(0, 1)) / 255).round(3).tolist())

    @cached_property
    def sha256(self) -> str:
        with self.file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()


@lru_cache(maxsize=16)
def _pixels(background: Background) -> NDArray[np.uint8]:
    from graticule.files import pictures  # which loads Pillow

    return np.asarray(pictures.read(background.file, _SIDE))


def in_folder(folder: str) -> tuple[Background, ...]:
    """The pictures in a folder and below it, by name. Hidden files and other kinds are ignored."""
    path = Path(folder).expanduser().resolve()
    if not path.is_dir():
        raise ValueError(f"the backgrounds {folder} are not a folder")
    if not (found := _listed(path, path.stat().st_mtime_ns)):
        raise ValueError(f"{folder} holds no JPEG, PNG, WebP or HEIC picture for a background")
    return found


@lru_cache(maxsize=8)
def _listed(folder: Path, changed: int) -> tuple[Background, ...]:
    found = []
    for file in folder.rglob("*"):
        parts = file.relative_to(folder).parts
        hidden = any(part.startswith((".", "__MACOSX")) for part in parts)
        if file.suffix.lower() in _SUFFIXES and not hidden and file.is_file():
            status, name = file.stat(), normalize("NFC", "/".join(parts))
            found.append(Background(file, name, (status.st_size, status.st_mtime_ns)))
    return tuple(sorted(found, key=lambda background: background.name))
