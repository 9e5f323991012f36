"""What every question about several instruments needs."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from scenes import Instrument, OptionCards
from scenes.instruments.lineup import Lineup, LineupCards
from scenes.units import Exact
from tasks.core import (
    Answer,
    BoxOf,
    Each,
    Legible,
    Problem,
    Step,
    View,
)
from tasks.core.evidence import Evidence
from tasks.instruments.pixels import measured
from tasks.instruments.questions import convention
from tasks.instruments.roles import Roles
from tasks.instruments.stock import Model
from tasks.instruments.worked import worked


class Page:
    """Some models at their readings, labelled from A."""

    def __init__(self, models: Sequence[Model], instruments: Sequence[Instrument]) -> None:
        self.lineup = Lineup(tuple(instruments))
        labelled = self.lineup.labelled
        self.models = dict(zip(labelled, models, strict=True))
        self.roles = {k: Roles(it, Lineup.instrument(k)) for k, it in labelled.items()}
        self.readings = {label: it.reading for label, it in labelled.items()}

    def problem(self, finest: Exact, facts: Mapping[str, Any], **fields: Any) -> Problem:
        """`finest` is the least difference that must show; with 0, half a division of each."""
        evidence: list[Evidence] = [Legible(f"{OptionCards.card()}/label")]
        shown = {}
        for label, roles in self.roles.items():
            evidence += roles.evidence(finest or Fraction(self.models[label].division, 2))
            own = {"reading": float(roles.it.reading), "setting": float(roles.it.setting)}
            shown[label] = self.models[label].facts | own
        usual = {
            "figure": self.lineup,
            "evidence": (*evidence, *fields.pop("evidence", ())),
            "facts": {"instruments": shown, **facts},
            "render_map": {
                "item_bboxes_px": Each(BoxOf(OptionCards.card())),
                "indicator_bboxes_px": {k: BoxOf(r.marked) for k, r in self.roles.items()},
            },
            "prompt_keys": {"scene": "lineup", **convention(self.lineup.instruments[0])},
            "moving": tuple(role for roles in self.roles.values() for role in roles.moving),
        }
        return Problem(**{**usual, **fields})

    def choice(self, label: str, gap: Exact, conclusion: str, **fields: Any) -> Problem:
        card = OptionCards.card(label)
        return self.problem(
            Fraction(gap, 2),
            {"correct_option_letter": label, **fields.pop("facts", {})},
            figure=LineupCards.of(self.lineup),
            answer=Answer("option_letter", label),
            annotation=BoxOf(card),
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
