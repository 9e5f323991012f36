"""Saying what an instrument is, and what it reads."""

from dataclasses import replace

from graticule import Answer, Choice, Draw, Found, Notes, Params, Posed, Problem, Task, Words
from graticule_catalogue.instruments.analog_instrument.scene import instruments
from scenes.instruments.catalogue import INSTRUMENT_TYPES, designs
from scenes.instruments.figure import Instrument
from scenes.instruments.indication import Indication, truth
from scenes.instruments.model import EVERY_LEVEL, LEVELS
from scenes.instruments.notes import instrument_notes, needle_map
from scenes.instruments.sampling import any_instrument


def _any(rng: Draw, level: str) -> Posed:
    instrument = any_instrument(rng)
    steps, step = instrument.range.steps, instrument.range.step_of(instrument.reading) or 0
    posed = Posed(instrument, position=(step - steps.start + rng.uniform()) / len(steps))
    if (rng.known_level or 0) <= len(LEVELS):
        return posed
    rank = min(rng.level, instrument.built.rank_of(instrument.range))
    return replace(posed, level=rank, facts={"level": rank})


def _notes(instrument: Instrument) -> Notes:
    offered, built = instrument.range, instrument.built
    readouts = zip(instrument.readouts, instrument.values, strict=True)
    return replace(
        instrument_notes(instrument),
        facts={
            "design": instrument.design,
            "range": str(offered),
            "level": built.level_of(offered),
            "resolution": float(offered.resolution(instrument.reading)),
            "readouts": {readout.called: float(value) for readout, value in readouts},
        },
        render_map=needle_map(instrument),
        prompt_keys={"annotation": built.marked},
        level=built.level_of(offered),
    )


def _with_type_on_trust(task: Task) -> Task:
    """A reread proves the reading and the unit. It cannot tell what type of instrument it sees."""

    def sample(rng: Draw, params: Params) -> Problem:
        problem = task.sample(rng, params)
        reread, known = problem.reread, {"instrument_type": problem.facts["instrument_type"]}
        assert reread
        return replace(problem, reread=lambda sight: reread(sight) | known)

    return replace(task, sample=sample)


any_type = instruments.but(
    sample=_any,
    notes=_notes,
    prompts="instruments_analog_instrument_v1.toml",
    params={
        "instrument_type": Choice("What to draw.", INSTRUMENT_TYPES, free=True),
        "design": Words("How it is built; `gallery` shows each type's designs.", free=True),
        "unit": Words("The unit of the answer.", free=True),
        "reading": Words("A number, or for a clock HH:MM."),
    },
    levels=EVERY_LEVEL,
    usual="Each type is as likely as the next.",
    incidental=["design"],
    showcase=lambda: (
        {"instrument_type": kind, "design": name}
        for kind in INSTRUMENT_TYPES
        for name in designs(kind)
    ),
)


@_with_type_on_trust
@any_type.task(families=["direct_retrieval"])
def read_instrument(shown: Indication) -> Found:
    """Say what an analog instrument is, and what it reads."""
    stated = truth(shown)
    return Found(Answer("instrument_reading", stated), facts=stated)
