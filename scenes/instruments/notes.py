"""What an instrument, or a lineup of them, tells any question: its evidence, facts and steps."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from scenes.instruments.figure import Instrument
from scenes.instruments.indication import indication
from scenes.instruments.lineup import Lineup
from scenes.instruments.roles import Roles
from scenes.instruments.worked import worked
from scenes.meaning.notes import Notes, Step
from scenes.parts.cards import OptionCards
from scenes.parts.units import Exact
from scenes.reading.evidence import Difference, Evidence, Legible, Pointing
from scenes.reading.projection import AnchorOf, BoxOf, FrameOf, RenderMap, Ticks

# An object need not start at zero, nor an angle.
_MEASURANDS = {"object": "the object's length", "arms": "the angle between the arms"}


def instrument_notes(instrument: Instrument, finest: Exact = 0) -> Notes:
    """`finest` is the least difference that matters, if more than the resolution."""
    roles, marked = Roles(instrument), instrument.built.marked
    return Notes(
        annotation=BoxOf(roles.marked),
        evidence=tuple(roles.evidence(finest)),
        facts=_facts(instrument),
        render_map={"indicator_bbox_px": BoxOf(roles.marked)},
        prompt_keys={**_convention(instrument), "annotation": marked},
        prompt_fields={"reading": _MEASURANDS.get(marked, "its reading")},
        solution=worked(roles),
        moving=roles.moving,
    )


def needle_map(instrument: Instrument) -> RenderMap:
    """Where one needle gives the whole reading and does not wrap: its ends, and the ticks."""
    readout, *others = instrument.readouts
    if others or readout.scale.period or not instrument.built.pivoted:
        return {}
    roles = Roles(instrument)
    pivot, tip = (AnchorOf(roles(readout.indicator), end) for end in ("pivot", "tip"))
    return {
        "witness_points_px": {"pivot": pivot, "pointer_tip": tip},
        "scale_ticks_px": Ticks(roles.tick(readout), float(readout.weight)),
    }


def lineup_notes(lineup: Lineup, *, told_apart: bool = False) -> Notes:
    """Each is read to half a division; or with `told_apart`, to half the gap between readings."""
    roles, notes = _roles(lineup), _page_notes(lineup)
    readings = sorted(instrument.reading for instrument in lineup.instruments)
    gap = min(high - low for low, high in pairwise(readings))
    evidence = [*notes.evidence]
    for label, instrument in lineup.labelled.items():
        finest = gap if told_apart else instrument.range.scale.step_at(instrument.reading)
        evidence += roles[label].evidence(Fraction(finest, 2))
    steps = (_worked_on(label, roles[label]) for label in roles)
    return replace(notes, evidence=evidence, solution=steps)


def band_notes(panel: Lineup) -> Notes:
    """Each needle need only be seen against its band."""
    notes, bands, evidence = _page_notes(panel), {}, list[Evidence]()
    for label, roles in _roles(panel).items():
        gauge = panel.labelled[label]
        low, high = indication(gauge).band
        share = min(abs(Fraction(gauge.reading - end)) for end in (low, high)) / (high - low)
        ends = roles.tick(gauge.readouts[0], low), roles.tick(gauge.readouts[0], high)
        bands[label] = [float(low), float(high)]
        evidence += (Pointing(roles.marked, share=0.25), Pointing(roles("band"), share=0.5))
        evidence.append(Difference("the needle's way from its band's end", ends, float(share)))
    facts = {**notes.facts, "bands": bands}
    return replace(notes, evidence=[*notes.evidence, *evidence], facts=facts)


def _roles(lineup: Lineup) -> dict[str, Roles]:
    return {label: Roles(one, Lineup.instrument(label)) for label, one in lineup.labelled.items()}


def _page_notes(lineup: Lineup) -> Notes:
    roles = _roles(lineup)
    return Notes(
        evidence=[Legible(f"{OptionCards.card()}/label")],
        facts={"instruments": {label: _facts(one) for label, one in lineup.labelled.items()}},
        render_map={
            "item_bboxes_px": {label: FrameOf(OptionCards.card(label)) for label in roles},
            "indicator_bboxes_px": {label: BoxOf(roles[label].marked) for label in roles},
        },
        prompt_keys=_convention(*lineup.instruments),
        prompt_fields={"labels": f"A to {max(roles)}"},
        moving=tuple(role for label in roles for role in roles[label].moving),
    )


def _worked_on(label: str, roles: Roles) -> Step:
    _, *steps = worked(roles)
    words = " ".join(step.text for step in steps)
    return Step(f"On {label}, {words[0].lower()}{words[1:]}", roles.marked)


def _facts(instrument: Instrument) -> dict[str, Any]:
    scale = instrument.range.scale
    return {
        "instrument_type": instrument.instrument_type,
        "design": instrument.design,
        "range": str(instrument.range),
        "division": float(scale.step_at(scale.first)),
        "unit": scale.unit,
        "reading": float(instrument.reading),
        "setting": float(instrument.setting),
    }


def _convention(*shown: Instrument) -> dict[str, str]:
    """The prompt's layer that says how to read some instruments, if a reader could be in doubt."""
    kind, marked = shown[0].instrument_type, {instrument.built.marked for instrument in shown}
    needed = {
        "levels": "levels" in marked,
        "level": "level" in marked and not kind.endswith("thermometer"),
        "objects": "object" in marked and len(shown) > 1,
        kind: kind in ("syringe", "barometer", "fuel_gauge"),
    }
    return next(({"convention": key} for key in needed if needed[key]), {})
