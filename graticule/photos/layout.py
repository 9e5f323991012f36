"""A photo set on disk: data/manifest.json, data/images and data/ground_truth/<name>.json."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from graticule.files import tables
from graticule.grading import RecordError, truth
from graticule.grading.instrument import Instrument
from graticule.instance.request import FORMAT_VERSION, digest

if TYPE_CHECKING:
    import PIL.Image

SET_FORMAT_VERSION = 1
MANIFEST = "manifest.json"
TASK = "task_instruments__analog_instrument__read_instrument"
READING_FIELDS = (
    "instrument_type",
    "reading",
    "unit",
    "scale_max",
    "scale_min",
    "division",
    "alternates",
)

_NAME = re.compile(r"(?!\.)[^\x00-\x1f/\\:*?\"<>|]{1,120}")
_BUNDLE = "instruments/analog_instrument/instruments_analog_instrument_v1.toml"


class Fault(NamedTuple):
    """Something wrong with a set. One that is not `fatal` does not stop it from being used."""

    file: str
    field: str
    problem: str
    fatal: bool = True

    def __str__(self) -> str:
        return f"{self.file}: {self.field} {self.problem}".replace(":  ", ": ")


@dataclass(frozen=True)
class Photo:
    name: str
    file: Path
    entry: Mapping[str, Any]  # in the manifest
    ground_truth: Mapping[str, Any]

    def image(self) -> "PIL.Image.Image":
        from graticule.files import pictures

        return pictures.read(self.file)

    def record(self) -> dict[str, Any]:
        """A record like a generated one's, whose id is the photo's name."""
        from graticule.files import pictures

        value = {key: self.ground_truth[key] for key in READING_FIELDS if key in self.ground_truth}
        system, prompt = (_prompts()[layer]["read_instrument"][0] for layer in ("system", "task"))
        return {
            "format_version": FORMAT_VERSION,
            "instance_id": self.name,
            "problem_id": digest(TASK, self.name, value),
            "group_id": self.name,
            "task": TASK,
            "domain": "instruments",
            "scene_id": "analog_instrument",
            "level": None,
            "look": "real",
            "file_name": self.entry["image"],
            "source": self.entry.get("source"),
            "license": _licence(self.entry),
            "verification": _verification(self.ground_truth),
            "image_size": list(pictures.size(self.file)),
            "system_prompt": system,
            "prompt_mode": "answer_only",
            "prompt": prompt,
            "options": None,
            "answer_gt": {"type": "instrument_reading", "value": value},
            "annotation_gt": None,
        }


@cache
def _prompts() -> dict[str, Any]:
    return tomllib.loads(
        resources.files("graticule_catalogue").joinpath(_BUNDLE).read_text("utf-8")
    )


def _licence(entry: Mapping[str, Any]) -> Any:
    return entry.get("license") or entry.get("licence")


def _verification(ground_truth: Mapping[str, Any]) -> Any:
    return next((v for k, v in ground_truth.items() if re.match("verification|reasoning", k)), None)


def data_folder(root: Path) -> Path:
    """The data folder of a set that is named by its root, its data folder or its manifest."""
    if root.name == MANIFEST:
        return root.parent
    return (
        root
        if (root / MANIFEST).exists() and not (root / "data" / MANIFEST).exists()
        else root / "data"
    )


def inside(folder: Path, relative: str) -> Path:
    """A path under a folder. One that leaves it, by `..` or by a link, is refused."""
    path = folder / relative.replace("\\", "/")
    if "\0" in relative or not path.resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"{relative!r} leads outside {folder}")
    return path


def check_name(name: object) -> str:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise truth.wrong("name", "usable as a file's name, without slashes", name)
    return name


def read_json(file: Path) -> dict[str, Any]:
    try:
        value = json.loads(tables.read_unicode(file))
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"is not valid JSON: {error}") from None
    if not isinstance(value, dict):
        raise ValueError("must hold a JSON object")
    return value


def read_manifest(data: Path) -> dict[str, Any]:
    manifest = read_json(inside(data, MANIFEST))
    if truth.number(manifest.get("format_version", 1), "format_version") > SET_FORMAT_VERSION:
        raise RecordError("format_version", "is newer than this Graticule reads; upgrade it")
    if not isinstance(manifest.get("images"), list):
        raise truth.wrong("images", "a list", manifest.get("images"))
    return manifest


def reading_faults(value: Mapping[str, Any]) -> list[RecordError]:
    """Every field of a ground truth that cannot be scored against, not only the first."""
    clock = ":" in str(value.get("reading")) or "clock" in str(value.get("instrument_type")).lower()
    stand_ins = {
        "instrument_type": "gauge",
        "reading": "1:00" if clock else 0,
        "scale_max": 1e99,
        "scale_min": -1e99,
    }
    faults: dict[str, RecordError] = {}
    while True:
        try:
            Instrument({**value, **{field: stand_ins.get(field) for field in faults}})
            return list(faults.values())
        except RecordError as error:
            if (field := error.field.partition("[")[0]) in faults:
                return list(faults.values())
            faults[field] = error


def reading_doubts(value: Mapping[str, Any]) -> Iterator[RecordError]:
    """What can be scored against, but is probably a slip."""
    instrument = Instrument(value)
    for scale in instrument.scales[:1]:
        high = truth.number(value["scale_max"], "scale_max")
        if scale.true.number > high or (
            value.get("scale_min") is not None and scale.true.number < high - scale.span
        ):
            yield RecordError("reading", f"is {value['reading']}, which is off the scale")
        if not scale.true.unit:
            yield RecordError("unit", "is missing")


class Survey:
    """Reads a whole set, collecting its usable photos and every fault."""

    def __init__(self, root: Path, *, decode: bool = False) -> None:
        self.data, self.decode = data_folder(root), decode
        self.photos: list[Photo] = []
        self.faults: list[Fault] = []
        manifest = self._attempt(MANIFEST, "", lambda: read_manifest(self.data))
        if manifest is None:
            return
        if not manifest["images"]:
            self._note(MANIFEST, "images", "is empty; file a photo with `graticule photos add`")
        self._names: set[str] = set()
        self._files: set[Path] = set()
        for i, entry in enumerate(manifest["images"]):
            if isinstance(entry, dict):
                self._entry(f"images[{i}].", entry)
            else:
                self._note(MANIFEST, f"images[{i}]", "must be an object")
        for file in sorted([*self.data.glob("ground_truth/*.json"), *self.data.glob("images/*.*")]):
            if file.resolve() not in self._files and not file.name.startswith("."):
                self._note(file.relative_to(self.data), "", "is not in the manifest", fatal=False)

    def _note(self, file: str | Path, field: str, problem: str, *, fatal: bool = True) -> None:
        self.faults.append(Fault(str(self.data / file), field, problem, fatal))

    def _attempt(self, file: str, field: str, step: Callable[[], Any]) -> Any:
        try:
            return step()
        except RecordError as error:
            holder, dot, _ = field.rpartition(".")
            self._note(file, holder + dot + error.field, error.problem)
        except OSError as error:
            named = f"{error.filename} " if field else ""
            self._note(file, field, f"{named}cannot be opened: {error.strerror}")
        except ValueError as error:
            self._note(file, field, str(error))
        return None

    def _entry(self, at: str, entry: dict[str, Any]) -> None:
        name = self._attempt(MANIFEST, at + "name", lambda: check_name(entry.get("name")))
        file = self._attempt(MANIFEST, at + "image", lambda: self._picture(entry.get("image")))
        for field, value in (("source", entry.get("source")), ("license", _licence(entry))):
            if not value:
                self._note(MANIFEST, at + field, "is missing", fatal=False)
        if name is None:
            return
        if name.casefold() in self._names:
            self._note(MANIFEST, at + "name", f"{name!r} is used twice")
            return
        self._names.add(name.casefold())
        place = f"ground_truth/{name}.json"
        self._files.add((self.data / place).resolve())
        value = self._attempt(place, "", lambda: read_json(inside(self.data, place)))
        if value is None:
            return
        faults = reading_faults(value)
        for error in faults or reading_doubts(value):
            self._note(place, error.field, error.problem, fatal=bool(faults))
        if not _verification(value):
            self._note(place, "verification", "is missing", fatal=False)
        if file and not faults:
            self.photos.append(Photo(name, file, entry, value))

    def _picture(self, relative: object) -> Path:
        from graticule.files import pictures

        place = truth.text(relative, "image")
        self._files.add((self.data / place.replace("\\", "/")).resolve())
        file = inside(self.data, place)
        if file.exists() and not file.is_file():
            raise ValueError(f"{file} is not a file")
        (pictures.read if self.decode else pictures.size)(file)
        return file


def photos(root: Path) -> list[Photo]:
    """The photos of a set, or an error if any cannot be used."""
    survey = Survey(root)
    if fatal := [fault for fault in survey.faults if fault.fatal]:
        more = f" (and {len(fatal) - 1} more; run `graticule photos check`)" if fatal[1:] else ""
        raise ValueError(f"{fatal[0]}{more}")
    return survey.photos
