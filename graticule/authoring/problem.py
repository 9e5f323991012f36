"""What a task returns, and how one is declared."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from graticule.authoring import errors
from graticule.authoring.answer import Answer
from graticule.authoring.params import Param, Params, suggestion
from scenes import Figure, OptionCards, Sheet
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Step
from scenes.reading.evidence import Evidence, Legible, Shown
from scenes.reading.pixels import Reader
from scenes.reading.projection import BoxOf, Each, Projection, RenderMap, SetOf
from scenes.reading.sight import Sight

# The kinds of reasoning that a task may need, named as in the specifications.
FAMILIES = (
    "direct_retrieval",
    "filtering",
    "counting",
    "comparison",
    "ranking",
    "aggregation",
    "logical_composition",
    "spatial_relations",
    "topology",
    "transformation",
    "state_update",
    "formula_evaluation",
    "matching",
)


@dataclass(frozen=True)
class Problem:
    """A question's meaning: no pixels, colours or fonts. Nodes are named by their roles."""

    figure: Figure
    answer: Answer
    annotation: Projection | SetOf
    evidence: Sequence[Evidence]
    facts: Mapping[str, Any]  # JSON-ready; becomes the execution trace, and tells problems apart
    render_map: RenderMap = field(default_factory=dict)
    prompt_keys: Mapping[str, str] = field(default_factory=dict)  # further layers: name → key
    prompt_fields: Mapping[str, Any] = field(default_factory=dict)  # for $name in the phrasings
    solution: Sequence[Step] = ()
    fitting: Sequence[Any] | None = None  # with no reread: every answer that the figure allows
    moving: tuple[str, ...] = ()  # roles that may pass over text, or carry it out of sight
    position: float | None = None  # where the answer lies in its range, from 0 to 1
    reader: Reader | None = None  # in place of the task's, where it varies with the figure
    colored: tuple[str, ...] = ()  # roles whose colour is meaning, which every look then keeps
    level: int | None = None  # the task sets it only where it is not the one asked for or drawn
    reread: Callable[[Sight], Any] | None = None  # gives the answer from the picture alone
    kind: str | None = None  # of question, such as "count", whose usual wording it may use
    given: tuple[str, ...] = ()  # the names of what its answer takes from the prompt

    @property
    def cards(self) -> OptionCards | None:
        shown = self.figure.options if isinstance(self.figure, Sheet) else self.figure
        return shown if isinstance(shown, OptionCards) else None

    @property
    def options(self) -> dict[str, str] | None:
        """What each card shows, if there are cards."""
        return {k: str(figure) for k, figure in self.cards.contents.items()} if self.cards else None

    @property
    def all_evidence(self) -> tuple[Evidence, ...]:
        """The task's evidence, and what every task needs: the annotated node and the cards."""
        needed = list(self.evidence)
        named = {role for need in needed if isinstance(need, Shown) for role in need.roles}
        needed += (Shown(part.role) for part in self.annotation.parts if part.role not in named)
        if self.cards:
            needed.append(Shown(OptionCards.card()))
            needed += map(Legible, self.cards.writing())
        return tuple(needed)

    @property
    def full_render_map(self) -> RenderMap:
        cards = {"item_bboxes_px": Each(BoxOf(OptionCards.card()))} if self.cards else {}
        return {**cards, **self.render_map}


def _check(problem: Problem) -> None:
    """Refuse at once what would otherwise fail later, far from its cause."""
    if not isinstance(problem, Problem):
        raise ValueError(f"a task returns a Problem, and this one returned {problem!r}")
    expected = [
        ("the figure", "have a draw method", hasattr(problem.figure, "draw")),
        ("the answer", "be an Answer", isinstance(problem.answer, Answer)),
        ("the annotation", "be such as BoxOf(role)", hasattr(problem.annotation, "parts")),
        ("the evidence", "list such as Legible(role)", _all_have("findings", problem.evidence)),
        ("the solution", "list Steps", _all_have("roles", problem.solution)),
    ]
    for what, must, does in expected:
        if not does:
            raise ValueError(f"{what} must {must}")
    try:
        json.dumps(problem.facts)
    except TypeError as error:
        raise ValueError(f"the facts must be plain JSON values: {error}") from None


def _all_have(attribute: str, parts: object) -> bool:
    return isinstance(parts, Sequence) and all(hasattr(part, attribute) for part in parts)


Sampler = Callable[[Draw, Params], Problem]


@dataclass(frozen=True)
class Shortcut:
    """A way to answer from part of the figure, and the most often that it may succeed.

    `leaves` takes a problem's facts, and gives the answers among which the shortcut must guess.
    """

    name: str
    leaves: Callable[[Mapping[str, Any]], Sequence[Any]]
    ceiling: float


