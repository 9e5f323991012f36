"""What a figure, a sampler and a question each say about a problem."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from scenes.reading.evidence import Evidence
from scenes.reading.projection import Projection, RenderMap, SetOf

Facts = Mapping[str, Any]  # as a shortcut is given them


class Step:
    """One step of a worked solution, and the roles of the nodes that it speaks of."""

    def __init__(self, text: str, *roles: str) -> None:
        self.text, self.roles = text, roles


@dataclass(frozen=True, kw_only=True)
class Notes:
    """Some of a `Problem`'s fields. A figure gives its own from a method `notes()`."""

    annotation: Projection | SetOf | None = None
    evidence: Sequence[Evidence] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    render_map: RenderMap = field(default_factory=dict)
    prompt_keys: Mapping[str, str] = field(default_factory=dict)
    prompt_fields: Mapping[str, Any] = field(default_factory=dict)
    solution: Iterable[Step] = ()  # a generator is run only for a problem that is made
    moving: tuple[str, ...] = ()
    colored: tuple[str, ...] = ()
    position: float | None = None
    level: int | None = None


def merged(*notes: Notes) -> dict[str, Any]:
    """All their fields in one. Lists and mappings are joined, and a later value wins."""
    fields: dict[str, Any] = {}
    for name in ("evidence", "solution", "moving", "colored"):
        fields[name] = tuple(part for note in notes for part in getattr(note, name))
    for name in ("facts", "render_map", "prompt_keys", "prompt_fields"):
        fields[name] = {key: part for note in notes for key, part in getattr(note, name).items()}
    for name in ("annotation", "position", "level"):
        given = (getattr(note, name) for note in reversed(notes))
        fields[name] = next((value for value in given if value is not None), None)
    return fields
