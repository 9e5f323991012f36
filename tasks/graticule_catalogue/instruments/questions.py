"""What the questions about any instrument share."""

from functools import partial

from graticule import Choice, task
from scenes import INSTRUMENT_TYPES, Instrument
from scenes.instruments.worked import amount
from scenes.parts.units import Exact

question = partial(
    task,
    domain="instruments",
    scene="analog_instrument",
    prompts="instruments_analog_instrument_questions_v1.toml",
    incidental=["design", "setting"],
    params={
        "instrument_type": Choice(
            "What to draw; one that does not suit the question is an error.",
            INSTRUMENT_TYPES,
            free=True,
        )
    },
)

# As `scenes.instruments.model.LEVELS`, for instruments whose second scales are left off.
SINGLE_LEVELS = (
    "one even scale from zero, with at most 40 divisions",
    "one even scale with more divisions",
    "a multiplier, or a scale that starts below or above zero",
    "several marks that make up the reading, such as geared hands or two levels",
    "an uneven or moving scale, a range switch or a zero error",
)


def convention(*shown: Instrument) -> dict[str, str]:
    """The prompt's layer that says how to read some instruments, if a reader could be in doubt."""
    kind, marked = shown[0].instrument_type, {it.built.marked for it in shown}
    needed = {
        "levels": "levels" in marked,
        "level": "level" in marked and not kind.endswith("thermometer"),
        "objects": "object" in marked and len(shown) > 1,
        kind: kind in ("syringe", "barometer", "fuel_gauge"),
    }
    return next(({"convention": key} for key in needed if needed[key]), {})


def measurand(it: Instrument) -> str:
    """What a question asks for. An object need not start at zero, nor an angle."""
    own = {"object": "the object's length", "arms": "the angle between the arms"}
    return own.get(it.built.marked, "its reading")


def worded(it: Instrument, reading: Exact) -> str:
    """A reading with its unit, as it would be written."""
    unit = it.range.scale.unit
    if unit == "time":
        return str(it.stated(reading)).removeprefix("0")
    return (f"pH {amount(reading, '')}" if unit == "pH" else amount(reading, unit)).replace(
        "-", "−"
    )
