"""Deals each index of a split an instance that belongs there and can be read, or a replacement."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from graticule.authoring import Problem, registry
from graticule.data.caches import BUDGET
from graticule.data.fitting import NOT_OF_ONE_INSTANCE, refusal, too_large
from graticule.data.recipe import Recipe, Source
from graticule.data.surveying import Cell, Sample, Survey, survey
from graticule.instance.item import IllegibleError, Item
from graticule.instance.request import SPLITS, Request
from scenegraph.limits import check_pixel_size
from scenes import Rng

T = TypeVar("T")
Level = int | Mapping[str, float] | None  # one for every task, or a curriculum's aim for each

TOO_FEW, TOO_LARGE = "too few problems to hold some out", "not legible at this size"
_OWN_CHOICES, _OTHER_SOURCES = 6, 40  # drawn for a replacement, before all are taken in turn
_MANY_SOURCES = 20  # in a smaller mixture, no level is left out without a trial
_SEEDS, _TWIN_SEEDS = 4000, 20_000  # searched for a problem of a split, and for a pair
_ALIKE, _FAILURES = 6, 120  # problems drawn with one answer, and drawn in vain for one index


class TooFewProblems(ValueError):
    """No task of a mixture can be divided, so a held-out split would be empty."""


class Replacement(NamedTuple):
    """An instance that the mixture asked for, and why another took its place."""

    task: str
    level: int | None
    reason: str

    def __str__(self) -> str:
        level = f" at level {self.level}" if self.level else ""
        return f"{self.task}{level}: {self.reason}"


class Dealer:
    """What an index gets depends on the recipe, the split and the level, and on nothing before.

    `replacements` counts those made so far. With `warn`, the first of each kind is logged.
    """

    def __init__(self, recipe: Recipe, split: str, *, warn: bool = False) -> None:
        if split not in SPLITS:
            raise ValueError(f"split must be one of {', '.join(SPLITS)}, not {split!r}")
        self.recipe, self.split, self.warn = recipe, split, warn
        self.replacements = Counter[Replacement]()
        self._reserved: dict[str, frozenset[str]] = {}

    def deal(self, index: int, use: Callable[[Item], T], level: Level = None) -> list[T]:
        """`use` of an instance and of any twins. An instance for which it raises is replaced too.

        `level` stands in for the mixture's own.
        """
        BUDGET.note_instance()
        first: Replacement | None = None
        failures: list[Exception] = []
        for turn, (template, rng) in enumerate(self._templates(index, level)):
            drawn_level = template.level  # a task with a mix of its own says so only once sampled
            if reason := self._obstacle(template, hurried=turn < _OWN_CHOICES + _OTHER_SOURCES):
                first = first or Replacement(template.task, template.level, reason)
                continue
            for request, problem in islice(self._requests(template, rng, failures), _ALIKE):
                try:
                    made = [use(_drawn(twin, problem)) for twin in self.recipe.with_twins(request)]
                except NOT_OF_ONE_INSTANCE:
                    raise
                except Exception as error:
                    failures.append(error)
                    drawn_level = drawn_level or problem.level
                    continue
                if failures and not first:
                    first = Replacement(template.task, drawn_level, _reason(failures[0]))
                if first:
                    self._count(first)
                return made
            reason = _reason(failures[0]) if failures else TOO_FEW
            first = first or Replacement(template.task, drawn_level, reason)
            if len(failures) > _FAILURES:
                break
        raise ValueError(f"nothing can be drawn for {self.split}; first tried was {first}") from (
            failures[0] if failures else None
        )

    def check(self, level: int | None = None) -> None:
        """Refuse a mixture that has nothing at all for this split, and say what would work."""
        templates = []
        for source in self.recipe.sources:
            templates += (offered := self.recipe.every_template(source, self.split, level))
            if not all(map(self._obstacle, offered)):
                return
        divided = [template for template in templates if not self._too_few(template)]
        names = sorted({template.task for template in templates})
        subject = names[0] if len(names) == 1 else f"each of the {len(names)} tasks"
        if not divided:
            raise TooFewProblems(
                f"{subject} has too few distinct problems here to hold some out for {self.split}; "
                "widen its levels or pins, or let splits share problems with --disjoint instances"
            )
        raise refusal(subject, divided)

    def _templates(self, index: int, level: Level) -> Iterator[tuple[Request, Rng]]:
        """What the mixture asks for; then its task with other choices; then other tasks."""
        recipe, asked = self.recipe, self.recipe.source(index)
        rng = Rng(recipe.seed, self.split, index)
        drawn = (recipe.any_source(rng.fork("source", turn)) for turn in range(_OTHER_SOURCES))
        for turn, source in enumerate(chain([asked] * _OWN_CHOICES, drawn)):
            if recipe.twins_of(source) == recipe.twins_of(asked):
                fork = rng.fork("instead", turn) if turn else rng
                yield self._template(source, fork, level), fork
        level = level if isinstance(level, int) else None
        for source in rng.fork("all").shuffled(recipe.sources):
            if recipe.twins_of(source) == recipe.twins_of(asked):
                for template in rng.shuffled(recipe.every_template(source, self.split, level)):
                    yield template, rng

    def _template(self, source: Source, rng: Rng, level: Level) -> Request:
        """For an aim, the nearest level that can be dealt, or its task would never come again."""
        if not (isinstance(level, Mapping) and source.levels):
            return self.recipe.template(
                source, self.split, rng, level if isinstance(level, int) else None
            )
        aim = level[source.template.task] + rng.fork("aim").uniform(-0.5, 0.5)
        for nearest in sorted(source.levels, key=lambda other: abs(other - aim)):
            template = self.recipe.template(source, self.split, rng, nearest)
            if not self._obstacle(template, hurried=True):
                break
        return template

    def _obstacle(self, template: Request, *, hurried: bool = False) -> str | None:
        """It holds for every problem of a task and level, and so favours no answer."""
        estimating = hurried and len(self.recipe.sources) > _MANY_SOURCES
        try:
            if self._too_few(template):
                return TOO_FEW
            return TOO_LARGE if too_large(template, estimating=estimating) else None
        except NOT_OF_ONE_INSTANCE:
            raise
        except Exception as error:
            return _reason(error)

    def _too_few(self, template: Request) -> bool:
        held_out = self.recipe.disjoint == "problems" and self.split != "train"
        return held_out and self.split in survey(Cell.of(template)).undivided

    def _requests(
        self, template: Request, rng: Rng, errors: list[Exception]
    ) -> Iterator[tuple[Request, Problem]]:
        """The first problem drawn, if it is this split's; then others with answers like its own."""
        cell, first, failed = Cell.of(template), None, 0
        for _ in range(_TWIN_SEEDS if self.recipe.twins else _SEEDS):
            # Exact in any JSON reader, and of a remainder that no other split's seeds have.
            seed = rng.below(2**51) * 4 + SPLITS.index(self.split)
            try:
                sample = cell.sample(seed, problem := cell.problem(seed))
                if first:
                    fits = _alike(survey(cell), first, sample, drawn=bool(errors))
                    fits = fits and self._belongs(cell, sample)
                elif (fits := self._belongs(cell, sample)) or survey(cell).has(self.split, sample):
                    first = sample
            except Exception as error:
                errors.append(error)
                if (failed := failed + 1) > _FAILURES:
                    return
                continue
            if fits:
                yield replace(template, seed=seed, style_seed=seed), problem

    def _belongs(self, cell: Cell, sample: Sample) -> bool:
        if self.recipe.disjoint != "problems":
            return True
        if not self._at_home(cell, sample):
            return False
        if not self.recipe.twins or registry.find(cell.task).no_twin:
            return True
        twin = cell.problem(sample.seed, counterfactual=True)
        return self._at_home(cell, cell.sample(sample.seed, twin))

    def _at_home(self, cell: Cell, sample: Sample) -> bool:
        if self.split == "train":
            return sample.home == "train" or sample.identity in survey(cell).reserved
        return sample.home == self.split and sample.identity not in self._for_train(cell.task)

    def _for_train(self, task: str) -> frozenset[str]:
        """What train takes whatever its home: the problems of levels too small to divide."""
        if task not in self._reserved:
            levels = range(1, len(registry.find(task).levels) + 1)
            cells = {Cell(task, level) for level in (*levels, None)[: len(levels) or 1]}
            for source in (s for s in self.recipe.sources if s.template.task == task):
                cells.update(map(Cell.of, self.recipe.every_template(source, "train")))
            self._reserved[task] = frozenset().union(*map(_reserved, cells))
        return self._reserved[task]

    def _count(self, replacement: Replacement) -> None:
        if self.warn and not self.replacements[replacement]:
            logging.getLogger("graticule").warning("Replaced in %s: %s", self.split, replacement)
        self.replacements[replacement] += 1


def _reserved(cell: Cell) -> frozenset[str]:
    try:
        return survey(cell).reserved
    except ValueError:  # pins that suit only other levels
        return frozenset()


def _alike(found: Survey, first: Sample, sample: Sample, *, drawn: bool) -> bool:
    """Among many problems a split's have the same answers, but those that can be drawn may not."""
    return not (found.repeats or drawn) or found.band(sample) == found.band(first)


def _drawn(request: Request, problem: Problem) -> Item:
    item = Item(request, _sampled=problem)
    check_pixel_size(item.scene.pixel_size())
    return item


def _reason(error: Exception) -> str:
    if isinstance(error, IllegibleError) and error.least_scale:
        return TOO_LARGE
    return f"cannot be drawn ({type(error).__name__}: {error})"
