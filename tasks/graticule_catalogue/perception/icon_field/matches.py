"""Questions about which icons match one another."""

from collections import Counter

from graticule import Answer, CenterOf, Found, Shortcut, Step, asking, listed, only, plural
from graticule_catalogue.perception.icon_field.scene import field, field_in, posing
from graticule_catalogue.perception.wording import LIKENESS, NUMBERED, STREWN
from scenes.meaning.notes import Facts
from scenes.perception import icon_hunts
from scenes.perception.icon_field import Field, icon_role, icons_in, ladder, marked

_PAIRING = (
    "A pair is two icons of one object, both solid or both outlined, that are mirror images like "
    "a left and a right glove. Two that are the same, or differ only by a turn, are not a pair."
)


def _repeated_designs(facts: Facts) -> list[int]:
    return [sum(len(group) > 1 for group in field_in(facts).designs().values())]


@field.task(
    asking(
        "Icons that match share a design. How many different designs appear?",
        "Count the distinct designs, taking icons that match as one.",
        "If the icons were sorted into piles of matching ones, how many piles would there be? A "
        "pile may have just one icon.",
        answer="that number",
        annotation="the middle of the highest icon of each design",
        example=[4, 9, 17, 36],
    ),
    prompts={"scene": STREWN, "pose": LIKENESS},
    sample=posing(icon_hunts.with_variety),
    levels=ladder(
        *[(14, 5, 3, 7), (22, 7, 4, 10), (34, 9, 5, 13), (48, 12, 7, 17), (66, 15, 9, 21)],
        *[(120, 20, 12, 28), (200, 24, 16, 35), (200, 7, 12, 25), (250, 8, 14, 29)],
        (300, 9, 16, 34),
        mirrored=8,
        crowded=8,
    ),
    shortcuts=[Shortcut("only the designs that recur", _repeated_designs, 0.02)],
    families=["matching", "counting"],
)
def count_designs(figure: Field) -> Found:
    """Count the different icons, many of which appear only once in the crowd."""
    designs = figure.designs()
    found = [highest for highest, *_ in designs.values()]
    names = listed(f"{'mirrored ' if motif.mirrored else ''}{motif}" for motif in designs)
    steps = [
        Step(f"From the top down, the new designs are: {names}.", *map(icon_role, found)),
        Step(f"That makes {len(found)} different designs."),
    ]
    return Found(Answer("integer", len(found)), marked(found), steps)


def _of_rarest_kind(facts: Facts) -> list[int]:
    icons = icons_in(facts["icons"])
    counts = Counter(icon.motif.kind for icon in icons)
    return [icon.number for icon in icons if counts[icon.motif.kind] == min(counts.values())]


@field.task(
    asking(
        "Every icon but one matches at least one other. Which has no match?",
        "Which is the only icon that matches none of the others?",
        "Just one icon has no match anywhere on the page. Find it.",
        answer="that icon's number",
        annotation="the middle of that icon",
        example=[4, 11, 27, 52],
    ),
    prompts={"scene": NUMBERED, "pose": LIKENESS},
    sample=posing(icon_hunts.with_loner),
    levels=ladder(
        *[(12, 3, 1, 1), (20, 5, 1, 1), (28, 7, 1, 1), (36, 9, 1, 1), (16, 2, 1, 1)],
        *[(30, 3, 1, 1), (60, 5, 1, 1), (98, 7, 1, 1), (144, 8, 1, 1), (198, 9, 1, 1)],
        mirrored=5,
    ),
    shortcuts=[Shortcut("the rarest object", _of_rarest_kind, 0.05)],
    families=["matching"],
)
def without_a_match(figure: Field) -> Found:
    """Find the one icon that matches no other."""
    groups = figure.designs()
    (lone,) = only((group for group in groups.values() if len(group) == 1), "lone icon")
    sets = (
        f"{motif}s {listed(figure.numbers(group))}"
        for motif, group in sorted(groups.items())
        if len(group) > 1
    )
    icon = figure.icons[lone]
    steps = [
        Step(f"These sets match: {'; '.join(sets)}."),
        Step(f"That leaves the {icon.motif} numbered {icon.number}.", icon_role(lone)),
    ]
    return Found(Answer("integer", icon.number), CenterOf(icon_role(lone)), steps)


