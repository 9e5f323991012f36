"""Reading a resistor's colour code."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from graticule import (
    Answer,
    CenterOf,
    Choice,
    Found,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
    listed,
)
from scenes.physics import resistor_chain
from scenes.physics.resistor_bands import DIGITS, POWERS, TOLERANCES, BandedResistor, Level
from scenes.physics.resistor_chain import Chain, ResistorChain

SCENE = [
    "The picture shows a resistor with colour bands. The band that stands apart is the tolerance, "
    "and is read last. The band before it is the multiplier, and those before that are the digits.",
    "This resistor carries the standard colour code. Read towards the band that is set off by a "
    "wide gap, which gives the tolerance: first come the digits, and then one multiplier band.",
    "A resistor's bands give its digits, then a multiplier, and lastly, after a wider gap, its "
    "tolerance. It may lie either way round.",
]
CHAIN = [
    "The picture shows colour-coded resistors wired in series. On each, the band that stands apart "
    "is the tolerance, and is read last. The band before it is the multiplier, and those before "
    "that are the digits.",
    "These resistors form one chain, in series. Read each towards the band that is set off by a "
    "wide gap, which gives the tolerance: first come the digits, and then one multiplier band.",
    "Some resistors are joined in series. Each one's bands give its digits, then a multiplier, and "
    "lastly, after a wider gap, its tolerance. Any of them may lie either way round.",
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
    sample=resistor_chain.wired,
    reread=resistor_chain.read_resistors,
    measure=resistor_chain.measure_resistors,
    levels=[
        Level(4, reversible=False),
        Level(4),
        Level(5),
        Level(4, tilt=24, keyed=False),
        Level(5, tilt=54, keyed=False, fine=True),
        Chain(2, (4,)),
        *(Chain(count, (4, 5)) for count in (4, 6, 8, 10)),
    ],
    prompts={"scene": {"one": SCENE, "chain": CHAIN}, "code": {"keyed": KEYED, "listed": LISTED}},
    params={"bands": Choice("How many bands there are.", ("4", "5"), free=True)},
    incidental=["angle", "keyed"],
    version=2,
    things={"**/band[*]": "band on a resistor/bands"},
)
VALUE = asking(
    "What is the nominal resistance of the $whole, in ohms?",
    "Give the $whole's value in ohms, leaving out the tolerance.",
    "How many ohms is the $whole marked as? Ignore the tolerance.",
    answer=[
        "that value in ohms (not kΩ or MΩ), as a plain number",
        "the number of ohms, written out in full",
    ],
    annotation=[
        "the middles of the digit bands and the multiplier band of $each",
        "the centres of all the bands but any for tolerance",
    ],
    example=[330, 4700, 56000, 1210],
)


def _product(resistor: BandedResistor) -> str:
    return f"{resistor.digits} × {10 ** POWERS[resistor.bands[-2]]} = {float(resistor.ohms):.12g} Ω"


def _in_series(chain: ResistorChain) -> Found:
    steps, marked = [], list[str]()
    for i, resistor in enumerate(chain.resistors):
        roles = resistor.roles(chain.member(i))
        marked += roles[:-1]
        which = f"In row {i // 2 + 1}, the {('left', 'right')[i % 2]} resistor"
        steps.append(Step(f"{which} reads {listed(resistor.bands)}: {_product(resistor)}.", *roles))
    terms = " + ".join(f"{float(resistor.ohms):.12g}" for resistor in chain.resistors)
    steps.append(Step(f"In series they add up: {terms} = {float(chain.ohms):.12g} Ω."))
    return Found(
        Answer("number", chain.ohms, "Ω", 0),
        SetOf(CenterOf, marked),
        steps,
        prompt_keys={"scene": "chain", "code": "listed"},
        prompt_fields={"whole": "whole chain", "each": "every resistor"},
    )


def _nominally(resistor: BandedResistor | ResistorChain) -> Found:
    if isinstance(resistor, ResistorChain):
        return _in_series(resistor)
    multiplier, roles = resistor.bands[-2], resistor.roles()[:-1]
    last = Step(f"The multiplier is {multiplier}, so the value is {_product(resistor)}.", roles[-1])
    return Found(
        Answer("number", resistor.ohms, "Ω", 0),
        SetOf(CenterOf, roles),
        [last],
        prompt_keys={"scene": "one", "code": "keyed" if resistor.keyed else "listed"},
        prompt_fields={"whole": "resistor", "each": "the resistor"},
    )


def _codes(facts: Mapping[str, Any]) -> list[tuple[str, ...]]:
    return [tuple(resistor["bands"]) for resistor in facts.get("resistors", [facts])]


def _backwards(facts: Mapping[str, Any]) -> list[float]:
    """Starting at the tolerance, where the colours can be read that way."""
    codes = [(*code[:0:-1], "gold") for code in _codes(facts)]
    valid = all({*code[:-2]} <= {*DIGITS} for code in codes)
    return [float(sum(BandedResistor(code).ohms for code in codes))] if valid else []


def _marked_ohms(facts: Mapping[str, Any]) -> Fraction:
    return sum((BandedResistor(code).ohms for code in _codes(facts)), Fraction())


@bands.task(
    VALUE,
    shortcuts=[Shortcut("from the wrong end", _backwards, 0.01)],
    families=["formula_evaluation"],
)
def value(resistor: BandedResistor | ResistorChain) -> Found:
    """Read the value of a resistor, or of several in series, from the colour bands."""
    return _nominally(resistor)


LIMIT = asking(
    "What is the greatest resistance, in ohms, that the $whole can have within tolerance?",
    "With $each at the very top of its tolerance, how many ohms is the $whole?",
    "Find the upper limit of the $whole's resistance, in ohms, allowing for tolerance.",
    tolerances="As a tolerance, "
    + listed(f"{name} is ±{n}%" for name, n in TOLERANCES.items())
    + ".",
    answer="that limit in ohms (not kΩ or MΩ), as a plain number with no rounding",
    annotation="the middle of the tolerance band of $each",
    example=[346.5, 5170, 57120, 1222.1],
)


@bands.task(
    LIMIT,
    shortcuts=[
        Shortcut("the nominal value", lambda facts: [float(_marked_ohms(facts))], 0.01),
        # Three of the levels have gold or silver, and no other has either.
        Shortcut("assuming 5%", lambda facts: [float(_marked_ohms(facts) * 21 / 20)], 3 / 2 / 10),
    ],
    families=["aggregation", "formula_evaluation"],
)
def upper_limit(figure: BandedResistor | ResistorChain) -> Found:
    """Find the most resistance that the tolerance bands allow, for one resistor or a chain."""
    members = (
        {"**": figure}
        if isinstance(figure, BandedResistor)
        else {figure.member(i): resistor for i, resistor in enumerate(figure.resistors)}
    )
    nominal, steps, excess = _nominally(figure), [], Fraction()
    marked = [resistor.roles(within)[-1] for within, resistor in members.items()]
    for role, resistor in zip(marked, members.values(), strict=True):
        percent = TOLERANCES[resistor.bands[-1]]
        excess += (more := resistor.ohms * Fraction(percent) / 100)
        allows = f"{percent}% of {float(resistor.ohms):.12g} Ω, or {float(more):.12g} Ω"
        steps.append(Step(f"A {resistor.bands[-1]} tolerance band adds {allows}.", role))
    limit = figure.ohms + excess
    steps.append(Step(f"So the limit is {float(limit):.15g} Ω."))
    found = nominal.adding(
        annotation=SetOf(CenterOf, marked), solution=steps, prompt_keys={"tolerances": "default"}
    )
    return replace(found, answer=Answer("number", limit, "Ω", 0))
