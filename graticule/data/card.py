"""What a dataset says of itself: its card, and the versions that its bytes depend on."""

import json
import platform
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from graticule.data.layout import COLUMNS, JSON_COLUMNS
from graticule.data.parquet import plain
from graticule.instance.request import digest
from scenegraph.render.raster import CAIRO_VERSION

_PACKAGES = (
    "graticule numpy opencv-python-headless pillow pyarrow pycairo shapely uharfbuzz zlib-ng"
)

# Its one file does not exist, so that `load_dataset` refuses the folder.
UNFINISHED = """---
configs:
- config_name: default
  data_files: this-dataset-is-unfinished.parquet
---
# An unfinished dataset

Run the same command again to finish it.
"""

_BODY = """
# Graticule dataset

{total:,} generated visual-reasoning problems: {splits}.

| Task | Version | Weight | Drawn from |
|---|---|---|---|
{tasks}

{replaced}Splits share no {apart}.{held}
`manifest.json` holds the arguments, versions and hashes, and
`traces/` says how each picture was drawn and where its parts lie.

Ask `prompt` about `image`, after any `system_prompt`. `graticule.score(reply, row)` grades a reply,
and `solution` is a worked one. These columns hold JSON text: {columns}.

From this folder:

```sh
graticule verify .
python -c "import datasets, os; print(datasets.load_dataset(os.getcwd()))"
```

The pictures are synthetic and the answers are computed, not labelled by people or by models.
"""


@cache
def versions() -> dict[str, str]:
    found = {"platform": f"{platform.system()} {platform.machine()}", "cairo": CAIRO_VERSION}
    for package in _PACKAGES.split():
        with suppress(PackageNotFoundError):
            found[package] = version(package)
    return found


def _described(kind: Any) -> dict[str, Any]:
    if isinstance(kind, Mapping):
        return {"struct": [{"name": name, **_described(part)} for name, part in kind.items()]}
    return {"list": kind[0]} if isinstance(kind, list) else {"dtype": plain(kind)}


def header(
    files: Mapping[str, str], columns: Mapping[str, Any] | None = None, contents: str = ""
) -> str:
    """A card's front matter, from each split's pattern of files. JSON is YAML too.

    `load_dataset` keys its cache on this alone, so `contents` must change whenever the rows do.
    """
    data_files = [{"split": split, "path": pattern} for split, pattern in files.items()]
    fields: dict[str, Any] = {
        "task_categories": ["visual-question-answering"],
        "tags": ["synthetic", "graticule"],
        "configs": [{"config_name": "default", "data_files": data_files}],
    }
    if contents:
        fields["configs"][0]["description"] = f"Contents {contents}"
    if columns:  # or a column that is null throughout one split would have another type there
        fields["dataset_info"] = {"features": _described(columns)["struct"]}
    return "---\n" + "".join(f"{k}: {json.dumps(v)}\n" for k, v in fields.items()) + "---\n"


def _replaced(replacements: list[dict[str, Any]]) -> str:
    if not replacements:
        return ""
    total = sum(replacement["count"] for replacement in replacements)
    return f"{total:,} stand in for others, which `replaced` in the manifest lists.\n\n"


def card(manifest: Mapping[str, Any]) -> str:
    arguments, splits = manifest["arguments"], manifest["splits"]
    pattern = "{}/*" if manifest["format"] == "folder" else "data/{}-*"
    tasks = []
    for source in arguments["tasks"]:
        drawn = (
            f"{k}: {', '.join(str(v) for v, _ in values)}"
            for k, values in source["choices"].items()
        )
        cells = source["task"], manifest["task_versions"][source["task"]], f"{source['weight']:g}"
        tasks.append("| `{}` | {} | {} | {} |".format(*cells, "; ".join(drawn)))
    held = " and ".join(arguments["hold_out"])
    files = {split: pattern.format(split) for split in splits}
    return header(files, {"image": "image", **COLUMNS}, digest(manifest["files"])) + _BODY.format(
        total=manifest["count"],
        splits=", ".join(f"{count:,} in {split}" for split, count in splits.items()),
        tasks="\n".join(tasks),
        replaced=_replaced(manifest["replaced"]),
        apart=arguments["disjoint"],
        held=f" Some {held} appear only outside the training split." if held else "",
        columns=", ".join(f"`{name}`" for name in JSON_COLUMNS),
    )
