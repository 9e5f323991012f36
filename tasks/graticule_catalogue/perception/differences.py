"""Questions about how two panels of icons differ."""

from collections import Counter
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, Told, asking, only
from graticule_catalogue.perception.wording import LIKENESS
from scenes.meaning.notes import Facts
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import listed, plural
from scenes.perception.differences import Pair, piece_of, read_pair, reflected
from scenes.perception.icon_field import Level, icon_role, icons_in, in_order, marked, strewn
from scenes.perception.icon_hunts import forms
from scenes.perception.icons import HANDED, KINDS, LONG, ROUND, Icon, Motif

SCENE = [
    "The picture shows two panels of icons.",
    "Here are two panels, side by side, each strewn with icons.",
    "This is a spot-the-difference puzzle with a left and a right panel.",
]
CHANGES = {
    "removed": "removed",
    "turned": "given a quarter turn",
    "replaced": "replaced by another object",
    "refilled": "switched between solid and outlined",
    "flipped": "flipped over",
}
_PIECES = (  # for each level: the icons, their designs, and the icons in a piece
    *[(14, 4, 3), (22, 4, 3), (20, 8, 4), (28, 6, 4), (36, 6, 5)],
    *[(55, 4, 5), (80, 4, 5), (110, 3, 6), (130, 2, 6), (150, 1, 7)],
)
_PORTRAIT = 0.68  # a panel's width over its height

differences = SceneKind(
    "perception",
    "differences",
    reread=read_pair,
    things={"**/icon[*]": "icon", "**/field[*]/border": "frame round icons/frames"},
)


class Spotting(NamedTuple):
    icons: int
    least: int
    most: int
    changes: tuple[str, ...]
    turned: bool = True
    mirror: bool = False
    crowded: bool = False

    def __str__(self) -> str:
        return (
            f"{self.icons} {'turned' if self.turned else 'upright'} icons"
            f"{' that overlap' if self.crowded else ''} and their "
            f"{'reflection' if self.mirror else 'copy'}, with {self.least} to {self.most} "
            f"{listed(self.changes, 'or')}."
        )


_ALL = tuple(CHANGES)


def _changed(rng: Draw, icon: Icon, change: str, kinds: list[str]) -> Icon:
    kind, solid, mirrored = icon.motif
    if change == "turned":
        return icon._replace(turn=(icon.turn + rng.choice((90, 270))) % 360)
    if change == "replaced":
        kind = rng.choice([other for other in kinds if other != kind])
    motif = Motif(kind, solid != (change == "refilled"), mirrored != (change == "flipped"))
    return icon._replace(motif=motif)


def _with_changes(rng: Draw, level: Spotting) -> Posed:
    kinds = sorted({*HANDED, *rng.choice((ROUND, LONG))} if level.turned else KINDS)
    pool = [Motif(*parts) for parts in product(kinds, (False, True))]
    motifs = [rng.choice(pool) for _ in range(level.icons)]
    left = strewn(rng, motifs, turned=level.turned, crowded=level.crowded, shape=_PORTRAIT)
    icons, count = rng.shuffled(left.icons), rng.decide(range(level.least, level.most + 1))
    right = icons[count:]
    for icon in icons[:count]:
        fair = [name for name in level.changes if name != "flipped" or icon.motif.kind in HANDED]
        # Turns are the commonest, since they leave every tally as it was.
        if (change := rng.choice([*fair, "turned"])) != "removed":
            right.append(_changed(rng, icon, change, kinds))
    if level.mirror:
        right = [reflected(icon, left.size[0]) for icon in right]
    meant = "the mirror image of the left one" if level.mirror else "a copy of the left one"
    return Posed(
        Pair(left, replace(left, icons=in_order(right))),
        {"mirror": Told(level.mirror, meant)},
        prompt_fields={"changes": listed((CHANGES[name] for name in level.changes), "or")},
    )


def _fault(meant: Icon, drawn: Icon | None) -> str | None:
    if drawn is None:
        return "is missing"
    if drawn.motif.kind != meant.motif.kind:
        return f"has been replaced by the {drawn.motif.kind}"
    if drawn.motif.solid != meant.motif.solid:
        return f"has become {drawn.motif.finish}"
    if drawn.motif.mirrored != meant.motif.mirrored:
        return "has been flipped"
    return None if drawn.turn == meant.turn else "has been turned"


def _by_tally(facts: Facts) -> list[int]:
    left, right = (Counter(str(i.motif) for i in icons_in(facts[s])) for s in ("left", "right"))
    return [(left - right).total()]


