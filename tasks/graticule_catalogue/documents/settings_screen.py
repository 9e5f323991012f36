"""Questions about a settings screen. Each names a control, and marks the point to press."""

from collections.abc import Iterator, Sequence

from graticule import (
    Answer,
    CenterOf,
    Found,
    NoAnswer,
    Posed,
    Rng,
    SceneKind,
    Step,
    Told,
    asking,
    listed,
)
from graticule_catalogue.documents._search import searched
from scenes.documents.boxes import scattered
from scenes.documents.settings_screen import (
    Control,
    Level,
    Settings,
    branch,
    labels,
    nested_switches,
    reachable,
    read_settings,
)
from scenes.meaning.search import in_place, replaced

SCENE = [
    "The picture shows a program's settings. A control is on if its box is ticked or its switch's "
    "knob is at the right.",
    "On this screen of settings, a tick, or a switch with its knob to the right, means on.",
    "In this screenshot, any empty box is off, and so is any switch with its knob at the left.",
]
LEVELS = [
    Level(1, 5, 1, 3, 0),
    Level(1, 8, 1, 4, 1),
    Level(2, 7, 2, 4, 1),
    Level(2, 9, 2, 5, 2),
    Level(2, 11, 3, 6, 3),
    Level(3, 12, 3, 7, 4),
    Level(3, 15, 4, 8, 5),
    Level(4, 14, 4, 9, 6, 12),
    Level(4, 16, 5, 10, 8, 20),
    Level(4, 18, 5, 11, 10, 28),
]
screens = SceneKind(
    "documents",
    "settings_screen",
    reread=read_settings,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/window[*]": "window"},
)
CONTROL = {
    "answer": "that setting's label, as printed",
    "annotation": "the middle of that setting's switch or box, where you would press it",
    "example": ["Language", "Privacy"],
}
Keys = Sequence[tuple[str, int]]  # each key, and how many times it is pressed


