"""A scene is defined once, and each task is a question about its state."""

import dataclasses
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from graticule.authoring.cards import Cards
from graticule.authoring.found import Found, NoAnswer
from graticule.authoring.options import Options
from graticule.authoring.params import Param, Params
from graticule.authoring.problem import Problem, Shortcut, Task
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes, merged
from scenes.parts.sheet import Sheet
from scenes.reading.pixels import View
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import differences
from scenes.style.theme import Figure

Question = Callable[..., Found]
_TRIES = 200  # at sampling a state in which a question has the answer that was drawn for it


class Told(NamedTuple):
    """A value that a question is given, and the words in which the prompt states it."""

    value: Any
    words: str

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True)
class Posed(Notes):
    """A figure, and whatever else a sampler settles. It also takes the fields of `Notes`.

    given: the question's other arguments. The prompt states each, as `$name` or by a layer.
    options, show: option cards, and the text or figure for each. With no figure, they are the
        picture. The question gets them as its argument `cards`.
    values: what the figure's things may be changed to, in place of their usual values.
    """

    figure: Any
    given: Mapping[str, Any] = field(default_factory=dict)
    _: KW_ONLY
    options: Options[Any] | None = None
    show: Callable[[Any], str | Figure] = str
    values: Sequence[Any] = ()


def _own_notes(figure: Any) -> Notes:
    return figure.notes() if hasattr(figure, "notes") else Notes()


@dataclass(frozen=True)
class SceneKind:
    """A scene. Its `task` makes a task of a question, and may change any field for that task.

    sample: `(rng, level)` gives a figure, or a `Posed` one. `level` is a row of `levels`.
    reread: recovers the state from a `Sight`. Without one, a task is unproved.
    levels: a row for each, from 1. Its `str` is its description.
    prompts: the layers that its tasks share, such as "scene"; or a .toml file with all of them.
    given: `(rng, figure)` draws the question's other arguments.
    state: what a question is asked of, if that is not the figure itself.
    notes: the figure's evidence, facts and render map. By default, its `notes()`.
    read_card: recovers an option's value from its card. Without it, `cards` holds their text.
    measure: `(view, figure)` recovers the state from the pixels, for what only they show.
    usual: the row for an instance of no level, in place of one of `levels`.

    The other fields are those of `task`.
    """

    domain: str
    scene: str
    _: KW_ONLY
    sample: Callable[[Draw, Any], Any] | None = None
    reread: Callable[[Sight], Any] | None = None
    levels: Sequence[Any] = ()
    prompts: str | Mapping[str, Any] = field(default_factory=dict)
    given: Callable[[Draw, Any], Mapping[str, Any]] | None = None
    state: Callable[[Any], Any] = lambda figure: figure
    notes: Callable[[Any], Notes] = _own_notes
    read_card: Callable[[Sight], Any] | None = None
    measure: Callable[[View, Any], Any] | None = None
    usual: Any = None
    params: Mapping[str, Param] = field(default_factory=dict)
    version: int = 1
    shortcuts: Sequence[Shortcut] = ()
    no_twin: str | None = None
    showcase: Callable[[], Iterable[Params]] = tuple
    families: Sequence[str] = ()
    program: str | None = None
    incidental: Sequence[str] = ()
    things: Mapping[str, str] = field(default_factory=dict)

    def but(self, **changes: Any) -> "SceneKind":
        """The same scene with some fields changed, for several tasks that share the change."""
        return replace(self, **changes)

    def task(
        self, wording: Mapping[str, Any] | None = None, /, **changes: Any
    ) -> Callable[[Question], Task]:
        """Make a task of a pure function from the state, and what is given, to a `Found`.

        Its name is the objective, and its docstring the summary. `asking` makes the `wording`.
        """
        if not isinstance(wording, Mapping | None):
            raise ValueError("write @scene.task(asking('The question?')), with its brackets")
        scene = self.but(**changes)
        if scene.sample is None:
            raise ValueError(f"the scene {scene.scene} needs sample=, a function of (rng, level)")
        if isinstance(scene.prompts, Mapping):
            scene = scene.but(prompts={**scene.prompts, **(wording or {})})
        names = {field.name for field in dataclasses.fields(Task)} & vars(scene).keys()
        shared = {name: getattr(scene, name) for name in names - {"sample"}}
        return lambda question: Task(
            partial(_problem, scene, question),
            question=question,
            own_mix=scene.usual is not None,
            **shared,
        )


