"""Questions about the time on a clock. A time is in minutes past twelve."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from graticule import (
    AnchorOf,
    Answer,
    BoxOf,
    Choice,
    Draw,
    Legible,
    Number,
    Params,
    Problem,
    SetOf,
    Shortcut,
    Step,
    View,
    Words,
    task,
)
from graticule_catalogue.instruments import times
from graticule_catalogue.instruments.times import (
    TURN,
    clear_times,
    pick_design,
    pick_time,
    step_of,
    written,
)
from scenes import Instrument
from scenes.instruments.clock import ClockPair, Mirrored, clock
from scenes.instruments.pixels import measured
from scenes.instruments.roles import Roles
from scenes.instruments.types.clocks import CLOCK
from scenes.parts.units import printed

_DESIGN = {"design": Choice("How the clock is built.", tuple(CLOCK), free=True)}
_PINS: dict[str, Choice | Words] = {**_DESIGN, "time": Words("What the clock shows, as H:MM.")}
on_clock = partial(
    task,
    domain="instruments",
    scene="clock",
    prompts="instruments_clock_v1.toml",
    params=_PINS,
    levels=times.LEVELS,
    incidental=["design"],
)


def _problem(it: Instrument, answer: Answer, **fields: Any) -> Problem:
    """A problem about one clock. Unless `fields` say otherwise, its annotation marks the hands."""
    roles = Roles(it)
    usual: dict[str, Any] = {
        "figure": it,
        "annotation": BoxOf(roles.marked),
        "evidence": tuple(times.evidence(roles)),
        "render_map": times.hand_map(roles),
        "moving": roles.moving,
    }
    return Problem(answer=answer, **usual | fields)


def _levels(*more: str) -> list[str]:
    return [f"{level} {own}" for level, own in zip(times.LEVELS, more, strict=True)]


@on_clock(
    params={**_DESIGN, "time": Words("What the clock shows, as H:MM:SS.")},
    levels=_levels("Seconds are quarters too.", "Seconds are too.", *["Any second up to 50."] * 3),
    reader=lambda view: written(times.seen(view, seconds=True), seconds=True),
    families=["direct_retrieval"],
)
def time_with_seconds(rng: Draw, params: Params) -> Problem:
    """Read the time to the second from three hands."""
    design, step = pick_design(rng, params, without=("tower",)), step_of(rng)
    # In the course of a minute, its hand may close on the hour hand by 5.5°.
    minute = rng.choice([t for t in clear_times(step) if times.opening(t + 1) >= times.CLEARANCE])
    pinned = times.pinned_time(params, seconds=True)
    minute = minute if pinned is None else int(pinned)
    clear = [
        s
        for s in range(0, 51, step)  # any later, the minute hand would seem to be on its next mark
        if min(times.apart(6 * s, (minute + s / 60) * rate) for rate in (0.5, 6)) >= times.CLEARANCE
    ]
    second = rng.vary(rng.choice(clear) if pinned is None else int(pinned % 1 * 60), clear)
    it = clock(minute + Fraction(second, 60), design, seconds=True)
    return _problem(
        it,
        Answer("time", written(it.reading, seconds=True)),
        facts={"design": design, "time": written(it.reading, seconds=True)},
        solution=[*times.reading(Roles(it))],
        fitting=[written(times.shown(it), seconds=True)],
    )


def _agree(hours: float, minutes: float) -> str:
    """Whether both hands are as far through the hour, to within ten minutes."""
    return "yes" if times.apart(360 * hours, 6 * minutes) < 60 else "no"


def _seen_to_agree(view: View) -> str:
    hours, minutes = (measured(view, [readout]) for readout in clock(0).readouts)
    return _agree(hours / 60, minutes)


def _between_marks(facts: Mapping[str, Any]) -> list[str]:
    return ["no" if facts["hour_hand_degrees"] % 30 else "yes"]


@on_clock(
    params={**_DESIGN, "consistent": Choice("The answer.", ("yes", "no"))},
    levels=_levels(
        *["A wrong hour hand is 15° out."] * 3,
        *(f"A wrong hour hand is {least}° to 15° out." for least in (12, 10)),
    ),
    reader=_seen_to_agree,
    shortcuts=[Shortcut("only whether the hour hand is on a mark", _between_marks, 1 / 2)],
    families=["comparison", "formula_evaluation"],
)
def hands_consistent(rng: Draw, params: Params) -> Problem:
    """Say whether the hour hand stands where the minute hand requires."""
    design = pick_design(rng, params)
    error = rng.integer(rng.by_level(30, 30, 30, 24, 20), 30) * rng.choice((-1, 1))
    time = rng.choice(clear_times(step_of(rng), error))
    answer = rng.vary(params.get("consistent", rng.choice(("yes", "no"))), ("yes", "no"))
    it = clock(time, design, slip=0 if answer == "yes" else error)
    hours, minutes = map(float, it.values)
    return _problem(
        it,
        Answer("string", answer),
        annotation=BoxOf(Roles(it)("hour_hand")),
        facts={
            "design": design,
            "hour_hand_degrees": round(30 * hours, 1),
            "minute_hand_degrees": 6 * minutes,
            "consistent": answer,
        },
        solution=[*_compared(Roles(it), answer)],
        fitting=[_agree(hours, minutes)],
    )


def _compared(roles: Roles, answer: str) -> Iterator[Step]:
    hours, minutes = roles.it.values
    hour, past = divmod(30 * hours, 30)
    due = f"{printed(minutes / 2)}° past" if minutes else "exactly on"
    where = f"{times.spoken(int(minutes))} past the hour" if minutes else "the top, on the hour"
    yield Step(f"The minute hand is at {where}.", roles("minute_hand"))
    yield Step(f"The hour hand moves 0.5° a minute, so it should be {due} an hour mark.")
    place = f"about {printed(past)}° past" if past else "on"
    yield Step(f"It is {place} the mark for {hour or 12} o'clock.", roles("hour_hand"))
    yield Step(f"So the hands are {'not ' * (answer == 'no')}consistent.")


def _moved_on(time: int, minutes: int) -> Step:
    """Counting on from a time, or back, by whole hours and then by minutes."""
    way, hours = "on" if minutes > 0 else "back", 60 * int(minutes / 60)
    legs = ((hours, time + hours), (minutes - hours, time + minutes))
    said = (f"{times.spoken(abs(leg))} to {written(end)}" for leg, end in legs if leg)
    return Step(f"From {written(time)}, count {way} {', and then '.join(said)}.")


@on_clock(
    params={**_PINS, "minutes": Number("The duration to add.", 1, TURN - 1)},
    levels=_levels(*(f"Add under {n} hours." for n in (2, 3, 4, 8, 12))),
    families=["state_update", "formula_evaluation"],
)
def time_after_duration(rng: Draw, params: Params) -> Problem:
    """Give the time that a clock will show after a stated duration."""
    design, step = pick_design(rng, params), step_of(rng)
    durations = range(max(step, 5), 60 * rng.by_level(2, 3, 4, 8, 12), step)
    minutes = params.get("minutes", rng.choice(durations))
    time = rng.vary(pick_time(rng, params, clear_times(step)), clear_times(step))
    it = clock(time, design)
    return _problem(
        it,
        Answer("time", written(time + minutes)),
        facts={"design": design, "time": written(time), "minutes_added": minutes},
        prompt_fields={"duration": times.spoken(minutes)},
        solution=[*times.reading(Roles(it)), _moved_on(time, minutes)],
        fitting=[written(times.shown(it) + minutes)],
        reader=lambda view: written(times.seen(view) + minutes),
    )


@on_clock(
    params={
        **_DESIGN,
        "start": Words("What the first clock shows, as H:MM."),
        "end": Words("What the second clock shows, as H:MM."),
    },
    reader=lambda v: int(times.seen(v, ClockPair.END) - times.seen(v, ClockPair.START)) % TURN,
    families=["formula_evaluation"],
)
def elapsed_minutes(rng: Draw, params: Params) -> Problem:
    """Count the minutes from the time on one clock to the time on another."""
    design, clear = pick_design(rng, params, without=("mantel", "tower")), clear_times(step_of(rng))
    taken = times.pinned_time(params, "end")
    first = pick_time(rng, params, [time for time in clear if time != taken], "start")
    others = [time for time in clear if time != first]
    last = pick_time(rng, params, others, "end")
    if first == last:
        raise ValueError(f"start and end must differ, and both are {written(first)}")
    last = rng.vary(last, others)
    pair, minutes = ClockPair(clock(first, design), clock(last, design)), (last - first) % TURN
    start, end = Roles(pair.start, pair.START), Roles(pair.end, pair.END)
    hours, rest = divmod(minutes, 60)
    total = f"That is {hours} × 60{f' + {rest}' * bool(rest)} = {minutes} minutes."
    return Problem(
        figure=pair,
        answer=Answer("integer", minutes, unit="min"),
        annotation=SetOf(BoxOf, (start.marked, end.marked)),
        evidence=(*times.evidence(start), *times.evidence(end), Legible(pair.CAPTIONS)),
        prompt_keys={"scene": "pair"},
        facts={"design": design, "start": written(first), "end": written(last), "minutes": minutes},
        render_map={"start": times.hand_map(start), "end": times.hand_map(end)},
        solution=[
            Step("Read the Start clock first.", pair.START),
            *times.reading(start, "It shows {}. Now read the End clock."),
            *times.reading(end, "It shows {}."),
            _moved_on(first, minutes),
            *([Step(total)] if hours else []),
        ],
        fitting=[(times.shown(pair.end) - times.shown(pair.start)) % TURN],
        moving=(*start.moving, *end.moving),
    )


@on_clock(reader=lambda view: times.opening(int(times.seen(view))), families=["formula_evaluation"])
def angle_between_hands(rng: Draw, params: Params) -> Problem:
    """Work out the smaller angle between the hour hand and the minute hand."""
    design, clear = pick_design(rng, params), clear_times(step_of(rng))
    time = pick_time(rng, params, clear)
    # Its mirror image is the only other time with the same angle.
    time = rng.vary(time, [other for other in clear if other != TURN - time])
    it, angle = clock(time, design), times.opening(time)
    roles, (hour, minute) = Roles(it), divmod(time, 60)
    hands = roles("hour_hand"), roles("minute_hand")
    low, high = sorted((time / 2, 6 * minute))
    reflex = f", so the smaller angle is 360° − {high - low:g}° = {angle:g}°" * (high - low > 180)
    hour_hand = f"the hour hand is at {hour} × 30° + {minute} × 0.5° = {time / 2:g}°"
    return _problem(
        it,
        Answer("number", angle, unit="°", tolerance=0),
        annotation=SetOf(partial(AnchorOf, anchor="tip"), hands),
        facts={"design": design, "time": written(time), "degrees": angle},
        solution=[
            *times.reading(roles),
            Step(f"Clockwise from the top, {hour_hand}.", hands[0]),
            Step(f"The minute hand is at {minute} × 6° = {6 * minute}°.", hands[1]),
            Step(f"They differ by {high:g}° − {low:g}° = {high - low:g}°{reflex}."),
        ],
        fitting=[times.apart(float(30 * it.values[0]), float(6 * it.values[1]))],
    )


@on_clock(
    params={
        **_PINS,
        "hand": Choice("The hand that is turned.", ("minute", "hour")),
    },
    levels=_levels(
        "The minute hand goes forward by right angles.",
        "The minute hand goes either way, by multiples of 30°.",
        "The minute hand goes either way, by multiples of 6°.",
        "Either hand is turned, the minute hand up to twice round.",
        "Either hand is turned, the minute hand up to three times round.",
    ),
    families=["transformation", "state_update"],
)
def time_after_turn(rng: Draw, params: Params) -> Problem:
    """Give the time after one hand is turned through an angle, and the other follows."""
    design, step = pick_design(rng, params), step_of(rng)
    hand = params.get("hand", rng.choice(("minute", "hour") if rng.level > 3 else ("minute",)))
    unit, most = 6 * step, 360 * rng.by_level(1, 1, 1, 2, 3)
    if hand == "hour":
        unit, most = rng.by_level(30, 30, 15, 5, 1), 360
    degrees, sign = rng.choice(range(unit, most, unit)), rng.choice((1, -1)) if rng.level > 1 else 1
    minutes = 2 * degrees if hand == "hour" else degrees // 6
    time = rng.vary(pick_time(rng, params, clear_times(step)), clear_times(step))
    it, way = clock(time, design), "clockwise" if sign > 0 else "anticlockwise"
    turned, rate = Roles(it)(f"{hand}_hand"), 0.5 if hand == "hour" else 6
    worth = f"{degrees}° is {degrees} ÷ {rate} = {minutes} minute{'s' * (minutes != 1)}"
    return _problem(
        it,
        Answer("time", written(time + sign * minutes)),
        annotation=BoxOf(turned),
        facts={"design": design, "time": written(time), "hand": hand, "degrees": sign * degrees},
        prompt_fields={"hand": hand, "degrees": degrees, "way": way},
        solution=[
            *times.reading(Roles(it)),
            Step(f"The {hand} hand moves {rate}° a minute, so {worth}.", turned),
            _moved_on(time, sign * minutes),
        ],
        fitting=[written(times.shown(it) + round(sign * degrees / rate))],
        reader=lambda view: written(times.seen(view) + sign * minutes),
    )


@on_clock(reader=lambda view: written(times.seen(view)), families=["transformation"])
def mirrored_time(rng: Draw, params: Params) -> Problem:
    """Give the true time on a clock that is seen in a mirror."""
    design = pick_design(rng, params, without=("tower",))
    lopsided = [time for time in clear_times(step_of(rng)) if time != TURN - time]
    time = rng.vary(pick_time(rng, params, lopsided), lopsided)
    it = clock(time, design)
    reversal = "The mirror swaps left and right, so count the marks anticlockwise from the top."
    return _problem(
        it,
        Answer("time", written(time)),
        figure=Mirrored(it),
        prompt_keys={"scene": "mirrored"},
        facts={"design": design, "time": written(time), "apparent_time": written(-time)},
        solution=[Step(reversal), *times.reading(Roles(it), "The true time is {}.")],
        fitting=[written(times.shown(it))],
    )
