"""Questions about the regions into which curves cut a frame."""

from dataclasses import replace
from itertools import chain
from typing import Any

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed, plural
from scenes.meaning.notes import Facts
from scenes.meaning.search import Variants, deciding, redrawn
from scenes.perception.honeycomb import PITCH, Honeycomb, cuts, honeycomb, pieces, winding_tree
from scenes.perception.regions import (
    CURVES,
    STAR,
    Level,
    Regions,
    divided,
    mark_role,
    read_loose_ends,
    read_regions,
)
from scenes.reading.projection import BoxOf, CenterOf, SetOf

SCENE = [
    "Curves cut the inside of the frame into regions.",
    "The picture shows a rectangle that winding lines divide into separate regions.",
    "Here is a framed field, parted into regions by curved fences.",
]
ENDS = {
    "loose": [
        "Some lines stop short, and a region carries on round the end of such a line.",
        "Where a line has a loose end, the space on both sides of it is one region.",
        "A line that ends in the open does not close anything off.",
    ],
    "joined": [
        "Every line is a border between two of them.",
        "Each line has different regions on its two sides.",
        "No line has a loose end.",
    ],
}
LEVELS = [
    Level(8, 7, 4, 7, loose=False),
    Level(10, 8, 4, 9, loose=False),
    Level(11, 9, 4, 10),
    Level(13, 11, 5, 12),
    Level(15, 12, 6, 14),
    Level(19, 16, 7, 17, 48),
    Level(24, 20, 9, 22, 43),
    Level(29, 24, 12, 28, 39),
    Level(36, 29, 15, 35, 34),
    Level(43, 36, 18, 44, 30),
]
LETTERS = "ABCDEFGHKMNPRTWX"  # none that could pass for a piece of line
regions = SceneKind(
    "perception",
    "regions",
    reread=read_regions,
    levels=LEVELS,
    prompts={"scene": SCENE, "ends": ENDS},
    things={"**/border": "map"},
)


def _posed(figure: Regions, level: Level, **facts: Any) -> Posed:
    return Posed(figure, prompt_keys={"ends": "loose" if level.loose else "joined"}, facts=facts)


def _cut(rng: Draw, level: Level, most: int) -> tuple[Regions, dict[int, int]]:
    parents = winding_tree(rng, honeycomb(level.across, level.down))
    return divided(level, parents, cuts(rng, parents, most), rng.uniform(0, 6))


def _marked(figure: Regions, region: dict[int, int], cells: dict[str, int]) -> Regions:
    return replace(figure, cells=cells, homes={name: region[cell] for name, cell in cells.items()})


def _along_frame(comb: Honeycomb, region: dict[int, int]) -> int:
    return len({number for cell, number in region.items() if comb.is_outer(cell)})


def _counted(rng: Draw, level: Level) -> Posed:
    comb = honeycomb(level.across, level.down)
    while True:
        parents = winding_tree(rng, comb)
        roots = cuts(rng, parents, level.most)
        inland = level.fewest - _along_frame(comb, pieces(parents, roots[: level.fewest]))
        if inland and len(roots) == level.most:
            break
    count = rng.decide(range(level.fewest, level.most + 1))
    figure, region = divided(level, parents, roots[:count], rng.uniform(0, 6))
    return _posed(figure, level, along_frame=_along_frame(comb, region))


@regions.task(
    asking(
        "How many regions are there inside the frame?",
        "If each region were given a colour of its own, how many colours would be needed?",
        "Count the separate regions, large and small. The outside of the frame is not one.",
        answer="that number",
        annotation="the box of each region",
        example=[4, 9, 15, 22],
    ),
    sample=_counted,
    shortcuts=[Shortcut("only the regions along the frame", lambda f: [f["along_frame"]], 0.02)],
    families=["counting", "topology"],
)
def region_count(figure: Regions) -> Found:
    """Count the regions, however they wind."""
    count = len(figure.neighbours)
    roles = [f"**/region[{index}]" for index in range(count)]
    steps = [
        Step("Fill one region along every open passage, and start again in what is left.", CURVES),
        Step(f"The frame is covered after {count} fills, so there are {count} regions.", *roles),
    ]
    return Found(Answer("integer", count), SetOf(BoxOf, roles), steps)


