"""What a task returns, and how one is declared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from scenes import Figure, OptionCards, Rng, Sheet
from tasks.core.evidence import Evidence, Legible, Shown
from tasks.core.params import Param, Params
from tasks.core.projection import BoxOf, Each, Projection, RenderMap


@dataclass(frozen=True)
class Answer:
    """`value` is a valid reply as it stands."""

    type: str
    value: Any

    def as_json(self) -> dict[str, Any]:
        return {"type": self.type, "value": self.value}


@dataclass(frozen=True)
class Problem:
    """A question's meaning: no pixels, colours or fonts. Nodes are named by their roles."""

    figure: Figure
    answer: Answer
    annotation: Projection
    evidence: tuple[Evidence, ...]
    facts: Mapping[str, Any]  # JSON-ready; becomes the execution trace and fixes the problem's id
    render_map: RenderMap = field(default_factory=dict)
    prompt_keys: Mapping[str, str] = field(default_factory=dict)  # further layers: name → key

    @property
    def options(self) -> dict[str, str] | None:
        """What each card shows, when the figure is a sheet with cards."""
        if not isinstance(self.figure, Sheet):
            return None
        return {label: str(content) for label, content in self.figure.options.contents.items()}

    @property
    def all_evidence(self) -> tuple[Evidence, ...]:
        """The task's evidence, and what every task needs: the annotated node and the cards."""
        needed = [*self.evidence, Shown(self.annotation.role)]
        if isinstance(self.figure, Sheet):
            needed.append(Shown(OptionCards.card()))
            needed += map(Legible, self.figure.options.writing())
        return tuple(needed)

    @property
    def full_render_map(self) -> RenderMap:
        cards = {"item_bboxes_px": Each(BoxOf(OptionCards.card()))} if self.options else {}
        return {**cards, **self.render_map}


Sampler = Callable[[Rng, Params], Problem]


@dataclass(frozen=True)
class Task:
    sample: Sampler
    domain: str
    scene: str
    prompts: str  # the bundle's id
    params: Mapping[str, Param]
    version: int  # raised whenever what the task produces changes

    @property
    def objective(self) -> str:
        return self.sample.__name__

    @property
    def id(self) -> str:
        return f"task_{self.domain}__{self.scene}__{self.objective}"

    @property
    def summary(self) -> str:
        return (self.sample.__doc__ or "").strip().partition("\n")[0]


def task(
    *,
    domain: str,
    scene: str,
    prompts: str,
    params: Mapping[str, Param] | None = None,
    version: int = 1,
) -> Callable[[Sampler], Task]:
    """Make a task of a function. Its name is the objective, and its docstring the summary."""
    return lambda sample: Task(sample, domain, scene, prompts, params or {}, version)