def _with_one_change(blank: Rng, rng: Rng, level: Level) -> Posed:
    saved = []
    for label in labels(blank, (level.columns + 1) // 2 * level.rows):
        notches = level.notches if blank.below(12) < level.notches else 2
        if level.hours and blank.below(28) < level.hours:
            saved.append(Control(label, 0, hours=scattered(rng, level.hours // 2, level.hours)))
        else:
            saved.append(Control(label, rng.below(notches), notches))
    current = blank.shuffled(saved) if level.spaces else [*saved]
    old = current[place := rng.below(len(current))]
    if hours := old.hours:  # two neighbouring boxes change places, so that as many are filled
        k = rng.choice([k for k in range(len(hours) - 1) if hours[k] != hours[k + 1]])
        current[place] = old._replace(hours=hours[:k] + hours[k + 1] + hours[k] + hours[k + 2 :])
    else:
        beside = [value for value in (old.value - 1, old.value + 1) if 0 <= value < old.notches]
        current[place] = old._replace(value=rng.choice(beside))
    return Posed(Settings({"Saved profile": (*saved,), "This device": (*current,)}, level.rows))


RESTORING = asking(
    "Both windows list the same settings, perhaps in another order. Which one must be changed on "
    "This device to match the Saved profile?",
    "Exactly one setting on This device differs from its namesake in the Saved profile. Which?",
    "Compare the two windows label by label. Which setting would you adjust to restore the Saved "
    "profile on This device?",
    scene=[
        "The picture shows two windows of settings.",
        "Each setting here has a label, and a control that shows how it is set.",
        "Here are two screens of settings, side by side.",
    ],
    **CONTROL | {"annotation": "the middle of its control in the This device window"},
)
BY_PLACE = "the first row that looks different, where the order differs"


@searched(screens, RESTORING, _with_one_change, ["matching", "comparison"], defeats=[BY_PLACE])
def changed_setting(screen: Settings) -> Found:
    """Find the one control that differs between two windows that are ordered differently."""
    saved, current = screen.windows.values()
    ((old,), (new,)) = set(saved) - set(current), set(current) - set(saved)
    role = screen.role(new.label, 1)
    steps = [
        Step("Pair the controls by their labels, and count any notches or boxes from the left."),
        Step(f"In the saved profile, {old.label} is {old}.", screen.role(old.label)),
        Step(f"On this device it is {new}. Every other pair agrees.", role),
    ]
    rows = [*zip(saved, current, strict=True)]
    unlike = next((b.label for a, b in rows if a._replace(label=b.label) != b), None)
    facts = {BY_PLACE: unlike} if any(a.label != b.label for a, b in rows) else {}
    return Found(Answer("string", new.label), CenterOf(role), steps, facts=facts)


def _gains(controls: Sequence[Control]) -> dict[int, int]:
    """For each control that is off and within reach, how many come into effect with it."""
    gains = {}
    for place in (k for k in reachable(controls) if not controls[k].value):
        below = [controls[k] for k in branch(controls, place)]
        gains[place] = 1 + sum(below[k].value for k in reachable(below))
    return gains


def _with_close_gains(blank: Rng, rng: Rng, level: Level) -> Posed:
    controls = nested_switches(blank, rng, level)
    gains = sorted(_gains(controls).values(), reverse=True)
    if len(gains) < level.columns + 1 or gains[0] > gains[1] + 1 or gains[0] <= level.depth:
        raise NoAnswer("there is no close contest")
    return Posed(Settings({"Settings": controls}, level.rows))


EFFECT = "A setting is in effect only when it and all the settings that it is nested under are on."
ENABLING = asking(
    f"{EFFECT} Which one setting should be turned on to bring the most settings into effect?",
    f"{EFFECT} You may turn on just one more. Which choice leaves the most settings in effect?",
    f"{EFFECT} Which single press would most increase the number of settings in effect?",
    **CONTROL,
)
BIGGEST = "the biggest branch, among ten or more settings"


@searched(
    screens,
    ENABLING,
    _with_close_gains,
    ["logical_composition", "counting", "ranking"],
    defeats=[BIGGEST],
)
def best_switch(screen: Settings) -> Found:
    """Find the switch that would bring the most nested settings into effect."""
    (controls,) = screen.windows.values()
    gains = _gains(controls)
    if (best := in_place(gains)) is None:
        raise NoAnswer("no one switch gains most")
    label = controls[best].label
    names = [controls[k].label for k in gains]
    counts = listed(f"{name} {gain}" for name, gain in zip(names, gains.values(), strict=True))
    steps = [
        Step(f"Off, with nothing off above them, are {listed(names)}.", *map(screen.role, names)),
        Step(f"Counting itself, each would bring this many into effect: {counts}."),
        Step(f"{label} brings the most.", screen.role(label)),
    ]
    off = (k for k, control in enumerate(controls) if not control.value)
    biggest = controls[max(off, key=lambda k: len(branch(controls, k)))].label
    facts = {BIGGEST: biggest} if len(controls) >= 10 else {}
    return Found(Answer("string", label), CenterOf(screen.role(label)), steps, facts=facts)


def _pressed(controls: tuple[Control, ...], place: int, keys: Keys) -> Iterator[Control]:
    """The focused control after each run of presses."""
    for key, times in keys:
        if key == "Space":
            flipped = controls[place]._replace(value=1 - controls[place].value)
            controls = replaced(controls, place, flipped)
        else:
            stops = reachable(controls)
            place = stops[(stops.index(place) + (times if key == "Tab" else -times)) % len(stops)]
        yield controls[place]


def _spoken(key: str, times: int) -> str:
    return key if times == 1 else f"{key} {times} times"


def _with_keys(blank: Rng, rng: Rng, level: Level) -> Posed:
    keys = [("Tab", blank.integer(2, 3 + level.spaces))]
    for _ in range(level.spaces):
        key = "Shift+Tab" if keys[-1][0] == "Tab" and blank.below(2) else "Tab"
        keys += [("Space", 1), (key, blank.integer(1, 3 + level.spaces))]
    controls = nested_switches(blank, rng, level)
    focus = controls[rng.choice(reachable(controls))].label
    told = Told(keys, ", ".join(_spoken(*presses) for presses in keys))
    return Posed(Settings({"Settings": controls}, level.rows, focus), {"keys": told})


FOCUS = (
    "The outlined setting has the focus. Tab moves it down each column in turn, wrapping from the "
    "last setting to the first, and Shift+Tab moves it back. Both skip whatever is nested, at any "
    "depth, under a setting that is off. Space flips the focused setting."
)
TABBING = asking(
    f"{FOCUS} You press $keys. Which setting has the focus then?",
    f"{FOCUS} Where is the focus after these keys: $keys?",
    f"{FOCUS} The keys pressed are $keys. Which setting would the next Space flip?",
    **CONTROL,
)
NO_SKIPS, NO_SPACE = "skipping nothing, if Space is used", "ignoring Space, if it is used twice"


@searched(screens, TABBING, _with_keys, ["state_update", "counting"], defeats=[NO_SKIPS, NO_SPACE])
def focus_after_keys(screen: Settings, keys: Keys) -> Found:
    """Follow the keyboard focus, which skips whatever is nested under a setting that is off."""
    (controls,) = screen.windows.values()
    start = [control.label for control in controls].index(screen.focus or "")
    steps = [Step(f"The focus starts on {screen.focus}.", "**/focus")]
    for presses, control in zip(keys, _pressed(controls, start, keys), strict=True):
        label = control.label
        effect = f"turns {label} {control}" if "Space" in presses else f"reaches {label}"
        steps.append(Step(f"{_spoken(*presses)} {effect}.", screen.role(label)))
    moves = [presses for presses in keys if "Space" not in presses]
    shift = sum(times if key == "Tab" else -times for key, times in moves)
    facts = {NO_SKIPS: controls[(start + shift) % len(controls)].label} if len(moves) > 1 else {}
    if len(moves) > 2:
        facts[NO_SPACE] = [*_pressed(controls, start, moves)][-1].label
    return Found(Answer("string", label), CenterOf(screen.role(label)), steps, facts=facts)
