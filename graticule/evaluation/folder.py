"""A run on disk. Its logs only grow, a line at a time, so a crash costs at most the last line."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from graticule.data.store import Store
from graticule.files import Location
from graticule.files.writing import write_whole

RUN_FORMAT_VERSION = 1
HEADER, PICTURES, LOCK = "run.json", "pictures", ".lock"
PAGE, SUMMARY, TABLE = "report.html", "report.json", "results.csv"
_LOGS: dict[str, dict[str, type]] = {  # and the fields that each line must have
    "items": {"number": int, "record": dict},
    "replies": {"id": str, "sample": int, "reply": str},
    "failures": {"id": str, "sample": int, "error": str},
}
_HEADER: dict[str, type] = {"settings": dict, "samples": int, "items": dict}

Row = dict[str, Any]
Key = tuple[str, int]  # an item's id and a sample's number


@dataclass(frozen=True)
class Run:
    """What a folder holds. `records` has only the items that the run has reached."""

    folder: Path
    header: Row
    records: dict[int, Row]
    replies: dict[Key, Row]
    failures: dict[Key, Row]  # the last of each request that has no reply

    @staticmethod
    def read(folder: Location) -> "Run":
        """It is safe while the run goes on."""
        path = Path(folder)
        if not (header := _header(path)):
            problem = f"is not a run: it has no {HEADER}" if path.exists() else "does not exist"
            raise ValueError(f"{path} {problem}")
        failures, replies = (
            {(row["id"], row["sample"]): row for row in _rows(path, log)}
            for log in ("failures", "replies")
        )
        records = dict(sorted({r["number"]: r["record"] for r in _rows(path, "items")}.items()))
        failures = {key: row for key, row in failures.items() if key not in replies}
        return Run(path, header, records, replies, failures)

    def unanswered(self, number: int) -> list[int]:
        name = self.records.get(number, {}).get("instance_id")
        return [s for s in range(self.header["samples"]) if (name, s) not in self.replies]

    def previews(self, number: int) -> list[Path]:
        """An item's large preview, then its thumbnail, which only a large run has."""
        return [self.folder / PICTURES / f"{number:06d}{kind}.webp" for kind in ("", "-small")]


def _header(folder: Path) -> Row | None:
    if not (file := folder / HEADER).exists():
        return None
    header = Store(str(folder)).json(HEADER)
    if not isinstance(header, dict) or header.get("generator") != "graticule eval":
        raise ValueError(f"{file} is damaged, or `graticule eval` did not write it")
    version = header.get("format_version")
    if not isinstance(version, int) or version > RUN_FORMAT_VERSION:
        raise ValueError(
            f"{folder} is a run of format version {version}, and this Graticule reads up to "
            f"version {RUN_FORMAT_VERSION}; upgrade Graticule to open it"
        )
    if not _has(header, _HEADER):
        raise ValueError(f"{file} is damaged: it needs {', '.join(_HEADER)}")
    return header


def _has(row: object, fields: Mapping[str, type]) -> bool:
    return isinstance(row, dict) and all(isinstance(row.get(k), t) for k, t in fields.items())


def _parsed(line: bytes, log: str) -> Row | None:
    try:
        row: Row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return row if _has(row, _LOGS[log]) else None


def _rows(folder: Path, log: str) -> Iterator[Row]:
    if not (file := folder / f"{log}.jsonl").exists():
        return
    with file.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if row := _parsed(line, log):
                yield row
            elif not line.endswith(b"\n"):  # torn by a crash, or being written
                return
            elif line.strip():
                raise ValueError(
                    f"{file}, line {number}, is damaged; delete that line, and `graticule eval` "
                    "will make it again"
                )


@dataclass(frozen=True)
class Writer:
    """`run` is the folder as it was found. Each log is for one thread to write."""

    run: Run
    logs: Mapping[str, IO[bytes]]

    def add(self, log: str, row: Row) -> None:
        self.logs[log].write(json.dumps(row).encode() + b"\n")
        self.logs[log].flush()

    def add_item(self, number: int, record: Row, previews: list[bytes]) -> None:
        if (known := self.run.records.get(number)) is None:
            for file, data in zip(self.run.previews(number), previews, strict=False):
                file.write_bytes(data)
            self.add("items", {"number": number, "record": record})
        elif known["instance_id"] != record["instance_id"]:
            raise ValueError(f"item {number} is not the one that {self.run.folder} began with")


@contextmanager
def writing(folder: Path, header: Row) -> Iterator[Writer]:
    """Start a run or go on with it, and keep other runs out meanwhile."""
    from filelock import FileLock, Timeout

    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; give a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    if any(not p.name.startswith(".") for p in folder.iterdir()) and not _header(folder):
        raise ValueError(f"{folder} holds other files, and no run; give a new folder")
    try:
        held = FileLock(folder / LOCK, blocking=False).acquire()
    except Timeout:
        raise ValueError(f"another run is writing to {folder}") from None
    with held, ExitStack() as stack:
        header = {"generator": "graticule eval", "format_version": RUN_FORMAT_VERSION, **header}
        if (old := _header(folder)) and (change := _change(old, header)):
            if any(_rows(folder, "replies")):
                raise ValueError(f"{folder} holds a run {change}; give another folder with -o")
            _clear(folder)  # no reply is lost, and a mistyped model does not spoil the folder
        elif old:
            header = old | {name: header[name] for name in ("samples", "endpoint")}
        run = Run.read(folder) if _header(folder) else Run(folder, header, {}, {}, {})
        write_whole(folder / HEADER, json.dumps(header, indent=2).encode() + b"\n")
        (folder / PICTURES).mkdir(exist_ok=True)
        logs = {log: stack.enter_context(_appending(folder, log)) for log in _LOGS}
        yield Writer(Run(folder, header, run.records, run.replies, run.failures), logs)


def _change(old: Row, new: Row) -> str | None:
    for name, value in new["settings"].items():
        if (was := old["settings"].get(name, False)) != value:
            return f"with {name} {json.dumps(was)}, not {json.dumps(value)}"
    if old["items"].get("identity") != new["items"]["identity"]:
        return f"of other items ({old['items'].get('count')} from {old['items'].get('name')})"
    if old["samples"] > new["samples"]:
        return f"with {old['samples']} samples an item, which can be raised but not lowered"
    return None


def _clear(folder: Path) -> None:
    for name in (*(f"{log}.jsonl" for log in _LOGS), PAGE, SUMMARY, TABLE):
        (folder / name).unlink(missing_ok=True)
    for picture in (folder / PICTURES).glob("*.webp"):
        if re.fullmatch(r"[0-9]{6,}(-small)?", picture.stem):
            picture.unlink()


@contextmanager
def _appending(folder: Path, log: str) -> Iterator[IO[bytes]]:
    with (folder / f"{log}.jsonl").open("a+b") as file:
        file.seek(0)
        if tail := b"".join(line for line in file if not line.endswith(b"\n")):
            if _parsed(tail, log):
                file.write(b"\n")
            else:
                file.truncate(file.tell() - len(tail))
        yield file
