"""Reading a resistor's colour code."""

from graticule import Answer, CenterOf, Choice, Found, SceneKind, SetOf, Step, asking
from scenes.physics import resistor_bands
from scenes.physics.resistor_bands import POWERS, BandedResistor, Level

SCENE = [
    "The picture shows a resistor with colour bands. The band that stands apart is the tolerance, "
    "and is read last. The band before it is the multiplier, and those before that are the digits.",
    "This resistor carries the standard colour code. Read towards the band that is set off by a "
    "wide gap, which gives the tolerance: first come the digits, and then one multiplier band.",
    "A resistor's bands give its digits, then a multiplier, and lastly, after a wider gap, its "
    "tolerance. It may lie either way round.",
]
KEYED = [
    "The key gives each colour's digit, and as a multiplier a colour means ten to the power of "
    "that digit.",
    "Each colour stands for the digit under it in the key; on the multiplier band, that is the "
    "number of zeros to add.",
]
LISTED = [
    "The digits 0 to 9 are black, brown, red, orange, yellow, green, blue, violet, grey and white. "
    "A multiplier is ten to the power of its digit, or 0.1 if it is gold.",
    "Black is 0, brown 1, red 2, orange 3, yellow 4, green 5, blue 6, violet 7, grey 8 and white "
    "9. On the multiplier band that is the number of zeros to add, and gold divides by 10.",
]
bands = SceneKind(
    "physics",
    "resistor_bands",
    sample=resistor_bands.standard_resistor,
    reread=resistor_bands.read_bands,
    measure=resistor_bands.measure_bands,
    levels=[
        Level(4, reversible=False),
        Level(4),
        Level(5),
        Level(4, tilt=24, keyed=False),
        Level(5, tilt=54, keyed=False, fine=True),
    ],
    prompts={"scene": SCENE, "code": {"keyed": KEYED, "listed": LISTED}},
    params={"bands": Choice("How many bands there are.", ("4", "5"), free=True)},
    incidental=["angle", "keyed"],
)
VALUE = asking(
    "What is its nominal resistance, in ohms?",
    "Give the resistor's value in ohms, leaving out the tolerance.",
    "How many ohms is the resistor marked as? Ignore the tolerance.",
    answer=[
        "that value in ohms (not kΩ or MΩ), as a plain number",
        "the number of ohms, written out in full",
    ],
    annotation=[
        "the middles of the digit bands and the multiplier band",
        "the centres of all the bands but the tolerance band",
    ],
    example=[330, 4700, 56000, 1210],
)


@bands.task(VALUE, families=["formula_evaluation"])
def value(resistor: BandedResistor) -> Found:
    """Read a resistor's value from its colour bands."""
    multiplier, ohms = resistor.bands[-2], resistor.ohms
    roles = [resistor.band(i) for i in range(len(resistor.bands) - 1)]
    working = f"{resistor.digits} × {10 ** POWERS[multiplier]} = {float(ohms):.12g} Ω"
    last = Step(f"The multiplier is {multiplier}, so the value is {working}.", roles[-1])
    code = {"code": "keyed" if resistor.keyed else "listed"}
    return Found(Answer("number", ohms, "Ω", 0), SetOf(CenterOf, roles), [last], prompt_keys=code)
