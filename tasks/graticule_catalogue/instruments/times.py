"""Choosing, reading and wording the times on clocks. A time is in minutes past twelve."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from graticule import AnchorOf, Difference, Draw, Legible, Params, Pointing, Step, View
from scenes import Instrument
from scenes.instruments.clock import clock
from scenes.instruments.figure import parse_reading
from scenes.instruments.model import combined
from scenes.instruments.pixels import measured
from scenes.instruments.roles import Roles
from scenes.instruments.types.clocks import CLOCK
from scenes.instruments.worked import worked
from scenes.parts.units import Exact, exact
from scenes.reading.evidence import Evidence
from scenes.reading.projection import RenderMap
from scenes.style.theme import pooled

TURN = 720  # minutes in a turn of the hour hand
CLEARANCE = 12  # degrees between two hands, so that each keeps its own outline
LEVELS = (
    "Quarter hours, on a face with all twelve numerals.",
    "Multiples of five minutes, on a face with all twelve numerals.",
    "Any minute, on a face with all twelve numerals.",
    "Any minute, on a face with Roman numerals or only a few.",
    "Any minute, on a face with no numerals.",
)


def step_of(rng: Draw) -> int:
    """What the level's minutes are multiples of."""
    return rng.by_level(15, 5, 1, 1, 1)


def pick_design(rng: Draw, params: Params, without: Sequence[str] = ()) -> str:
    """The pinned design, or one that suits the level as far as any hold-out allows."""
    suited = rng.by_level(
        ("wall", "square", "alarm"),
        ("wall", "square", "alarm", "pocket"),
        ("wall", "alarm", "pocket"),
        ("mantel", "tower", "carriage", "wrist"),
        ("station", "bracelet"),
    )
    pool = pooled([*CLOCK], params.get("designs", "all"))
    drawn = rng.choice([name for name in suited if name in pool and name not in without] or pool)
    return str(params.get("design", drawn))


def apart(one: float, other: float) -> float:
    """The smaller angle between two directions, in degrees."""
    return abs((one - other + 180) % 360 - 180)


def opening(time: int, slip: int = 0) -> float:
    """The smaller angle between the hour hand and the minute hand."""
    return apart((time + slip) / 2, 6 * time)


@lru_cache(maxsize=64)
def clear_times(step: int, slip: int = 0) -> tuple[int, ...]:
    """The times at which the hands are clear of each other, both with a slip and without."""
    times = range(0, TURN, step)
    return tuple(t for t in times if min(opening(t), opening(t, slip)) >= CLEARANCE)


def pinned_time(params: Params, name: str = "time", *, seconds: bool = False) -> Exact | None:
    if name not in params:
        return None
    text, form = params[name], "H:MM:SS" if seconds else "H:MM"
    if text.count(":") != form.count(":"):
        raise ValueError(f"{name} must be a time written {form}, not {text!r}")
    return parse_reading(text)


def pick_time(rng: Draw, params: Params, among: Sequence[int], name: str = "time") -> int:
    """The pinned time, or one of some."""
    drawn, pinned = rng.choice(among), pinned_time(params, name)
    return drawn if pinned is None else int(pinned)


def written(time: Exact, *, seconds: bool = False) -> str:
    minutes, second = divmod(round(60 * time), 60)
    return f"{minutes // 60 % 12 or 12}:{minutes % 60:02d}" + f":{second:02d}" * seconds


def spoken(minutes: int) -> str:
    """A duration in words."""
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " and ".join(f"{n} {noun}{'s' * (n != 1)}" for n, noun in parts if n)


def shown(it: Instrument) -> Exact:
    """The time that a clock's hands make up."""
    return exact(Fraction(round(60 * combined(it.readouts, [*map(float, it.values)])), 60))


def seen(view: View, at: str = "**/instrument", *, seconds: bool = False) -> Exact:
    """The time that the pixels show."""
    parts = 60 if seconds else 1
    return Fraction(round(parts * measured(view, clock(0, seconds=seconds).readouts, at)), parts)


def reading(roles: Roles, conclusion: str = "The clock shows {}.") -> Iterator[Step]:
    """The steps that read each hand, and then the time."""
    it = roles.it
    yield from [*worked(roles)][1:-1]
    yield Step(conclusion.format(written(it.reading, seconds=len(it.readouts) == 3)), roles.marked)


def evidence(roles: Roles) -> Iterator[Evidence]:
    """Every hand, a minute mark beside the minute hand, and any numeral near the hour hand."""
    (hours, minutes, *_), (hour, minute, *_) = roles.it.readouts, map(round, roles.it.values)
    yield from (Pointing(roles(each.indicator), share=0.25) for each in roles.it.readouts)
    # Every fifth mark lies under an hour mark, and the second hand may cover one more.
    near = [(minute + away) % 60 for away in (1, -1, 2, -2) if (minute + away) % 5]
    yield Legible(tuple(roles.tick(minutes, mark) for mark in near), least=1)
    yield Difference("half a minute", (roles.tick(minutes, 0), roles.tick(minutes, 1)), 1 / 2)
    numbered = sorted(hours.scale.numbered, key=lambda own: apart(30 * float(own), 30 * hour))
    if numerals := tuple(
        roles(f"hours/numeral[{own}]") for own in numbered[: len(roles.it.readouts) + 1]
    ):
        yield Legible(numerals, least=1)


def hand_map(roles: Roles) -> RenderMap:
    tips = {f"{r.indicator}_tip": AnchorOf(roles(r.indicator), "tip") for r in roles.it.readouts}
    return {"witness_points_px": {"pivot": AnchorOf(roles("hour_hand"), "pivot"), **tips}}
