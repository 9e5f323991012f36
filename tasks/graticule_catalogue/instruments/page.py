"""What every question about several instruments needs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from graticule import Answer, BoxOf, FrameOf, Legible, Problem, Step, View
from graticule_catalogue.instruments.questions import convention
from graticule_catalogue.instruments.stock import Model
from scenes import Instrument, OptionCards
from scenes.instruments.lineup import Lineup, LineupCards
from scenes.instruments.pixels import measured
from scenes.instruments.roles import Roles
from scenes.instruments.worked import worked
from scenes.parts.units import Exact
from scenes.reading.evidence import Evidence


class Page:
    """Some models at their readings, labelled from A."""

    def __init__(self, models: Sequence[Model], instruments: Sequence[Instrument]) -> None:
        self.lineup = Lineup(tuple(instruments))
        labelled = self.lineup.labelled
        self.models = dict(zip(labelled, models, strict=True))
        self.roles = {k: Roles(it, Lineup.instrument(k)) for k, it in labelled.items()}
        self.readings = {label: it.reading for label, it in labelled.items()}

    def evidence(self, finest: Exact = 0) -> Iterator[Evidence]:
        """What reading each needs. `finest` must show; by default, half a division of each."""
        for label, roles in self.roles.items():
            yield from roles.evidence(finest or Fraction(self.models[label].division, 2))

    def problem(
        self,
        evidence: Iterable[Evidence],
        facts: Mapping[str, Any],
        keys: Mapping[str, str] | None = None,
        **fields: Any,
    ) -> Problem:
        """`keys` are the prompt's, beyond the usual."""
        shown = {
            label: self.models[label].facts
            | {"reading": float(it.reading), "setting": float(it.setting)}
            for label, it in self.lineup.labelled.items()
        }
        usual = {
            "figure": self.lineup,
            "evidence": (Legible(f"{OptionCards.card()}/label"), *evidence),
            "facts": {"instruments": shown, **facts},
            "render_map": {
                "item_bboxes_px": {k: FrameOf(OptionCards.card(k)) for k in self.roles},
                "indicator_bboxes_px": {k: BoxOf(r.marked) for k, r in self.roles.items()},
            },
            "prompt_keys": {"scene": "lineup", **convention(*self.lineup.instruments)}
            | {**(keys or {})},
            "moving": tuple(role for roles in self.roles.values() for role in roles.moving),
        }
        return Problem(**{**usual, **fields})

    def choice(self, label: str, gap: Exact, conclusion: str, **fields: Any) -> Problem:
        card = OptionCards.card(label)
        return self.problem(
            self.evidence(Fraction(gap, 2)),
            {"correct_option_letter": label, **fields.pop("facts", {})},
            figure=LineupCards.of(self.lineup),
            answer=Answer("option_letter", label),
            annotation=FrameOf(card),
            solution=[*self.worked(), Step(conclusion, card)],
            **fields,
        )

    def worked(self) -> Iterator[Step]:
        """One step for each instrument."""
        for label, roles in self.roles.items():
            _, *steps = worked(roles)
            words = " ".join(step.text for step in steps)
            yield Step(f"On {label}, {words[0].lower()}{words[1:]}", roles.marked)

    def measured(self, view: View) -> dict[str, float]:
        return {k: measured(view, m.readouts, Lineup.instrument(k)) for k, m in self.models.items()}
