"""Tasks whose states are found by trial: a document is filled in until its question is fair."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from operator import itemgetter
from typing import Any

from graticule import Draw, Found, NoAnswer, Posed, Rng, SceneKind, Shortcut, Task, Told
from scenes.meaning.search import varied

Pose = Callable[[Rng, Rng, Any], Posed]
Question = Callable[..., Found]
_PATIENCE, _FILLINGS = 40, 3000


def searched(
    scene: SceneKind,
    wording: Mapping[str, Any],
    pose: Pose,
    families: Sequence[str],
    *,
    defeats: Sequence[str] = (),
    bounds: Mapping[str, float] | None = None,
) -> Callable[[Question], Task]:
    """A task posed by `pose(blank, rng, level)`, which may raise `NoAnswer` to be tried again.

    The stream `blank` draws the empty document and all that the prompt says, and `rng` fills it in.
    A twin is the same blank, filled in so as to have another answer.

    A question says what each shortcut would answer, by name in its facts. States in which one that
    it `defeats` is right are refused. Where answers are few, that would be a hint, so `bounds`
    gives a ceiling instead.
    """
    ceilings = {**dict.fromkeys(defeats, 0.01), **(bounds or {})}

    def declare(question: Question) -> Task:
        def fillings(
            rng: Rng, level: Any, blank: int, tries: range, defeats: Sequence[str] = defeats
        ) -> Iterator[tuple[Posed, Any]]:
            for attempt in tries:
                try:
                    posed = pose(rng.fork("blank", blank), rng.fork(blank, attempt), level)
                    found = question(posed.figure, **_values(posed.given))
                except NoAnswer:
                    continue
                if all(found.facts.get(name) != found.answer.value for name in defeats):
                    yield posed, found.answer.value

        def sample(rng: Draw, level: Any) -> Posed:
            usable = (
                (blank, first)
                for blank in count()
                for first in islice(fillings(rng, level, blank, range(_PATIENCE)), 1)
            )
            blank, first = next(usable)
            # On a rare blank a shortcut nearly always works, and a twin must allow it.
            others = chain(
                fillings(rng, level, blank, range(_PATIENCE, 10 * _PATIENCE)),
                fillings(rng, level, blank, range(_PATIENCE, _FILLINGS), ()),
            )
            posed, _ = varied(rng, first, lambda last: next(others, last), itemgetter(1))
            return replace(posed, facts=json.loads(json.dumps(vars(posed.figure))))

        shortcuts = [_shortcut(name, ceiling) for name, ceiling in ceilings.items()]
        return scene.task(wording, sample=sample, families=families, shortcuts=shortcuts)(question)

    return declare


def _values(given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: told.value if isinstance(told, Told) else told for name, told in given.items()}


def _shortcut(name: str, ceiling: float) -> Shortcut:
    return Shortcut(name, lambda facts: [facts.get(name)], ceiling)