def _same_object(facts: Facts) -> list[list[int]]:
    icons = {icon.number: icon for icon in icons_in(facts["icons"])}
    kind = icons.pop(facts["sample"]).motif.kind
    return [[number for number, icon in icons.items() if icon.motif.kind == kind]]


@field.task(
    asking(
        "Which other icons match icon $sample?",
        "Find icon $sample, and then every other icon that matches it.",
        "Take icon $sample as the model. Point out all its matches elsewhere on the page.",
        answer="a list of their numbers, in increasing order",
        annotation="the middle of each of those icons",
        example=[[7], [3, 18], [12, 40, 71]],
    ),
    prompts={"scene": NUMBERED, "pose": LIKENESS},
    sample=posing(icon_hunts.with_copies),
    levels=ladder(
        *[(12, 4, 1, 2), (20, 4, 1, 3), (28, 5, 2, 3), (36, 5, 2, 4), (40, 5, 2, 3)],
        *[(65, 4, 3, 6), (95, 3, 5, 11), (130, 2, 11, 20), (165, 2, 22, 34), (195, 1, 42, 60)],
        mirrored=5,
    ),
    shortcuts=[Shortcut("every icon of that object", _same_object, 0.02)],
    families=["matching", "transformation", "filtering"],
)
def find_matches(figure: Field, sample: int) -> Found:
    """Point out the icons that match a given one, among its near misses and mirror images."""
    icons = figure.icons
    first = [icon.number for icon in icons].index(sample)
    motif = icons[first].motif
    alike = [index for index in figure.of_kind(motif.kind) if index != first]
    found = [index for index in alike if icons[index].motif == motif]
    steps = [Step(f"Icon {sample} is the {motif} to match.", icon_role(first))]
    unlike = [index for index in alike if icons[index].motif.solid != motif.solid]
    flipped = [index for index in alike if index not in (*found, *unlike)]
    for fault, group in ((f"not being {motif.finish}", unlike), ("being mirrored", flipped)):
        if group:
            text = f"Of the {motif.kind}s, set aside {listed(figure.numbers(group))} for {fault}."
            steps.append(Step(text, *map(icon_role, group)))
    numbers = figure.numbers(found)
    steps.append(Step(f"That leaves {listed(numbers)}.", *map(icon_role, found)))
    return Found(Answer("integer_list", numbers), marked(found), steps)


def _pairs_of_any_hand(facts: Facts) -> list[int]:
    sizes = Counter(str(icon.motif) for icon in icons_in(facts["icons"]))
    return [sum(size // 2 for size in sizes.values())]


@field.task(
    asking(
        "How many pairs can be made at once, with no icon in two of them?",
        "What is the greatest number of separate pairs that these icons make?",
        "Pairs are taken away until no more can be made. How many pairs are taken?",
        answer="that number",
        annotation="the middle of each icon whose mirror image is commoner than it is",
        example=[2, 5, 12, 31],
    ),
    prompts={"scene": STREWN, "pose": {"default": [_PAIRING]}},
    sample=posing(icon_hunts.with_pairs),
    levels=ladder(
        *[(13, 2, 1, 4), (19, 3, 1, 6), (13, 2, 1, 4), (19, 2, 1, 7), (28, 3, 2, 10)],
        *[(42, 3, 4, 16), (64, 3, 8, 25), (96, 4, 14, 38), (140, 4, 24, 56), (200, 4, 40, 84)],
        mirrored=1,
    ),
    shortcuts=[Shortcut("pairing icons of either hand", _pairs_of_any_hand, 0.02)],
    families=["matching", "transformation", "counting", "aggregation"],
)
def mirror_pairs(figure: Field) -> Found:
    """Pair icons with their mirror images, as left gloves with right ones."""
    designs, found, steps = figure.designs(), list[int](), []
    for motif in sorted({motif._replace(mirrored=False) for motif in designs}):
        hands = (designs.get(motif._replace(mirrored=hand), []) for hand in (False, True))
        few, many = sorted(hands, key=len)
        text = f"Of the {motif}s, one hand has {len(many)} and the other {len(few)}"
        steps.append(Step(f"{text}: {plural(len(few), 'pair')}.", *map(icon_role, few + many)))
        found += few
    steps.append(Step(f"That makes {plural(len(found), 'pair')} in all."))
    return Found(Answer("integer", len(found)), marked(found), steps)
