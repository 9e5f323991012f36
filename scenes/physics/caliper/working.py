"""The steps by which a caliper is read."""

from collections.abc import Iterator
from fractions import Fraction

from scenes.meaning.notes import Step
from scenes.parts.units import printed
from scenes.physics.caliper.figure import Caliper
from scenes.physics.caliper.reread import Reading

_main, _vernier = Caliper.main_tick, Caliper.vernier_tick


def tenths(reading: Reading) -> Iterator[Step]:
    """For a vernier of ten divisions."""
    tick = reading.aligned
    yield _zero(reading, "The vernier's zero is {} on the main scale.")
    adds = f"lines up with a main-scale tick, which adds 0.{tick} mm"
    yield Step(f"Vernier tick {tick} {adds}.", _vernier(tick))


def scales(reading: Reading, start: str = "The") -> Iterator[Step]:
    tick, part = reading.aligned, printed(reading.shown % 1)
    yield _zero(reading, start + " vernier's zero is {}.")
    adds = f"adds {tick} × {printed(reading.least_count)} = {part} mm"
    yield Step(f"Vernier tick {_called(reading)} lines up, which {adds}.", _vernier(tick))
    yield Step(f"The scales show {reading.main_mm} + {part} = {printed(reading.shown)} mm.")


def correction(reading: Reading) -> Iterator[Step]:
    closed = reading._replace(shown=reading.zero_error or Fraction(0))
    side, sign, undone, less = (
        ("left", "−", "+", " − 1") if closed.shown < 0 else ("right", "+", "−", "")
    )
    size = printed(abs(closed.shown))
    yield Step(
        f"With the jaws closed, the vernier's zero is {side} of the main scale's, and vernier tick "
        f"{_called(closed)} lines up, so the zero error is "
        f"{closed.aligned} × {printed(closed.least_count)}{less} = {sign}{size} mm.",
        *(_vernier(tick, closed=True) for tick in (0, closed.aligned)),
    )
    yield from scales(reading, "On the object, the")
    working = f"{printed(reading.shown)} {undone} {size} = {printed(reading.shown - closed.shown)}"
    yield Step(f"Subtracting the zero error gives {working} mm.")


def alignment(reading: Reading) -> Iterator[Step]:
    mm, tick = reading.main_mm, reading.aligned
    share = min(max(round(20 * tick / reading.divisions), 1), 19) / 20
    yield Step(
        f"The vernier's zero is about {share:.0%} of the way from {mm} to {mm + 1} mm, so look "
        "about that far along the vernier.",
        _vernier(0),
    )
    sides = f"Tick {tick - 1} is just right of a main-scale tick, and tick {tick + 1} just left."
    yield Step(sides, _vernier(tick - 1), _vernier(tick + 1))
    yield Step(f"Between them, tick {tick} lines up.", _vernier(tick))


def least_count(reading: Reading) -> Iterator[Step]:
    mm, count = reading.main_mm, reading.divisions
    yield Step("Each division of the main scale is 1 mm.", _main(mm), _main(mm + 1))
    ends = _vernier(0), _vernier(count)
    yield Step(f"From its first tick to its last, the vernier has {count} divisions.", *ends)
    yield Step(f"The least count is 1 mm ÷ {count} = {printed(reading.least_count)} mm.")


def _zero(reading: Reading, sentence: str) -> Step:
    mm = reading.main_mm
    place = f"between {mm} and {mm + 1} mm" if reading.aligned else f"at {mm} mm"
    return Step(sentence.format(place), _vernier(0), _main(mm))


def _called(reading: Reading) -> str:
    """The aligned tick's count, and its place among the numerals where those differ."""
    tick, place = str(reading.aligned), printed(10 * (reading.shown % 1))
    return (
        tick
        if place == tick or reading.numbering == "none"
        else f"{tick} (at {place} on its numerals)"
    )