@deciding
def _lettered(rng: Draw, level: Level) -> Variants:
    """Each letter lies on one side or the other of the border of the star's region, by lot."""
    comb = honeycomb(level.across, level.down)
    figure, region = _cut(rng, level, 3 + level.across // 16)
    home = region[star := rng.below(len(comb.cells))]
    borders = [
        pair for pair in comb.walls if (region[pair[0]] == home) != (region[pair[1]] == home)
    ]
    pairs, taken = list[tuple[int, int]](), [comb.cells[star]]
    for pair in rng.sample(borders, min(120, len(borders))):
        middle = (comb.cells[pair[0]] + comb.cells[pair[1]]) / 2
        afar = abs(middle - taken[0]) > min(5 * PITCH, comb.size[1] / 4)
        if afar and all(
            abs(middle - other) > min(2.2, 1 + level.across / 20) * PITCH for other in taken
        ):
            pairs.append(pair)
            taken.append(middle)
    letters = LETTERS[: 1 + level.across // 3]
    for _ in range(3 if len(pairs) >= len(letters) else 0):
        cells = {letter: rng.choice(pair) for letter, pair in zip(letters, pairs, strict=False)}
        if inside := tuple(letter for letter in letters if region[cells[letter]] == home):
            nearest = sorted(letters, key=lambda letter: abs(comb.cells[cells[letter]] - taken[0]))
            marked = _marked(figure, region, {STAR: star, **cells})
            yield inside, _posed(marked, level, nearest=nearest)


def _nearest_letters(facts: Facts) -> list[list[str]]:
    return [sorted(facts["nearest"][:count]) for count in range(1, len(facts["nearest"]) + 1)]


@regions.task(
    asking(
        "Which letters are in the same region as the star?",
        "Which letters can be reached from the star without crossing a line or leaving the frame?",
        "Paint is poured in at the star and spreads until lines stop it. Which letters get wet?",
        answer="a list of all those letters",
        annotation="the middle of each of those letters",
        example=[["A", "C"], ["B"], ["B", "C", "E"]],
    ),
    sample=_lettered,
    shortcuts=[Shortcut("the letters nearest to the star", _nearest_letters, 0.06)],
    families=["topology", "filtering"],
)
def letters_with_star(figure: Regions) -> Found:
    """Name the letters that share a winding region with the star."""
    letters = sorted(figure.homes.keys() - {STAR})
    inside = [letter for letter in letters if figure.homes[letter] == figure.homes[STAR]]
    outside = [letter for letter in letters if letter not in inside]
    steps = [
        Step("Spread out from the star along every open passage.", mark_role(STAR), CURVES),
        Step(f"Left beyond a line: {listed(outside)}.", *map(mark_role, outside)),
        Step(f"Reached: {listed(inside)}.", *map(mark_role, inside)),
    ]
    return Found(Answer("label_set", inside), SetOf(CenterOf, map(mark_role, inside)), steps)


def _heading_straight(comb: Honeycomb, region: dict[int, int], cell: int, end: int) -> int:
    """How many borders are crossed by always stepping to the cell that is nearest to the end."""
    if cell == end:
        return 0
    onward = min(comb.neighbours[cell], key=lambda near: abs(comb.cells[near] - comb.cells[end]))
    return (region[cell] != region[onward]) + _heading_straight(comb, region, onward, end)


@deciding
def _with_ends(rng: Draw, level: Level) -> Variants:
    comb = honeycomb(level.across, level.down)
    figure, region = _cut(rng, level, len(comb.cells) // 6)
    start = rng.choice([*filter(comb.is_outer, region)])
    waves = figure.waves(region[start])
    # The gap between the letters tells little, being as near to the frame's height as it can be.
    ends = sorted(region, key=lambda c: abs(abs(comb.cells[c] - comb.cells[start]) - comb.size[1]))
    for crossings in range(max(1, len(waves) // 3), len(waves)):
        for end in (cell for cell in ends if region[cell] in waves[crossings]):
            if (straight := _heading_straight(comb, region, start, end)) > crossings:
                marked = _marked(figure, region, {"A": start, "B": end})
                yield crossings, _posed(marked, level, straight=straight)
                break


@regions.task(
    asking(
        "What is the fewest times that you must cross a line to get from A to B inside the frame?",
        "A path from A to B may wind as much as you like, but stays inside the frame. What is the "
        "least number of line crossings that it can make?",
        "Each crossing of a line costs 1, and moving within a region is free. What does the "
        "cheapest way from A to B cost, without leaving the frame?",
        answer="that number",
        annotation="the middles of A and B",
        example=[2, 4, 5, 7],
    ),
    sample=_with_ends,
    shortcuts=[Shortcut("heading straight for B", lambda facts: [facts["straight"]], 0.02)],
    families=["topology", "counting", "comparison"],
)
def fewest_crossings(figure: Regions) -> Found:
    """Find the fewest borders that a path between two letters must cross."""
    waves, ends = figure.waves(figure.homes["A"]), [mark_role("A"), mark_role("B")]
    count = next(index for index, wave in enumerate(waves) if figure.homes["B"] in wave)
    sizes = listed(len(wave) for wave in waves[1 : count + 1])
    steps = [
        Step("Fill A's region, then those that border it, and so on.", ends[0], CURVES),
        Step(f"The number of new regions at each crossing is {sizes}."),
        Step(f"B's region is first reached after {plural(count, 'crossing')}.", ends[1]),
    ]
    return Found(Answer("integer", count), SetOf(CenterOf, ends), steps)


@deciding
def _with_neighbours(rng: Draw, level: Level) -> Variants:
    """The letters are in regions that border the star's, or that only just fail to."""
    comb, letters = honeycomb(level.across, level.down), LETTERS[: 2 + level.across // 3]
    figure, region = _cut(rng, level, 2 + 3 * len(letters) // 2)
    cells = {key: cell for cell, key in region.items()}
    home = max(rng.sample(cells, 4), key=lambda key: len(figure.neighbours[key]))
    _, near, *beyond = (rng.shuffled(sorted(wave)) for wave in figure.waves(home))
    chosen = chain([home], near[: rng.integer(len(letters) // 3, 2 * len(letters) // 3)], *beyond)
    star, *spots = [cells[key] for key in chosen][: len(letters) + 1]
    for dealt in (rng.shuffled(spots) for _ in range(3 if len(spots) == len(letters) else 0)):
        marks = dict(zip(letters, dealt, strict=True))
        nearest = sorted(letters, key=lambda key: abs(comb.cells[marks[key]] - comb.cells[star]))
        bordering = frozenset(letter for letter in letters if region[marks[letter]] in near)
        if bordering != {*nearest[: len(bordering)]}:
            marked = _marked(figure, region, {STAR: star, **marks})
            yield bordering, _posed(marked, level, nearest=nearest)


@regions.task(
    asking(
        "The star and the letters all lie in different regions. Which letters' regions share a "
        "stretch of border with the star's?",
        "Take it as a map, on which the star and each letter mark different countries. Which of "
        "the lettered countries border the star's?",
        "No letter is in the star's region. Which can be reached from it by crossing a line just "
        "once, without leaving the frame?",
        answer="a list of all those letters",
        annotation="the middle of each of those letters",
        example=[["A", "C"], ["B"], ["B", "C", "E"]],
    ),
    sample=_with_neighbours,
    shortcuts=[Shortcut("the letters nearest to the star", _nearest_letters, 0.02)],
    families=["topology", "spatial_relations", "filtering"],
)
def bordering_regions(figure: Regions) -> Found:
    """Name the lettered regions that border a winding one."""
    near, letters = figure.neighbours[figure.homes[STAR]], sorted(figure.homes.keys() - {STAR})
    found = [letter for letter in letters if figure.homes[letter] in near]
    others = [letter for letter in letters if letter not in found]
    steps = [
        Step(f"Fill the star's region. It borders {plural(len(near), 'other')}.", mark_role(STAR)),
        Step(f"Filling those in turn reaches {listed(found)}.", *map(mark_role, found)),
        Step(f"Another region lies in the way of {listed(others)}.", *map(mark_role, others)),
    ]
    return Found(Answer("label_set", found), SetOf(CenterOf, map(mark_role, found)), steps)


def _frayed(rng: Draw, level: Level) -> Posed:
    def draw() -> Regions:
        return _cut(rng, level, level.most)[0]

    figure = redrawn(rng, draw, lambda drawn: len(drawn.dangling()) or None)
    return _posed(replace(figure, named=figure.dangling()), level, curves=len(figure.runs))


@regions.task(
    asking(
        "How many loose ends are there, where a line stops without meeting a line or the frame?",
        "Count the tips at which a line stops in the open. An end on the frame is not one.",
        "A knot is tied at every line's end that touches neither the frame nor another line. How "
        "many knots is that?",
        answer="that number",
        annotation="the box of each line from its loose end back to the first fork or the frame",
        example=[3, 8, 21, 54],
    ),
    sample=_frayed,
    levels=[*(Level(n + 1, n, 3, 4) for n in (5, 6, 7, 8)), *LEVELS[2:8]],
    state=lambda figure: len(figure.named),
    reread=read_loose_ends,
    shortcuts=[Shortcut("an end for every line", lambda facts: [facts["curves"]], 0.02)],
    families=["topology", "counting"],
)
def loose_ends(count: int) -> Found:
    """Count the places at which a line stops in the open."""
    roles = [f"**/line[{index}]" for index in range(count)]
    steps = [
        Step("Follow each line out from every fork, and in from the frame.", CURVES),
        Step(f"Of these, {count} stop without meeting anything.", *roles),
    ]
    return Found(Answer("integer", count), SetOf(BoxOf, roles), steps)