@differences.task(
    asking(
        "The right one should be $mirror, but some icons have been $changes. How many icons "
        "have changed?",
        "The right one began as $mirror. Then some of its icons were $changes. Count the icons "
        "that were changed.",
        "Apart from some icons that were $changes, the right one is $mirror. In how many places do "
        "they disagree?",
        answer="the count, as a whole number",
        annotation="the middle of each icon in the left panel whose counterpart differs or is gone",
        example=[2, 5, 9, 14],
    ),
    prompts={"scene": SCENE},
    sample=_with_changes,
    levels=[
        Spotting(10, 1, 5, _ALL[:2], turned=False),
        Spotting(15, 1, 7, _ALL[:3], turned=False),
        Spotting(20, 2, 8, _ALL[:4], turned=False),
        Spotting(28, 2, 10, _ALL[:4]),
        Spotting(38, 3, 12, _ALL),
        Spotting(60, 4, 14, _ALL),
        Spotting(90, 5, 16, _ALL[1:], mirror=True),
        Spotting(140, 6, 19, _ALL[1:], mirror=True, crowded=True),
        Spotting(200, 8, 24, _ALL[1:], mirror=True, crowded=True),
        Spotting(270, 10, 30, _ALL[1:], mirror=True, crowded=True),
    ],
    shortcuts=[
        Shortcut("only the gaps", lambda facts: [len(facts["left"]) - len(facts["right"])], 0.08),
        Shortcut("tallying each panel's icons", _by_tally, 0.13),
    ],
    families=["comparison", "matching", "transformation", "counting"],
)
def count_differences(pair: Pair, mirror: bool) -> Found:
    """Count the places at which a copy, or a reflection, differs from its original."""
    drawn, found, steps = {icon.place: icon for icon in pair.right.icons}, [], []
    for index, icon in enumerate(pair.left.icons):
        meant = reflected(icon, pair.left.size[0]) if mirror else icon
        if fault := _fault(meant, drawn.get(meant.place)):
            found.append(index)
            steps.append(Step(f"One {icon.motif} {fault}.", icon_role(index)))
    steps.append(Step(f"All the rest agree, so the count is {len(found)}."))
    return Found(Answer("integer", len(found)), marked(found), steps)


def _with_losses(rng: Draw, level: Level) -> Posed:
    """The right panel has every object, and each form that the left one lacks, but not the lost."""
    kinds = rng.sample(HANDED if level.mirrored else KINDS, level.kinds)
    shown, spare = list[Motif](), list[Motif]()
    for kind in kinds:
        absent, *others = rng.shuffled(forms(level, [kind]))
        shown, spare = shown + others, [*spare, absent]
    count = rng.choice(level.sought)
    chosen = [*kinds[: count - 1], rng.decide(kinds[count - 1 :])]
    lost = [rng.choice([motif for motif in shown if motif.kind == kind]) for kind in chosen]
    kept = rng.shuffled(motif for motif in (*shown, *spare) if motif not in lost)
    # Half of the forms appear just once, so that each has to be hunted for.
    repeats = (rng.choice(kept[::2]) for _ in range(level.icons - len(kept)))
    right = strewn(rng, [*kept, *repeats], turned=level.turned, crowded=level.crowded, shape=0.95)
    left = strewn(rng, shown, turned=level.turned, numbered=True, height=right.size[1])
    return Posed(Pair(left, right), prompt_keys={"likeness": level.pose})


def _absent_objects(facts: Facts) -> list[list[int]]:
    kinds = {icon.motif.kind for icon in icons_in(facts["right"])}
    return [[icon.number for icon in icons_in(facts["left"]) if icon.motif.kind not in kinds]]


