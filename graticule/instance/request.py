"""Everything that fixes one instance, as a single value that its record stores whole."""

import hashlib
import json
import math
import numbers
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

FORMAT_VERSION = 2
MODES = ("answer_only", "answer_and_annotation")
LOOKS = ("clean", "print", "photo")
MAX_STRENGTH = 1.5
FRAMES = ("pixels", "norm1000", "norm1000_yx")
REPLY_FORMATS = ("json", "boxed", "tags")
GROUNDINGS = ("point", "box", "describe")
CONVENTIONS = ("reply_format", "system_prompt", "zooms")  # which stored items can be given anew
MAX_ZOOMS, MAX_PANELS = 16, 25
LAYOUTS = ("auto", "roomy", "compact")
POOLS = ("all", "seen", "unseen")
SPLITS = ("train", "validation", "test")
TWINS = ("original", "style", "counterfactual")
REPLY_FIELDS = ("instrument_type", "reading", "unit", "scale_max", "confidence")  # of an instrument
_CHOICES = {
    "look": LOOKS,
    "mode": MODES,
    "frame": FRAMES,
    "fonts": POOLS,
    "designs": POOLS,
    "layout": LAYOUTS,
    "reply_format": REPLY_FORMATS,
}
# Stored and hashed only where they are set, so that an instance that uses none keeps its id.
_UNSET = {"reply_format": "json", "system_prompt": None, "zooms": 0, "panels": 1, "grounding": None}


@dataclass(frozen=True)
class Request:
    """The arguments of `generate`. `style_seed` defaults to `seed`."""

    task: str
    seed: int
    style_seed: int | None = None
    level: int | None = None
    look: str = "clean"
    scale: float = 1.0
    mode: str = "answer_only"
    params: Mapping[str, Any] = field(default_factory=dict)
    frame: str = "pixels"
    allow_illegible: bool = False
    twin: str | None = None
    strength: float = 1.0
    backgrounds: str | None = None
    max_pixels: int | None = None
    multiple: int = 1
    fonts: str = "all"
    designs: str = "all"
    layout: str = "auto"
    reply_format: str = "json"
    system_prompt: str | None = None
    zooms: int = 0
    panels: int = 1
    grounding: str | None = None

    def __post_init__(self) -> None:
        style_seed = self.seed if self.style_seed is None else self.style_seed
        vars(self)["style_seed"] = style_seed
        for name in ("seed", "style_seed", "level", "max_pixels", "multiple", "zooms", "panels"):
            if (value := getattr(self, name)) is None and name in ("level", "max_pixels"):
                continue
            if isinstance(value, bool) or not isinstance(value, numbers.Integral):
                raise ValueError(f"{name} must be an integer, not {value!r}")
            vars(self)[name] = int(value)
        if not isinstance(self.scale, numbers.Real) or not 0 < self.scale < math.inf:
            raise ValueError(f"scale must be a finite, positive number, not {self.scale!r}")
        for name, known in _CHOICES.items():
            if (choice := getattr(self, name)) not in known:
                raise ValueError(f"{name} must be one of {', '.join(known)}, not {choice!r}")
        if self.multiple < 1:
            raise ValueError(f"multiple must be 1 or more, not {self.multiple}")
        if self.max_pixels is not None and self.max_pixels < self.multiple**2:
            raise ValueError(
                f"max_pixels must be at least {self.multiple**2}, not {self.max_pixels}"
            )
        if not isinstance(self.allow_illegible, bool):
            raise ValueError(f"allow_illegible must be true or false, not {self.allow_illegible!r}")
        if self.twin not in (None, *TWINS):
            raise ValueError(f"twin must be one of {', '.join(TWINS)}, not {self.twin!r}")
        if not isinstance(self.params, Mapping):
            raise ValueError(f"params must map names to values, not be {self.params!r}")
        if not isinstance(self.strength, numbers.Real) or not 0 <= self.strength <= MAX_STRENGTH:
            raise ValueError(f"strength runs from 0 to {MAX_STRENGTH}, not {self.strength!r}")
        if self.backgrounds is not None and self.look != "photo":
            raise ValueError(f"backgrounds are for the photo look, not for {self.look}")
        self._check_asking()
        vars(self)["strength"] = 1.0 if self.look == "clean" else float(self.strength)
        vars(self)["scale"] = float(self.scale)

    def _check_asking(self) -> None:
        if not isinstance(self.system_prompt, str | None):
            raise ValueError(f"system_prompt must be text, not {self.system_prompt!r}")
        if not 0 <= self.zooms <= MAX_ZOOMS:
            raise ValueError(f"zooms runs from 0 to {MAX_ZOOMS}, not {self.zooms}")
        if not 1 <= self.panels <= MAX_PANELS:
            raise ValueError(f"panels runs from 1 to {MAX_PANELS}, not {self.panels}")
        if self.panels > 1 and not self.zooms:
            raise ValueError("panels are too small to read without the zoom tool; give zooms too")
        if self.grounding not in (None, *GROUNDINGS):
            known = ", ".join(GROUNDINGS)
            raise ValueError(f"grounding must be one of {known}, not {self.grounding!r}")
        if self.grounding and (self.zooms or self.twin):
            raise ValueError("a grounding question can have neither zooms nor twins")

    @property
    def meaning(self) -> tuple[Any, ...]:
        """What fixes the problem, whatever its style."""
        return self.seed, self.level, self.params, self.designs

    def command(self, task: str, output: str) -> str:
        """The `render` command with these arguments."""
        words, usual = (
            ["graticule", "render", task, "--seed", str(self.seed)],
            Request(task, self.seed),
        )
        for name, value in vars(self).items():
            if name == "params":
                words += (word for pin in value.items() for word in ("--set", "{}={}".format(*pin)))
            elif name != "task" and value != getattr(usual, name):
                words += [f"--{name.replace('_', '-')}", str(value)][: 1 if value is True else 2]
        return shlex.join([*words, "-o", output])

    def as_json(self) -> dict[str, Any]:
        stored = {k: v for k, v in vars(self).items() if k not in _UNSET or v != _UNSET[k]}
        return stored | {"params": dict(self.params)}


def digest(*parts: object) -> str:
    """An id for some JSON values."""
    text = json.dumps(parts, sort_keys=True, separators=(",", ":"))
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()
