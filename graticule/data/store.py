"""Where a dataset is kept: a local folder, or anything that pyarrow's filesystems reach."""

import hashlib
import io
import json
import os
import re
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from graticule.extras import extra

_BEAT, _STALE = 10, 45  # s between a build's signs of life, and until their absence frees a folder


class Store:
    """A local folder. Names within it use slashes."""

    def __init__(self, location: str) -> None:
        self.location = location

    def __str__(self) -> str:
        return self.location

    def path(self, name: str) -> Path:
        return Path(self.location, name)

    def shown(self, name: str) -> str:
        """Where a file is, for a message."""
        return str(self.path(name))

    def kind(self, name: str = "") -> str | None:
        """Whether it is a "file" or a "folder", if it exists."""
        path = self.path(name)
        return "folder" if path.is_dir() else "file" if path.exists() else None

    def is_link(self, name: str) -> bool:
        return self.path(name).is_symlink()

    def names(self, folder: str = "") -> list[str]:
        return (
            sorted(p.name for p in self.path(folder).iterdir())
            if self.kind(folder) == "folder"
            else []
        )

    def reading(self, name: str) -> IO[bytes]:
        return self.path(name).open("rb")

    def writing(self, name: str) -> IO[bytes]:
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        return self.path(name).open("wb")

    def move(self, name: str, to: str) -> None:
        """A file, in place of any that is there; or a folder, to where there is none."""
        self.path(to).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).replace(self.path(to))

    def remove(self, name: str) -> None:
        if self.path(name).is_dir() and not self.path(name).is_symlink():
            shutil.rmtree(self.path(name))
        else:
            self.path(name).unlink(missing_ok=True)

    @contextmanager
    def locked(self, name: str) -> Iterator[None]:
        """Keep other builds out. The system frees the lock of a build that dies."""
        from filelock import FileLock, Timeout

        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.path(name), blocking=False).acquire()
        except Timeout:
            raise ValueError(f"another build is writing to {self}") from None
        with held:
            yield

    def read(self, name: str) -> bytes:
        with self.reading(name) as file:
            return file.read()

    def write(self, name: str, data: bytes) -> None:
        with self.writing(name) as file:
            file.write(data)

    def put(self, name: str, data: bytes, work: str) -> None:
        """Write all of a file or none of it, by way of a draft in the folder `work`."""
        self.write(f"{work}/draft", data)
        self.move(f"{work}/draft", name)

    def json(self, name: str) -> Any:
        """None for a file that is absent, or is not JSON."""
        try:
            return json.loads(self.read(name)) if self.kind(name) == "file" else None
        except (ValueError, RecursionError):
            return None

    def measure(self, name: str) -> dict[str, Any] | None:
        """A file's size and hash, if it exists."""
        if self.kind(name) != "file":
            return None
        hashed, size = hashlib.sha256(), 0
        with self.reading(name) as file:
            while block := file.read(1 << 20):
                hashed.update(block)
                size += len(block)
        return {"bytes": size, "sha256": hashed.hexdigest()}

    def lines(self, name: str) -> Iterator[bytes]:
        with self.reading(name) as file:
            yield from file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]


class ArrowStore(Store):
    """A folder that a URI names, such as s3://bucket/data."""

    def __init__(self, location: str) -> None:
        super().__init__(location)
        self._fs = extra("pyarrow.fs", "parquet", "a dataset at a URI")
        self._system, self._root = self._fs.FileSystem.from_uri(location)

    def __reduce__(self) -> tuple[Any, ...]:
        return ArrowStore, (self.location,)

    def shown(self, name: str) -> str:
        return f"{self.location.partition(':')[0]}://{self._at(name)}"

    def _at(self, name: str) -> str:
        return f"{self._root.rstrip('/')}/{name}".rstrip("/")

    def kind(self, name: str = "") -> str | None:
        kinds = {self._fs.FileType.File: "file", self._fs.FileType.Directory: "folder"}
        return kinds.get(self._system.get_file_info(self._at(name)).type)

    def is_link(self, name: str) -> bool:
        return self._system.type_name == "local" and Path(self._at(name)).is_symlink()

    def names(self, folder: str = "") -> list[str]:
        found = self._system.get_file_info(self._fs.FileSelector(self._at(folder), True))
        return sorted(info.base_name for info in found)

    def reading(self, name: str) -> Any:
        return self._system.open_input_file(self._at(name))

    def writing(self, name: str) -> Any:
        return self._system.open_output_stream(self._room_for(name), compression=None)

    def _room_for(self, name: str) -> str:
        if self._system.type_name != "s3":  # where folders are only prefixes, none need be made
            self._system.create_dir(self._at(name).rpartition("/")[0])
        return self._at(name)

    def move(self, name: str, to: str) -> None:
        if self.kind(name) == "file" or self._system.type_name == "local":
            self._system.move(self._at(name), self._room_for(to))
            return
        for child in self.names(name):  # an object store cannot rename a folder
            self.move(f"{name}/{child}", f"{to}/{child}")
        self.remove(name)

    def remove(self, name: str) -> None:
        if kind := self.kind(name):
            (self._system.delete_dir if kind == "folder" else self._system.delete_file)(
                self._at(name)
            )

    @contextmanager
    def locked(self, name: str) -> Iterator[None]:
        """An object store has no locks, so a build keeps rewriting a file while it lives."""
        if self._system.type_name == "local":
            with Store(self._root).locked(name):
                yield
            return
        if (wait := _STALE - time.time() + (self.json(name) or 0)) > 0:
            raise ValueError(f"another build is writing to {self}; if it died, wait {wait:.0f} s")
        done = threading.Event()

        def beat() -> None:
            while not done.wait(_BEAT):
                with suppress(OSError):
                    self.write(name, b"%d" % time.time())

        self.write(name, b"%d" % time.time())
        (heart := threading.Thread(target=beat, daemon=True)).start()
        try:
            yield
        finally:
            done.set()
            heart.join()
            self.remove(name)


def opened(location: str | os.PathLike[str]) -> Store:
    name = os.fspath(location)
    return ArrowStore(name) if re.match(r"[a-z][a-z0-9+]+://", name) else Store(name)
