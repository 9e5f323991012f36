"""Samplers that pass over the positions in which a shortcut would be right."""

from collections.abc import Callable
from typing import Any

from graticule import Draw, Posed, Shortcut
from scenes.meaning.search import redrawn

Measure = Callable[[Any], Any]


def misled(
    draw: Callable[[Draw, Any], Any], answer: Measure, shortcut: str, decoy: Measure
) -> dict[str, Any]:
    """A task's sampler and its shortcut. The `answer` is never nil, nor the same as the `decoy`."""

    def fair(state: Any) -> Any:
        return found if (found := answer(state)) and found != decoy(state) else None

    def sample(rng: Draw, level: Any) -> Posed:
        state = redrawn(rng, lambda: draw(rng, level), fair)
        return Posed(state, facts={"decoy": decoy(state)})

    return {"sample": sample, "shortcuts": [Shortcut(shortcut, lambda f: [f["decoy"]], 0.02)]}
