"""What the questions about a textbook's constructions share: their wording and their working."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from graticule import Answer, BoxOf, Found, SceneKind, Shortcut, Step, asking
from scenes.geometry.construction import UNKNOWN, Construction
from scenes.geometry.construction_figure import role
from scenes.geometry.construction_reading import read_construction
from scenes.geometry.deduction import Inference, Reasoner, Relation, surd, worked
from scenes.geometry.theorems import angle_relations, given_sizes, length_relations
from scenes.geometry.turning import route, whole_turn

DEDUCTIVE = ["spatial_relations", "formula_evaluation", "logical_composition"]
_OPENINGS = (
    "The diagram is not drawn to scale, but lines that look straight are straight.",
    "This figure is a sketch: its marks and straight lines are true, but it is not to scale.",
    "In this geometry exercise, lines that look straight are straight, but nothing is to scale.",
)
ANGLES = "Each arc marks the angle between the two neighbouring lines that it joins."
LENGTHS = "A number beside a line is the length between the two dots on either side of it."
X_LABEL = ["the label x", "the letter x on the diagram"]


def measuring(read: Callable[[Any], Any] = round, ceiling: float = 0.03) -> list[Shortcut]:
    return [Shortcut("measuring", lambda facts: [read(facts["measured"])], ceiling)]


def textbook(name: str) -> SceneKind:
    return SceneKind(
        "geometry",
        name,
        reread=read_construction,
        state=lambda diagram: diagram.construction,
        prompts={"scene": [*_OPENINGS]},
        shortcuts=measuring(),
        families=DEDUCTIVE,
        incidental=["measured"],
    )


def asking_angle(*conventions: str) -> dict[str, Any]:
    questions = ("Find the angle x.", "How many degrees is the angle x?", "Work out the size of x.")
    return asking(
        *(" ".join((*conventions, ANGLES, question)) for question in questions),
        answer=["x in degrees, as a whole number", "the whole number of degrees"],
        annotation=X_LABEL,
        example=[38, 64, 117],
    )


def asking_length(*conventions: str, **layers: Any) -> dict[str, Any]:
    questions = ("Find the length x.", "How long is the segment marked x?", "Work out x.")
    usual = {"answer": ["x, as a whole number", "that length, a whole number"], "example": [7, 12]}
    return asking(
        *(" ".join((*conventions, LENGTHS, question)) for question in questions),
        annotation=X_LABEL,
        **usual | layers,
    )


def working(
    figure: Construction, chain: Sequence[Inference], values: Mapping[str, str]
) -> Iterator[Step]:
    """Each inference as its reason, its equation, what is known in it, and what it gives."""
    written = {*figure.angles, *figure.lengths}

    def name_of(name: str) -> str:
        if len(name) < 3:
            return name
        return f"reflex ∠{name}" if figure.corners.get(name, 0) > 181 else f"∠{name}"

    for name, relation in chain:
        known = [f"{name_of(n)} = {values[n]}" for n in relation.names if n != name]
        text = f"{relation.reason}: {relation.equation([*map(name_of, relation.names)])}."
        if known:
            sign = "≈" if "." in values[name] and len(name) == 2 else "="
            text += f" With {', '.join(known)}, this gives {name_of(name)} {sign} {values[name]}."
        roles = (role(n if n in written else n[1]) for n in relation.names)
        yield Step(text, *dict.fromkeys(roles))


def _deduced(
    figure: Construction, relations: Iterator[Relation], words: Callable[[float], str]
) -> tuple[float, list[Step]]:
    known, target = given_sizes(figure), figure.unknown
    if not (chain := Reasoner(relations).chain(known, target)):
        raise ValueError("the marks do not settle x")
    sizes = worked(chain, known)
    values = {name: words(size) for name, size in sizes.items()}
    steps = [*working(figure, chain, values)]
    steps[-1].text += f" That is {UNKNOWN}."
    return sizes[target], steps


def find_angle(figure: Construction) -> Found:
    size, steps = _deduced(figure, angle_relations(figure), lambda size: f"{size:g}°")
    return Found(Answer("integer", size, "°"), BoxOf(role(figure.unknown)), steps)


def exact(length: float) -> str:
    return surd(length) or f"{length:.2f}"


def find_length(
    figure: Construction,
    answer: Callable[[float], Answer] = lambda length: Answer("integer", round(length, 6)),
    words: Callable[[float], str] = exact,
) -> Found:
    length, steps = _deduced(figure, length_relations(figure), words)
    return Found(answer(length), BoxOf(role(figure.unknown)), steps)


def find_turn(figure: Construction, why: str) -> Found:
    """Follow a path, whose turns have a total for the reason `why`."""
    signs, sizes, target = route(figure), given_sizes(figure), figure.unknown
    path = "".join(angle[1] for angle in signs)
    steps = [Step(f"Follow the path {path}, and note each turn.", *map(role, path))]
    turns = {angle: signs[angle] * (round(size) - 180) for angle, size in sizes.items()}
    for angle in (angle for angle in signs if angle != target):
        larger, smaller = sorted((180, round(sizes[angle])), reverse=True)
        text = f"At {angle[1]} it turns {larger}° − {smaller}° = {_turning(turns[angle])}."
        steps.append(Step(text, role(angle)))
    total, known = whole_turn(figure), sum(turns.values())
    size = 180 + signs[target] * (total - known)
    steps.append(Step(f"{why}, so in all it turns {_turning(total)}.", role(path[-1])))
    text = f"The known turns come to {_turning(known)}, which leaves {_turning(total - known)} at "
    text += f"{target[1]}. So x = 180° {'+' if size > 180 else '−'} {abs(size - 180)}° = {size}°."
    steps.append(Step(text, role(target)))
    return Found(Answer("integer", size, "°"), BoxOf(role(target)), steps)


def _turning(degrees: int) -> str:
    return f"{abs(degrees)}° {'right' if degrees > 0 else 'left'}" if degrees else "0°"
