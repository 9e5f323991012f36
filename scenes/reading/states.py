"""Compares the state that was reread with the one that was drawn."""

import dataclasses
import math
from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, Self


class Near(float):
    """A measurement, which agrees with any number `within` so much of it."""

    within: float

    def __new__(cls, value: float, within: float) -> Self:
        measured = super().__new__(cls, value)
        measured.within = within
        return measured


def unseen(default: Any = dataclasses.MISSING) -> Any:
    """A field of a state that no answer depends on, and that a reread need not recover."""
    return dataclasses.field(default=default, metadata={"unseen": True})


def differences(drawn: Any, seen: Any, name: str) -> Iterator[str]:
    """Where two states differ, each as a sentence about `name` or a part of it."""
    drawn_parts, seen_parts = _parts(drawn), _parts(seen)
    if drawn_parts is not None and seen_parts is not None:
        related = isinstance(drawn, type(seen)) or not dataclasses.is_dataclass(seen)
        if related and drawn_parts.keys() == seen_parts.keys():
            for key, part in drawn_parts.items():
                yield from differences(part, seen_parts[key], name + key)
            return
    elif isinstance(seen, float) and isinstance(drawn, Real):
        if math.isclose(seen, drawn, abs_tol=getattr(seen, "within", 1e-9)):
            return
    elif drawn == seen:
        return
    yield f"the picture has {name} = {_brief(seen)}, not {_brief(drawn)}"


def _parts(state: Any) -> dict[str, Any] | None:
    if dataclasses.is_dataclass(state):
        fields = dataclasses.fields(state)
        shown = (field.name for field in fields if field.compare and "unseen" not in field.metadata)
        return {f".{name}": getattr(state, name) for name in shown}
    if isinstance(state, Mapping):
        return {f"[{key!r}]": part for key, part in state.items()}
    if isinstance(state, Sequence) and not isinstance(state, str):
        return {f"[{index}]": part for index, part in enumerate(state)}
    return None


def _brief(state: Any) -> str:
    text = repr(state)
    return text if len(text) <= 160 else text[:159] + "…"
