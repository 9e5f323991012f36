"""Reading a resistor's colour code."""

import math

import numpy as np

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
    Choice,
    Difference,
    Draw,
    Each,
    Legible,
    Params,
    Problem,
    SetOf,
    Shown,
    Step,
    Unreadable,
    View,
    task,
)
from scenegraph import Color, polar
from scenes.physics.resistor_bands import COLORS, DIGITS, POWERS, BandedResistor
from scenes.reading.pixels import Samples

_E24 = "10 11 12 13 15 16 18 20 22 24 27 30 33 36 39 43 47 51 56 62 68 75 82 91"
# The significant digits of the values that are made, by the number of bands.
SERIES = {4: _E24.split(), 5: [str(round(100 * 10 ** (i / 96))) for i in range(96)]}
_MULTIPLIERS = {power: name for name, power in POWERS.items()}


def seen_colors(view: View) -> list[str]:
    """The colour of each band's pixels, starting from the end away from the widest gap."""
    plane, pixels = view.scene.plane, np.asarray(view.scene.image().convert("RGB")) / 255

    def color_at(x: float, y: float) -> Samples:
        star = [(x + dx, y + dy) for dx, dy in (polar(14, 144 * i) for i in range(6))]
        return np.array([view.profile(*star, of=pixels[..., i]).mean() for i in range(3)])

    spots = sorted(band.affine((0, 0)) for band in plane.select(BandedResistor.band()))
    if math.dist(*spots[:2]) > math.dist(*spots[-2:]):
        spots.reverse()
    # The bare body in that gap shows the colour and the strength of the light.
    ((_, body),) = plane[BandedResistor.BODY].leaves()
    assert isinstance(body.fill, Color)
    light = color_at(*np.mean(spots[-2:], axis=0)) / body.fill[:3]
    known = {name: light * Color.of(code)[:3] for name, code in COLORS.items()}
    seen = (color_at(*spot) for spot in spots)
    return [min(known, key=lambda name: math.dist(own, known[name])) for own in seen]


def _read(view: View) -> float:
    try:
        return float(BandedResistor(tuple(seen_colors(view))).ohms)
    except ValueError as error:
        raise Unreadable(str(error)) from error


@task(
    domain="physics",
    scene="resistor_bands",
    prompts="physics_resistor_bands_v1.toml",
    params={"bands": Choice("How many bands there are.", ("4", "5"), free=True)},
    levels=(
        "Four bands that read from the left, with a key to the colours.",
        "Four bands that may read from either end, with a key.",
        "Five bands that may read from either end, with a key.",
        "Four bands, tilted, with no key; the multiplier may be gold.",
        "Five bands, steeply tilted, with no key; the tolerance's colour is also a digit's.",
    ),
    reader=_read,
    incidental=["angle", "keyed"],
    families=["formula_evaluation"],
)
def value(rng: Draw, params: Params) -> Problem:
    """Read a resistor's value from its colour bands."""
    count = int(params.get("bands", rng.by_level(4, 4, 5, 4, 5)))
    tilt = rng.by_level(0, 0, 0, 4, 9) * rng.integer(-6, 6)
    angle = tilt + rng.choice((0, 180)) * (rng.level > 1)
    power = rng.integer(-1 if rng.level > 3 else 0, 9 - count)
    fine = count == 5 or rng.level == 5
    tolerance = rng.choice(("brown", "red", "green", "blue") if fine else ("gold", "silver"))
    digits = rng.decide(SERIES[count])
    names = [DIGITS[int(digit)] for digit in digits]
    resistor = BandedResistor((*names, _MULTIPLIERS[power], tolerance), angle, rng.level < 4)
    ohms = int(digits) * 10**power if power >= 0 else int(digits) / 10
    roles = [resistor.band(i) for i in range(count)]
    start = "right" if abs(angle) > 90 else "left"
    meanings = ", ".join(f"{name} is {digit}" for name, digit in zip(names, digits, strict=True))
    times = f"The multiplier is {_MULTIPLIERS[power]}, so the value is {digits} × {10**power}"
    return Problem(
        resistor,
        Answer("number", ohms, "Ω", 0),
        SetOf(CenterOf, roles[:-1]),
        evidence=(
            *(Shown(role, share=0.9) for role in roles),
            Difference("the gap between two bands", (roles[0], roles[1]), share=0.4),
            Legible(f"{resistor.KEY}/*/digit", optional=True),
        ),
        facts={"bands": list(resistor.bands), "angle": angle, "keyed": resistor.keyed},
        render_map={
            "body_bbox_px": BoxOf(resistor.BODY),
            "band_points_px": Each(CenterOf(resistor.band())),
        },
        prompt_keys={"code": "keyed" if resistor.keyed else "listed"},
        solution=[
            Step(f"The {tolerance} band stands apart, so read from the {start}.", roles[-1]),
            Step(f"The digits are {digits}: {meanings}.", *roles[:-2]),
            Step(f"{times} = {ohms} Ω.", roles[-2]),
        ],
        fitting=[float(resistor.ohms)],
        colored=(resistor.band(),),
    )
