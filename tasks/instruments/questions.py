"""What the questions about any instrument share."""

from functools import partial

from scenes import INSTRUMENT_TYPES, Instrument
from scenes.units import Exact
from tasks.core import Choice, task
from tasks.instruments.worked import amount

question = partial(
    task,
    domain="instruments",
    scene="analog_instrument",
    prompts="instruments_analog_instrument_questions_v1",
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
_CONVENTIONS = ("level", "levels", "seal", "barometer", "fuel_gauge")


def convention(it: Instrument) -> dict[str, str]:
    """The prompt's layer that says where to read it, if a reader could be in doubt."""
    keys = [key for key in (it.built.marked, it.instrument_type) if key in _CONVENTIONS]
    return {"convention": keys[0]} if keys else {}


def worded(it: Instrument, reading: Exact) -> str:
    """A reading with its unit, as it would be written."""
    unit = it.range.scale.unit
    if unit == "time":
        return str(it.stated(reading)).removeprefix("0")
    return (f"pH {amount(reading, '')}" if unit == "pH" else amount(reading, unit)).replace(
        "-", "−"
    )