@differences.task(
    asking(
        "Which icons in the left panel have no match anywhere in the right one?",
        "Most of the numbered icons have a match somewhere in the right panel. Which do not?",
        "Places do not matter. Find every icon on the left that nothing on the right matches.",
        answer="a list of the numbers under them, in increasing order",
        annotation="the middle of each of those icons in the left panel",
        example=[[4], [2, 11], [5, 17, 30]],
    ),
    prompts={"scene": SCENE, "likeness": LIKENESS},
    sample=_with_losses,
    levels=[
        Level(14, 6, 1, 2),
        Level(22, 9, 1, 2),
        Level(32, 12, 1, 3, turned=True),
        Level(44, 16, 2, 4, turned=True),
        Level(28, 3, 1, 2, turned=True, mirrored=True),
        Level(55, 5, 2, 3, turned=True, mirrored=True),
        Level(100, 6, 2, 4, turned=True, mirrored=True),
        Level(140, 7, 2, 5, turned=True, mirrored=True, crowded=True),
        Level(190, 8, 3, 6, turned=True, mirrored=True, crowded=True),
        Level(250, 9, 3, 7, turned=True, mirrored=True, crowded=True),
    ],
    shortcuts=[Shortcut("looking for the object alone", _absent_objects, 0.01)],
    families=["matching", "transformation", "filtering"],
)
def without_counterpart(pair: Pair) -> Found:
    """List the icons of one panel that have no match anywhere in a fuller one."""
    kept, icons = {icon.motif for icon in pair.right.icons}, pair.left.icons
    found, steps = [index for index, icon in enumerate(icons) if icon.motif not in kept], []
    for index in found:
        motif = icons[index].motif
        text = f"The right panel has no {motif} to match {icons[index].number}"
        if motif._replace(mirrored=not motif.mirrored) in kept:
            text += ", only its mirror image"
        steps.append(Step(f"{text}.", icon_role(index)))
    numbers = [icons[index].number for index in found]
    steps.append(Step(f"Each of the others has a match, which leaves {listed(numbers)}."))
    return Found(Answer("integer_list", numbers), marked(found), steps)


@deciding
def _with_piece(rng: Draw, level: Level) -> Variants:
    pool = forms(level, rng.sample(HANDED, level.kinds))[: level.kinds]
    motifs = [rng.choice(pool) for _ in range(level.icons)]
    left = strewn(rng, motifs, turned=level.turned, numbered=True, shape=1)
    turn = rng.integer(40, 320) if level.turned else 0
    for _ in range(2):
        x, y = (side * rng.uniform(0.15, 0.85) for side in left.size)
        pair = Pair(left, piece_of(left, (x, y), level.most, turn))
        lazy = _first_alike(pair)
        if len(sites := pair.sites()) == 1 and left.numbers(sites[0]) != lazy:
            posed = Posed(pair, prompt_keys={"pose": level.pose}, facts={"first_alike": lazy})
            yield frozenset(sites[0]), posed


def _first_alike(pair: Pair) -> list[int]:
    wanted, designs = Counter(icon.motif for icon in pair.right.icons), pair.left.designs()
    return pair.left.numbers(
        index for design in wanted for index in designs[design][: wanted[design]]
    )


@differences.task(
    asking(
        "Which numbered icons are they?",
        "Find that group in the left panel.",
        "Where in the left panel does that group come from?",
        scene=[
            "The right panel copies one group of neighbouring icons from the left panel.",
            "A cluster of the numbered icons has been traced into the small panel.",
            "The small panel shows a piece of the large one, without its numbers.",
        ],
        pose={
            "upright": ["It has not been turned."],
            "turned": ["It has been turned as a whole, but not flipped over."],
        },
        answer="a list of the numbers under its icons, in increasing order",
        annotation="the middle of each of those icons in the left panel",
        example=[[2, 3, 7], [5, 6, 11, 12], [20, 21, 33, 34, 35]],
    ),
    sample=_with_piece,
    levels=[
        Level(icons, kinds, piece, piece, turned=row > 1)
        for row, (icons, kinds, piece) in enumerate(_PIECES)
    ],
    shortcuts=[Shortcut("the first icons of those designs", lambda f: [f["first_alike"]], 0.02)],
    families=["matching", "transformation", "spatial_relations"],
)
def locate_piece(pair: Pair) -> Found:
    """Find where a turned group of icons lies in a field of icons like them."""
    site = only(pair.sites(), "group that fits")
    tally = Counter(str(icon.motif) for icon in pair.right.icons)
    designs = listed(plural(count, design) for design, count in tally.items())
    turn = 5 * round((pair.left.icons[site[-1]].turn - pair.right.icons[0].turn) / 5) % 360
    pose = f"Turned about {turn}° clockwise" if turn else "As it stands"
    numbers = pair.left.numbers(site)
    steps = [
        Step(f"The piece has {designs}.", icon_role("*", 1)),
        Step("Look for those side by side, and check where each lies and which way it faces."),
        Step(f"{pose}, the piece fits only {listed(numbers)}.", *map(icon_role, site)),
    ]
    return Found(Answer("integer_list", numbers), marked(sorted(site)), steps)
