"""The scene, and the wording that its questions share."""

from graticule import Choice, SceneKind
from scenes.instruments.catalogue import INSTRUMENT_TYPES
from scenes.instruments.indication import indication
from scenes.instruments.notes import instrument_notes
from scenes.instruments.pixels import measured_indication
from scenes.instruments.reread import reread_instrument

SCENE = [
    "The picture shows an analog measuring instrument.",
    "Here is an analog instrument.",
    "Look at the instrument in the picture.",
]
# Only for the instruments that need them.
CONVENTIONS = {
    "level": ["Read the liquid at the centre of its meniscus."],
    "levels": [
        "A U-tube's reading is the difference between its two levels, each read at the centre of "
        "its meniscus."
    ],
    "objects": ["Each reading is the length of the object, from end to end."],
    "syringe": ["A syringe is read at the edge of the seal's ring that is nearest the nozzle."],
    "barometer": ["Ignore the brass pointer on the knob, which only marks an earlier reading."],
    "fuel_gauge": ["E is an empty tank, or 0, and F is a full one, or 1."],
}
instruments = SceneKind(
    "instruments",
    "analog_instrument",
    state=indication,
    notes=instrument_notes,
    reread=reread_instrument,
    measure=measured_indication,
    prompts={"scene": SCENE, "convention": CONVENTIONS, "example": [2, 7.5, 40]},
    params={
        "instrument_type": Choice(
            "What to draw; one that does not suit the question is an error.",
            INSTRUMENT_TYPES,
            free=True,
        )
    },
    incidental=["design", "setting"],
    version=2,
    things={"**/instrument": "instrument"},
)
