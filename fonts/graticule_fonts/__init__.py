"""The bundled font files and their catalogue."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent

# For formulas alone. It is no family, so text never falls back to it.
MATH_FONT = _HERE / "files" / "stix-two-math" / "STIXTwoMath-Subset.ttf"


@dataclass(frozen=True)
class Family:
    """A font family; `files` maps "regular", "bold" and "italic" to the faces that it has."""

    name: str
    kind: str
    licence: str
    files: dict[str, Path]


@cache
def catalogue() -> tuple[Family, ...]:
    """Every bundled family, in fallback order."""
    entries = tomllib.loads((_HERE / "catalogue.toml").read_text(encoding="utf-8"))
    return tuple(
        Family(
            name,
            kind=entry.pop("kind"),
            licence=entry.pop("licence"),
            files={style: _HERE / "files" / file for style, file in entry.items()},
        )
        for name, entry in entries.items()
    )