@dataclass(frozen=True)
class Task:
    """See `task`."""

    sample: Sampler
    domain: str
    scene: str
    prompts: str | Mapping[str, Any]
    params: Mapping[str, Param] = field(default_factory=dict)
    version: int = 1
    levels: Sequence[Any] = ()
    reader: Reader | None = None
    shortcuts: Sequence[Shortcut] = ()
    no_twin: str | None = None
    showcase: Callable[[], Iterable[Params]] = tuple
    families: Sequence[str] = ()
    program: str | None = None
    incidental: Sequence[str] = ()
    own_mix: bool = False
    things: Mapping[str, str] = field(default_factory=dict)
    question: Callable[..., Any] | None = None  # of a scene's state, if `sample` is made from one

    def __post_init__(self) -> None:
        for family in self.families:
            if family not in FAMILIES:
                raise ValueError(f"unknown family {family!r}; {suggestion(family, FAMILIES)}")

    def problem(
        self,
        seed: int,
        level: int | None = None,
        pins: Params | None = None,
        *,
        counterfactual: bool = False,
        designs: str = "all",
    ) -> Problem:
        """The meaning of an instance. The task finds "level" and "designs" in its parameters."""
        if level is not None and not 1 <= level <= len(self.levels):
            known = f"levels 1 to {len(self.levels)}" if self.levels else "no levels"
            raise ValueError(f"{self.id} has {known}, so level cannot be {level}")
        if counterfactual and self.no_twin:
            raise ValueError(f"{self.id} has no counterfactual twin: {self.no_twin}")
        name, levels = (seed, self.id, "meaning"), len(self.levels) or 5
        pins = {**(pins or {}), "level": level, "designs": designs}
        rng = Draw(*name, counterfactual=counterfactual, level=level, levels=levels, pins=pins)
        with self.blamed():
            problem = self.sample(rng, pins)
            if not self.is_ours:
                _check(problem)
        if problem.level or not self.levels:
            return problem
        return replace(problem, level=rng.known_level)

    def identity(self, problem: Problem) -> Any:
        """JSON that is equal for problems that differ only in their style or their options."""
        options, ignored = problem.options or {}, {"correct_option_letter", *self.incidental}
        beside_figure = isinstance(problem.figure, Sheet)

        def by_option(value: Any) -> bool:
            return bool(options) and isinstance(value, Mapping) and value.keys() == options.keys()

        def essence(value: Any) -> Any:
            if by_option(value):  # the cards are the picture, in any order
                return sorted(map(essence, value.values()), key=repr)
            if not isinstance(value, Mapping):
                return value
            return {
                name: essence(part)
                for name, part in value.items()
                if name not in ignored and not (beside_figure and by_option(part))
            }

        return essence(problem.facts) or options.get(str(problem.answer.value))

    @property
    def defined(self) -> Callable[..., Any]:
        """The function that its author wrote."""
        return self.question or self.sample

    @cached_property
    def is_ours(self) -> bool:
        return errors.is_ours(self.defined.__module__ or "")

    @property
    def place(self) -> str:
        """Its file and line."""
        return f"{self.file}:{self.defined.__code__.co_firstlineno}"

    def blamed(self) -> AbstractContextManager[None]:
        """Within this, an error in a user's task is reported at their file and line."""
        return nullcontext() if self.is_ours else errors.blamed(self.file, self.place)

    @cached_property
    def file(self) -> Path:
        """Where the task is defined."""
        return Path(self.defined.__code__.co_filename).resolve()

    @property
    def objective(self) -> str:
        return self.defined.__name__

    @property
    def id(self) -> str:
        return f"task_{self.domain}__{self.scene}__{self.objective}"

    @property
    def program_signature(self) -> str:
        return self.program or f"{self.scene}.{self.objective}"

    @cached_property
    def answer_types(self) -> list[str]:
        """Of a problem at each level."""
        levels = range(1, len(self.levels) + 1) if self.levels else [None]
        return sorted({self.problem(0, level).answer.type for level in levels})

    @property
    def summary(self) -> str:
        return (self.defined.__doc__ or "").strip().partition("\n")[0]


def task(
    *,
    domain: str,
    scene: str,
    prompts: str | Mapping[str, Any],
    params: Mapping[str, Param] | None = None,
    version: int = 1,
    levels: Sequence[Any] = (),
    reader: Reader | None = None,
    shortcuts: Sequence[Shortcut] = (),
    no_twin: str | None = None,
    showcase: Callable[[], Iterable[Params]] = tuple,
    families: Sequence[str] = (),
    program: str | None = None,
    incidental: Sequence[str] = (),
    own_mix: bool = False,
    things: Mapping[str, str] | None = None,
) -> Callable[[Sampler], Task]:
    """Make a task of a function. Its name is the objective, and its docstring the summary.

    prompts: lists of phrasings by layer, or a .toml file beside the task's own that holds them.
    version: raise it whenever what the task produces changes.
    levels: a row for each, from 1. Its `str` says what the level changes in the meaning.
    reader, shortcuts: what the audit reads the pixels with, and the partial strategies to bound.
    no_twin: why no counterfactual twin makes sense, if none does.
    showcase: gives the pins of each variant that the gallery should show.
    families, program: the kinds of reasoning needed, and a signature other than scene.objective.
    incidental: names of facts that only say how a problem is presented, and so make it no other.
    own_mix: with no level asked for, it draws in its own way, and says which `Problem.level` fits.
    things: for grounding, what a viewer calls the nodes of a role, as in {"**/die[*]": "die/dice"}.
    """
    return partial(
        Task,
        domain=domain,
        scene=scene,
        prompts=prompts,
        params=params or {},
        version=version,
        levels=levels,
        reader=reader,
        shortcuts=shortcuts,
        no_twin=no_twin,
        showcase=showcase,
        families=families,
        program=program,
        incidental=incidental,
        own_mix=own_mix,
        things=things or {},
    )
