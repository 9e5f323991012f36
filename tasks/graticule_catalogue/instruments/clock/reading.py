"""Questions about the time on a clock. A time is in minutes past twelve."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from graticule import (
    AnchorOf,
    Answer,
    BoxOf,
    Choice,
    Draw,
    Found,
    Number,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    Words,
    asking,
    plural,
)
from scenes import ClockPair, Mirrored
from scenes.instruments import clock as clocks
from scenes.instruments import clock_times as times
from scenes.instruments.clock import HOUR_HAND, MINUTE_HAND
from scenes.instruments.clock_reading import Hands, read_clock
from scenes.instruments.clock_times import LEVELS, TURN, counted_on, spoken, written
from scenes.instruments.figure import parse_reading
from scenes.instruments.types.clocks import CLOCK
from scenes.meaning.search import until
from scenes.parts.units import printed

DESIGN = {"design": Choice("How the clock is built.", tuple(CLOCK), free=True)}
NO_CARRY = Shortcut("no carry", lambda f: [_uncarried(_shown(f), f["minutes_moved"])], 0.01)
SCENE = {
    "clock": [
        "On an analog clock or watch, the short, broad hand gives the hour and the long hand the "
        "minutes.",
        "Read the twelve-hour dial in the usual way: the shortest hand is the hour hand, and "
        "twelve is at the top.",
        "This question is about a twelve-hour analog dial, whose hour hand is shorter and broader "
        "than its minute hand.",
    ],
    "pair": [
        "On each of these two twelve-hour dials, the short, broad hand gives the hour and the long "
        "hand the minutes.",
        "The picture shows two analog dials, marked Start and End. On both, the shorter hand is "
        "the hour hand.",
    ],
    "mirrored": [
        "On this clock or watch, the short, broad hand gives the hour and the long hand the "
        "minutes.",
        "This twelve-hour dial has twelve at the top, and its shorter hand is the hour hand.",
    ],
    "tilted": [
        "This twelve-hour dial is not upright, so go by its numerals. The short, broad hand gives "
        "the hour and the long hand the minutes.",
        "This clock or watch has been turned, and its numerals show where twelve is. Its shortest "
        "hand is the hour hand.",
    ],
    "tilted_pair": [
        "The picture shows two analog dials, marked Start and End. Neither is upright, so go by "
        "their numerals. On both, the shorter hand is the hour hand.",
    ],
    "tilted_mirrored": [
        "This clock or watch is not upright, so go by its numerals. The short, broad hand gives "
        "the hour and the long hand the minutes.",
    ],
}
clock = SceneKind(
    "instruments",
    "clock",
    sample=partial(clocks.set_clock, suits=lambda time: time % 60),
    state=clocks.hands_of,
    notes=clocks.time_notes,
    reread=read_clock,
    measure=clocks.measure_hands,
    levels=LEVELS,
    prompts={
        "scene": SCENE,
        "answer": ['the time as a string "H:MM"', 'the twelve-hour time written "H:MM"'],
        "annotation": [
            "all the pictured hands together",
            "the pictured hands as one group (tails included)",
        ],
        "example": ["4:37", "11:52", "8:09"],
    },
    params={**DESIGN, "time": Words("What the clock shows, as H:MM.")},
    incidental=["design", "tilt_degrees"],
    version=2,
    things={
        "**/hour_hand": "hour hand",
        "**/minute_hand": "minute hand",
        "**/second_hand": "second hand",
    },
)


TO_THE_SECOND = asking(
    "The thinnest hand gives the seconds, and the minute hand creeps on between its marks. What "
    "time is shown, to the second?",
    "Give the time in hours, minutes and seconds. The thinnest hand counts seconds, and the minute "
    "hand moves gradually from one mark to the next.",
    "What is the exact time on this dial? The seconds come from the thinnest hand; for the "
    "minutes, take the last mark that the minute hand has reached.",
    answer=['the time as a string "H:MM:SS"', 'the twelve-hour time written "H:MM:SS"'],
    example=["4:37:12", "11:52:26", "8:09:51"],
)


@clock.task(
    TO_THE_SECOND,
    sample=clocks.set_seconds,
    params={**DESIGN, "time": Words("What the clock shows, as H:MM:SS.")},
    levels=[times.Seconds(*level) for level in LEVELS],
    families=["direct_retrieval"],
)
def time_with_seconds(hands: Hands) -> Found:
    """Read the time to the second from three hands."""
    return Found(Answer("time", written(hands.time, seconds=True)))


def _between_marks(facts: Mapping[str, Any]) -> list[str]:
    return ["no" if facts["hour_hand_degrees"] % 30 else "yes"]


CONSISTENT = asking(
    "Is the hour hand where a working clock would have it, given the minute hand? It is either "
    "exactly right or at least 10° out.",
    "Could a properly working clock have its two hands in these positions? If not, the hour hand "
    "is misplaced by 10° or more.",
    "The hour hand should move steadily from one hour mark to the next while the minute hand goes "
    "round once. Are these two hands consistent with each other? Any error is at least a third of "
    "the space between hour marks.",
    answer=['"yes" or "no"', 'the word "yes" or the word "no"'],
    annotation="the whole hour hand (tail included)",
    example=["yes", "no"],
)


@clock.task(
    CONSISTENT,
    sample=clocks.set_slipped,
    notes=clocks.hand_notes,
    params={**DESIGN, "consistent": Choice("The answer.", ("yes", "no"))},
    levels=[*map(times.Slip, LEVELS, (30, 30, 30, 24, *[20] * 6))],
    shortcuts=[Shortcut("only whether the hour hand is on a mark", _between_marks, 1 / 2)],
    families=["comparison", "formula_evaluation"],
)
def hands_consistent(hands: Hands) -> Found:
    """Say whether the hour hand stands where the minute hand requires."""
    (hour, past), minutes = divmod(30 * hands.hours, 30), int(hands.minutes)
    agree = times.apart(12 * past, 6 * minutes) < 60  # to within ten minutes
    where = f"{spoken(minutes)} past the hour" if minutes else "twelve, on the hour"
    due = f"{printed(minutes / 2)}° past" if minutes else "exactly on"
    place = f"about {printed(past)}° past" if past else "on"
    steps = [
        Step(f"The minute hand is at {where}.", MINUTE_HAND),
        Step(f"The hour hand moves 0.5° a minute, so it should be {due} an hour mark."),
        Step(f"It is {place} the mark for {hour or 12} o'clock.", HOUR_HAND),
        Step(f"So the hands are {'consistent' if agree else 'not consistent'}."),
    ]
    facts = {"hour_hand_degrees": float(30 * hands.hours), "minute_hand_degrees": 6 * minutes}
    return Found(Answer("string", "yes" if agree else "no"), BoxOf(HOUR_HAND), steps, facts=facts)


def _shown(facts: Mapping[str, Any], name: str = "time") -> int:
    return int(parse_reading(facts[name]))


def _uncarried(time: int, minutes: int) -> str:
    return written(60 * (time // 60 + int(minutes / 60)) + (time + minutes) % 60)


def _a_move(rng: Draw, among: Sequence[int]) -> int:
    """Minutes, as likely as they are to need a carry, so that they tell little of the time."""
    return until(lambda: rng.choice(among), lambda minutes: rng.below(60) <= minutes % 60)


def _carrying(rng: Draw, dial: times.Level, move: int, **given: Any) -> Posed:
    figure = clocks.set_clock(rng, dial, lambda at: _uncarried(at, move) != written(at + move))
    return Posed(figure, given, facts={"minutes_moved": move})


def _waiting(rng: Draw, level: times.Wait) -> Posed:
    step = level.dial.step
    minutes = rng.pinned("minutes", _a_move(rng, range(max(step, 5), 60 * level.hours, step)))
    return _carrying(rng, level.dial, minutes, duration=Told(minutes, spoken(minutes)))


@clock.task(
    asking(
        "What time will this dial show $duration from now?",
        "Add $duration to the time shown. What time is that?",
        "A journey starts at the time shown and lasts $duration. When does it end?",
    ),
    sample=_waiting,
    shortcuts=[NO_CARRY],
    params={**clock.params, "minutes": Number("The duration to add.", 1, TURN - 1)},
    levels=[*map(times.Wait, LEVELS, (2, 3, 4, 8, *[12] * 6))],
    families=["state_update", "formula_evaluation"],
)
def time_after_duration(hands: Hands, duration: int) -> Found:
    """Give the time that a clock will show after a stated duration."""
    later = Answer("time", written(hands.time + duration))
    return Found(later, solution=[counted_on(hands.time, duration)])


ELAPSED = asking(
    "They show when an event started and when it ended, less than 12 hours later. How many minutes "
    "did it last?",
    "How many minutes pass from the time marked Start to the time marked End? It is less than 12 "
    "hours.",
    "Find the time that elapses between Start and End, in minutes. Less than 12 hours have passed.",
    answer=["the whole number of minutes", "the whole duration in minutes"],
    annotation="the pair of hands on each dial (one box a dial)",
    example=[47, 212, 389],
)
two_clocks = clock.but(
    sample=clocks.set_pair,
    state=ClockPair.hands,
    notes=ClockPair.notes,
    reread=clocks.read_pair,
    measure=clocks.measure_pair,
    families=["formula_evaluation"],
    params={
        **DESIGN,
        "start": Words("What the first clock shows, as H:MM."),
        "end": Words("What the second clock shows, as H:MM."),
    },
)


def _unborrowed(facts: Mapping[str, Any]) -> list[int]:
    start, end = _shown(facts, "start"), _shown(facts, "end")
    return [(end // 60 - start // 60) % 12 * 60 + abs(end % 60 - start % 60)]


@two_clocks.task(ELAPSED, shortcuts=[Shortcut("no borrowing", _unborrowed, ceiling=0.01)])
def elapsed_minutes(pair: tuple[Hands, Hands]) -> Found:
    """Count the minutes from the time on one clock to the time on another."""
    start, end = pair
    minutes = int(end.time - start.time) % TURN
    steps, (hours, rest) = [counted_on(start.time, minutes)], divmod(minutes, 60)
    if hours:
        working = f"{hours} × 60 + {rest}" if rest else f"{hours} × 60"
        steps.append(Step(f"That is {working} = {minutes} minutes."))
    return Found(Answer("integer", minutes, unit="min"), solution=steps)


ANGLE = asking(
    "The time shown is a whole number of minutes, and the hour hand moves steadily. What exactly "
    "is the smaller angle between the two hands, in degrees?",
    "Read the time to the minute, then work out the exact angle between the hands, from 0° to "
    "180°. Allow for the hour hand's movement between hour marks.",
    "How many degrees apart are the hour hand and the minute hand, the shorter way round? The "
    "minute hand is exactly on a mark, and the hour hand moves continuously, so give the exact "
    "value.",
    answer=["the angle as a number of degrees (it may end in .5)", "the exact number of degrees"],
    annotation="the tip of each of the two hands",
    example=[41.5, 98, 133.5],
)
ON_A_MARK = Shortcut("no creep", lambda f: [times.opening(_shown(f), -(_shown(f) % 60))], 0.01)


@clock.task(ANGLE, shortcuts=[ON_A_MARK], families=["formula_evaluation"])
def angle_between_hands(hands: Hands) -> Found:
    """Work out the smaller angle between the hour hand and the minute hand."""
    time, angle = int(hands.time), times.opening(hands.time)
    (hour, minute), (low, high) = divmod(time, 60), sorted((time / 2, 6 * time % 360))
    reflex = f", so the smaller angle is 360° − {high - low:g}° = {angle:g}°"
    gap = f"{high:g}° − {low:g}° = {high - low:g}°{reflex if high - low > 180 else ''}"
    swept = f"{hour} × 30° + {minute} × 0.5° = {time / 2:g}°"
    steps = [
        Step(f"Clockwise from twelve, the hour hand is at {swept}.", HOUR_HAND),
        Step(f"The minute hand is at {minute} × 6° = {6 * minute}°.", MINUTE_HAND),
        Step(f"They differ by {gap}."),
    ]
    tips = SetOf(partial(AnchorOf, anchor="tip"), (HOUR_HAND, MINUTE_HAND))
    return Found(Answer("number", angle, unit="°", tolerance=0), tips, steps)


def _turning(rng: Draw, level: times.Turning) -> Posed:
    hand = rng.pinned("hand", rng.choice(("minute", "hour")) if level.rounds > 1 else "minute")
    step, hours = (2 * level.hour_step, 12) if hand == "hour" else (level.dial.step, level.rounds)
    minutes, way = _a_move(rng, range(step, 60 * hours, step)), rng.choice(level.ways)
    degrees = minutes // 2 if hand == "hour" else 6 * minutes
    move = minutes if way == "clockwise" else -minutes
    return _carrying(rng, level.dial, move, hand=hand, degrees=degrees, way=way)


TURNED = asking(
    "The $hand hand is now turned $degrees° $way, and the gears move the other hand with it. What "
    "time does the dial then show?",
    "Starting from the time shown, turn the $hand hand $way through $degrees°. The other hand "
    "follows, as when a clock is set. What is the new time?",
    "What time will the dial show after its $hand hand is wound $degrees° $way, with both hands "
    "staying geared together?",
    annotation="the whole $hand hand before it is turned",
)


@clock.task(
    TURNED,
    sample=_turning,
    shortcuts=[NO_CARRY],
    params={**clock.params, "hand": Choice("The hand that is turned.", ("minute", "hour"))},
    levels=times.TURNINGS,
    families=["transformation", "state_update"],
)
def time_after_turn(hands: Hands, hand: str, degrees: int, way: str) -> Found:
    """Give the time after one hand is turned through an angle, and the other follows."""
    turned, rate = (HOUR_HAND, 0.5) if hand == "hour" else (MINUTE_HAND, 6)
    minutes = round(degrees / rate) * (1 if way == "clockwise" else -1)
    worth = f"{degrees}° is {degrees} ÷ {rate} = {plural(abs(minutes), 'minute')}"
    first = Step(f"The {hand} hand moves {rate}° a minute, so {worth}.", turned)
    later = Answer("time", written(hands.time + minutes))
    return Found(later, BoxOf(turned), [first, counted_on(hands.time, minutes)])


REFLECTED = asking(
    "The picture shows the dial's reflection in a mirror, with left and right swapped. What is the "
    "real time?",
    "You see this dial in a mirror, so it is reversed from left to right. What time would you read "
    "if you looked at it directly?",
    "This is a mirror image, flipped left to right. What time does the dial itself show?",
)
mirror = clock.but(sample=clocks.set_mirrored, state=Mirrored.hands, notes=Mirrored.notes)
FROM_12 = Shortcut("no borrowing", lambda f: [_uncarried(0, -_shown(f, "apparent_time"))], 0.01)


@mirror.task(REFLECTED, shortcuts=[FROM_12], families=["transformation"])
def mirrored_time(hands: Hands) -> Found:
    """Give the true time on a clock that is seen in a mirror."""
    return Found(Answer("time", written(hands.time)), facts={"apparent_time": written(-hands.time)})
