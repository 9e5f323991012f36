"""Word problems on clocks: hands that chase each other, a wrong rate, and time zones."""

from graticule import Answer, Draw, Found, Posed, Shortcut, Step, Told, asking, plural
from graticule_catalogue.instruments.clock.reading import DESIGN, ELAPSED, clock, two_clocks
from scenes.instruments.clock import HOUR_HAND, MINUTE_HAND, set_apart
from scenes.instruments.clock_reading import Hands
from scenes.instruments.clock_times import TURN, Level, counted_on, spoken, written

_LEADS = (Told(0, "exactly over"), Told(90, "90° clockwise of"), Told(180, "exactly opposite"))


@clock.task(
    asking(
        "It shows a whole minute. How long until the minute hand is next $lead the hour hand?",
        "Read it to the minute. How much later will the minute hand next be $lead the hour hand?",
        "From this whole minute, how long must you wait to next see the long hand $lead the short?",
        answer="the wait in minutes, to one decimal place (both hands move continuously)",
        example=[7.4, 38.2, 52.9],
    ),
    given=lambda rng, _: {"lead": rng.choice(_LEADS)},
    shortcuts=[Shortcut("a still hour hand", lambda f: [f["degrees_to_gain"] / 6], ceiling=0.01)],
    families=["formula_evaluation"],
)
def wait_for_hands(hands: Hands, lead: int) -> Found:
    """Find how long it is until the hands next meet, are opposite or make a right angle."""
    now = 5.5 * int(hands.time) % 360
    gain = (lead - now) % 360 or 360
    steps = [
        Step(f"The minute hand is {now:g}° clockwise of the hour hand.", MINUTE_HAND, HOUR_HAND),
        Step(f"It must gain {gain:g}°, at 6° − 0.5° a minute: {gain:g} ÷ 5.5 = {gain / 5.5:.1f}."),
    ]
    answer = Answer("number", round(gain / 5.5, 3), "min", tolerance=0.05)
    return Found(answer, solution=steps, facts={"degrees_to_gain": gain})


def _drifting(rng: Draw, level: Level) -> Posed:
    hours = rng.integer(2, 11) if level.step == 1 else 5
    gaps = (hours * (60 + gain) for gain in range(-12, 13) if gain)
    return Posed(set_apart(rng, level, gaps), {"hours": hours})


@two_clocks.task(
    asking(
        "A faulty clock showed Start, and exactly $hours hours later End. What is its hourly gain?",
        "A clock set right at Start shows End $hours true hours later. What does it gain an hour?",
        "In $hours true hours, a clock went from Start to End. How much does it gain an hour?",
        answer="the whole minutes gained in each true hour (under 30, and negative for a loss)",
        annotation=ELAPSED["annotation"],
        example=[-7, -2, 4, 9],
    ),
    sample=_drifting,
    params=DESIGN,
    shortcuts=[Shortcut("the whole error", lambda f: [f["error_minutes"]], ceiling=0.01)],
)
def gain_per_hour(pair: tuple[Hands, Hands], hours: int) -> Found:
    """Find how fast or slow a clock runs, from two readings a known time apart."""
    due = pair[0].time + 60 * hours
    error = int(pair[1].time - due + TURN // 2) % TURN - TURN // 2
    gain, out = error // hours, f"{plural(abs(error), 'minute')} {'fast' if error > 0 else 'slow'}"
    steps = [
        Step(f"After {hours} hours a true clock would show {written(due)}, so this one is {out}."),
        Step(f"Its gain in an hour is {error} ÷ {hours} = {gain}.".replace("-", "−")),
    ]
    return Found(Answer("integer", gain), solution=steps, facts={"error_minutes": error})


def _flying(rng: Draw, level: Level) -> Posed:
    ahead = rng.choice(range(60, 301, 30 if level.tilts else 60)) * rng.choice((1, -1))
    zone = Told(ahead, f"{spoken(abs(ahead))} {'ahead of' if ahead > 0 else 'behind'}")
    return Posed(set_apart(rng, level, range(ahead + 240, ahead + TURN)), {"ahead": zone})


@two_clocks.task(
    asking(
        "A flight leaves at Start and lands at End, in local times. Clocks where it lands are "
        "$ahead those that it left. How long is the flight?",
        "A plane leaves at Start and lands at End, local time, in a zone $ahead its origin's. "
        "How long does it fly?",
        "These are a flight's local times. End's zone is $ahead Start's. Find the flying time.",
        answer="the flight's length in whole minutes (it is under 12 hours)",
        annotation=ELAPSED["annotation"],
        example=[255, 412, 589],
    ),
    sample=_flying,
    params=DESIGN,
    shortcuts=[Shortcut("one time zone", lambda f: [f["minutes_in_one_zone"]], ceiling=0.01)],
)
def flying_time(pair: tuple[Hands, Hands], ahead: int) -> Found:
    """Find the length of a flight from local times in two zones."""
    start, end = (int(hands.time) for hands in pair)
    minutes, facts = (end - ahead - start) % TURN, {"minutes_in_one_zone": (end - start) % TURN}
    lands = Step(f"By the clocks that it left, the plane lands at {written(end - ahead)}.")
    steps = [lands, counted_on(start, minutes), Step(f"That is {minutes} minutes.")]
    return Found(Answer("integer", minutes, unit="min"), solution=steps, facts=facts)