def _problem(scene: SceneKind, question: Question, rng: Draw, params: Params) -> Problem:
    posed, found = _settled(scene, question, rng, params["level"])
    figure, options = posed.figure, posed.options
    fields = merged(scene.notes(figure), posed, found)
    if fields["annotation"] is None:
        raise ValueError("neither the question's Found nor the figure's notes has an annotation")
    facts = {**(fields["facts"] or _facts(scene.state(figure))), **_facts(posed.given)}
    if options:
        if found.answer.value != options.label:
            raise ValueError(f"the question finds {found.answer.value}, not card {options.label}")
        cards = options.cards(posed.show)
        figure = cards if figure is None else Sheet(figure, cards)
        facts |= options.facts(cards)
    layers = scene.prompts if isinstance(scene.prompts, Mapping) else {}
    chosen = {name: str(value) for name, value in posed.given.items() if name in layers}
    fields["facts"], fields["prompt_keys"] = facts, {**fields["prompt_keys"], **chosen}
    fields["prompt_fields"] |= posed.given
    provable = scene.reread or posed.figure is None
    return Problem(
        figure=figure,
        answer=found.answer,
        kind=found.kind,
        given=tuple(posed.given),
        reread=partial(_reread, scene, question, posed) if provable else None,
        reader=partial(_measured, scene, question, posed) if scene.measure else None,
        **fields,
    )


def _settled(
    scene: SceneKind, question: Question, rng: Draw, level: int | None
) -> tuple[Posed, Found]:
    """A state in which the question has one answer, and what the question finds there."""
    assert scene.sample
    row = scene.usual
    if scene.levels and (level or row is None):
        row = scene.levels[rng.level - 1]
    for _ in range(_TRIES):
        sampled = scene.sample(rng, row)
        posed = sampled if isinstance(sampled, Posed) else Posed(sampled)
        if scene.given:
            posed = replace(posed, given={**posed.given, **scene.given(rng, posed.figure)})
        try:
            found = _asked(scene, question, posed)
            if found.spread and not rng.varied:
                return _steered(partial(_asked, scene, question), posed, found, rng)
            return posed, found
        except NoAnswer as error:
            if rng.varied:  # its twin would be sampled a different number of times
                raise
            reason = error
    raise NoAnswer(f"none of {_TRIES} sampled states has an answer; in the last, {reason}")


def _steered(
    ask: Callable[[Posed], Found], posed: Posed, found: Found, rng: Draw
) -> tuple[Posed, Found]:
    """The state changed so as to have an answer that is drawn evenly; in a twin, another."""
    assert found.spread
    values = posed.values or found.spread.values
    answers = found.spread.answers(values)
    # From a fork, so that a state which cannot reach the answer is replaced, and not the answer.
    wanted = answers[int(rng.fork("answer").uniform() * len(answers))]
    posed = replace(posed, figure=found.spread.toward(values, wanted, rng))
    found = ask(posed)
    if not rng.counterfactual:
        return posed, found
    assert found.spread
    for other in rng.fork("twin").shuffled(answer for answer in answers if answer != wanted):
        try:
            twin = replace(posed, figure=found.spread.toward(values, other, rng))
            return twin, ask(twin)
        except NoAnswer:
            continue
    return posed, found


def _cards(scene: SceneKind, posed: Posed) -> Cards[Any] | None:
    if not posed.options:
        return None
    values = posed.options.values
    return Cards(values if scene.read_card else {k: str(posed.show(v)) for k, v in values.items()})


def _asked(scene: SceneKind, question: Question, posed: Posed) -> Found:
    return _ask(question, posed, scene.state(posed.figure), _cards(scene, posed))


def _ask(question: Question, posed: Posed, state: Any, cards: Cards[Any] | None) -> Found:
    given = {k: v.value if isinstance(v, Told) else v for k, v in posed.given.items()}
    found = question(state, **given, **({} if cards is None else {"cards": cards}))
    if not isinstance(found, Found):
        raise ValueError(f"a question returns a Found, and this one returned {found!r}")
    return found


def _reread(scene: SceneKind, question: Question, posed: Posed, sight: Sight) -> Any:
    """The answer that the picture gives. It must show the whole state, and not just the answer."""
    state, cards = None, None
    if posed.options:
        read = scene.read_card or (lambda content: content.text)
        shown = sight.all("options/card")
        contents = {card.one("label").text: card.one("content") for card in shown}
        if len(contents) < len(shown):
            raise Unreadable("two cards have the same label")
        cards = Cards({label: read(contents[label]) for label in sorted(contents)})
        sight = sight.without("options")
    if posed.figure is not None and scene.reread:
        state = scene.reread(sight)
    drawn = scene.state(posed.figure), _cards(scene, posed)
    for fault in (*differences(drawn[0], state, "state"), *differences(drawn[1], cards, "cards")):
        raise Unreadable(fault)
    return _ask(question, posed, state, cards).answer.value


def _measured(scene: SceneKind, question: Question, posed: Posed, view: View) -> Any:
    assert scene.measure
    state = scene.measure(view, posed.figure)
    return _ask(question, posed, state, _cards(scene, posed)).answer.value


def _facts(state: Any) -> dict[str, Any]:
    """A state as JSON, where its figure names no facts of its own."""

    def plain(value: Any) -> Any:
        if dataclasses.is_dataclass(value):
            return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        if isinstance(value, set | frozenset):
            return sorted(value)
        return float(value) if isinstance(value, Fraction) else str(value)

    if isinstance(state, Mapping):
        return {k: v if isinstance(v, int | float | str) else str(v) for k, v in state.items()}
    facts = json.loads(json.dumps(state, default=plain))
    return facts if isinstance(facts, dict) else {} if facts is None else {"state": facts}
