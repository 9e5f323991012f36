"""Questions about the symmetry of mosaics, and about laying them over each other."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import compress
from string import ascii_uppercase
from typing import Any, NamedTuple

from graticule import Answer, Draw, Found, Legible, SceneKind, Shortcut, Step, asking
from scenes.meaning.words import listed, plural
from scenes.puzzles.mosaic import (
    Mosaic,
    Tiling,
    cells_of,
    middles_of,
    moves,
    read_mosaic,
    squares,
    triangles,
)
from scenes.puzzles.panels import Panels, panel_boxes, panel_role, read_panels
from scenes.reading.projection import BoxOf, SetOf

mosaic = SceneKind(
    "puzzles",
    "mosaic",
    reread=partial(read_panels, read_mosaic),
    things={"**/panel[*]/box": "panel of the puzzle itself/panels"},
)


def _matched(tiling: Tiling, mirrors: Iterable[int]) -> list[list[int]]:
    """The sets of cells that some mirrors, at right angles if there are two, map to each other."""
    groups = [{cell} for cell in range(len(cells_of(tiling)))]
    for turn in mirrors:
        image = moves(tiling, turn, True)
        groups = [group | {image[cell] for cell in group} for group in groups]
    return [sorted(group) for cell, group in enumerate(groups) if cell == min(group)]


def drawn_tilt(rng: Draw, tilted: bool) -> int:
    return rng.choice((-1, 1)) * rng.integer(8, 22) if tilted else 0


def _some(rng: Draw, count: int) -> list[bool]:
    """Which of some things are the answer: at least one, and not all."""
    chosen = rng.decide(range(1, 2**count - 1))
    return [bool(chosen >> index & 1) for index in range(count)]


class Mending(NamedTuple):
    tiling: Tiling
    counts: range
    slants: tuple[int, ...] = (0, 1, 2, 3, 4, 5)
    crossed: bool = False
    tilted: bool = False

    def __str__(self) -> str:
        lines = "two mirror lines" if self.crossed else "a mirror line"
        return f"{self.tiling}{', tilted,' if self.tilted else ''} with {lines}."


def _nearly_symmetric(rng: Draw, level: Mending) -> Panels[Mosaic]:
    tiling, turn = level.tiling, rng.choice(level.slants)
    mirrors = sorted({turn, (turn + tiling.sides // 2) % tiling.sides} if level.crossed else {turn})
    groups = rng.shuffled(_matched(tiling, mirrors))
    groups = [*groups[: len(groups) // 2], *(g for g in groups[len(groups) // 2 :] if not g[1:])]
    spare = [cell for group in groups for cell in rng.sample(group, len(group) - 1)]
    dark = {cell for group in groups if group[1:] or rng.below(2) for cell in group}
    lost, tilt = rng.shuffled(spare), drawn_tilt(rng, level.tilted)
    dark.difference_update(lost[: rng.decide(level.counts)])
    radius = 300 if tiling.size < 6 or tiling.kind == "squares" else 55 * tiling.size
    return Panels((Mosaic(tiling, frozenset(dark), tuple(mirrors), radius=radius, tilt=tilt),), 1)


def _imbalance(figure: Mosaic) -> int:
    """How many more dark cells lie on one side of the first mirror than on the other."""
    axis, middles = figure.tiling.corner((figure.mirrors[0] - 1) / 2), middles_of(figure.tiling)
    offsets = (round((middles[cell] / axis).imag, 6) for cell in figure.dark)
    return abs(sum((offset > 0) - (offset < 0) for offset in offsets))


def _clock(point: complex) -> str:
    return f"{round(math.atan2(point.real, -point.imag) * 12 / math.tau) % 12 or 12} o'clock"


@mosaic.task(
    asking(
        "What is the least number of light cells that must be made dark for the pattern to be "
        "symmetric about $lines?",
        "The mosaic should have mirror symmetry in $lines. If dark cells must stay dark, what is "
        "the least number of further cells that must be darkened?",
        "Darken as few cells as possible, and lighten none, so that reflection in $lines leaves "
        "the pattern unchanged. How many cells do you darken?",
        answer="that number",
        annotation="the panel that holds the mosaic",
        example=[3, 6, 10, 15],
    ),
    sample=_nearly_symmetric,
    levels=[
        *(Mending(squares(6), range(2, 7), (0, 2)), Mending(squares(8), range(2, 9), (0, 2))),
        *(Mending(squares(7), range(2, 8), (1, 3)), Mending(triangles(3), range(2, 9))),
        Mending(squares(10), range(3, 13), (1, 3), crossed=True),
        Mending(triangles(4), range(4, 14), tilted=True),
        Mending(triangles(5), range(5, 17), tilted=True),
        Mending(triangles(7), range(14, 34), crossed=True, tilted=True),
        Mending(triangles(8), range(20, 44), tilted=True),
        Mending(triangles(9), range(28, 58), tilted=True),
    ],
    shortcuts=[Shortcut("comparing the sides' dark cells", lambda f: [f["imbalance"]], 0.12)],
    families=["transformation", "counting", "spatial_relations"],
)
def cells_to_symmetry(figure: Panels[Mosaic]) -> Found:
    """Count the cells that must be darkened to complete a symmetry."""
    pattern, middles = figure.contents[0], middles_of(figure.contents[0].tiling)
    groups = (g for g in _matched(pattern.tiling, pattern.mirrors) if pattern.dark.intersection(g))
    due = [cell for group in groups for cell in group if cell not in pattern.dark]
    spin = complex(math.cos(angle := math.radians(pattern.tilt)), math.sin(angle))
    by_hour = Counter(_clock(spin * middles[cell]) for cell in due)
    hours = sorted(by_hour, key=lambda hour: int(hour.split()[0]))
    places = listed(f"{by_hour[hour]} towards {hour}" for hour in hours)
    steps = [
        Step(
            "A light cell must be darkened just when a mirror image of it is dark.", "**/mirror[*]"
        ),
        Step(f"Seen from the centre, such cells lie {places}.", panel_role(0)),
        Step(f"That makes {plural(len(due), 'cell')}."),
    ]
    return Found(
        Answer("integer", len(due)),
        BoxOf(panel_role(0)),
        steps,
        facts={"mirrors": [*pattern.mirrors], "imbalance": _imbalance(pattern)},
        prompt_fields={"lines": "both dashed lines" if pattern.mirrors[1:] else "the dashed line"},
    )


class Gallery(NamedTuple):
    tiling: Tiling
    rows: int
    columns: int
    tilted: bool = False

    def __str__(self) -> str:
        tilt = ", each at its own tilt" if self.tilted else ""
        return f"{self.rows * self.columns} patterns of {self.tiling}{tilt}."


def _least_flaws(pattern: Mosaic) -> int:
    """How many dark cells have a light mirror image, about the line that suits best."""
    turns = range(pattern.tiling.sides)
    return min(len(pattern.dark - pattern.moved(turn, flip=True)) for turn in turns)


def _sound_and_spoilt(rng: Draw, level: Gallery) -> tuple[Mosaic, Mosaic]:
    """A symmetric pattern, and the same with one dark cell moved to a light one nearby."""
    tiling, middles = level.tiling, middles_of(level.tiling)
    radius = 160 if level.columns < 4 and tiling.size > 3 else 130
    while True:
        groups = _matched(tiling, [rng.below(tiling.sides)])
        dark = frozenset(cell for group in rng.sample(groups, len(groups) // 2) for cell in group)
        sound = Mosaic(tiling, dark, radius=radius, tilt=drawn_tilt(rng, level.tilted))
        source, light = rng.choice(sorted(dark)), sorted({*range(len(middles))} - dark)
        target = min(light, key=lambda cell: round(abs(middles[cell] - middles[source]), 6))
        if _least_flaws(spoilt := replace(sound, dark=dark ^ {source, target})):
            return sound, spoilt


def _gallery(rng: Draw, level: Gallery) -> Panels[Mosaic]:
    count = level.rows * level.columns
    pairs = [_sound_and_spoilt(rng, level) for _ in range(count)]
    shown = (pair[not sound] for pair, sound in zip(pairs, _some(rng, count), strict=True))
    return Panels(tuple(shown), level.columns, tuple(ascii_uppercase[:count]))


@mosaic.task(
    asking(
        "Which of the lettered patterns have a line of symmetry? It may run in any direction.",
        "Some of these mosaics are exactly their own mirror image in some straight line, which "
        "need not be upright. Which are they?",
        "List every pattern that can be folded along some line so that dark falls on dark and "
        "light on light everywhere.",
        answer="a list of their letters",
        annotation="the panel of each of those patterns",
        example=[["B"], ["A", "D"], ["A", "C", "D"]],
    ),
    sample=_gallery,
    levels=[
        *(Gallery(squares(4), 2, 2), Gallery(squares(4), 2, 3), Gallery(squares(5), 2, 3)),
        *(Gallery(triangles(2), 2, 3), Gallery(triangles(3), 2, 3)),
        *(Gallery(cut, 2, 4, tilted=True) for cut in (squares(6), triangles(3), triangles(4))),
        *(Gallery(triangles(size), 3, 4, tilted=True) for size in (4, 5)),
    ],
    shortcuts=[Shortcut("trying only the upright line", lambda f: [f["upright"]], 0.06)],
    families=["transformation", "filtering"],
)
def symmetric_patterns(figure: Panels[Mosaic]) -> Found:
    """Tell the patterns that have a mirror line from those that nearly do."""
    steps, sound, upright = [], [], []
    for index, (label, pattern) in enumerate(zip(figure.captions, figure.contents, strict=True)):
        sides = pattern.tiling.sides
        turns = [t for t in range(sides) if pattern.moved(t, flip=True) == pattern.dark]
        if turns:
            slant = (180 * turns[0] // sides + pattern.tilt) % 180
            text = f"{label} is symmetric about a line {slant}° clockwise from upright."
            sound.append(index)
        else:
            flaws = plural(_least_flaws(pattern), "dark cell")
            text = f"The best line for {label} leaves {flaws} with a light mirror image."
        if 0 in turns:
            upright.append(label)
        steps.append(Step(text, panel_role(index)))
    labels = [figure.captions[index] for index in sound]
    steps.append(Step(f"So the answer is {listed(labels)}."))
    return Found(Answer("label_set", labels), panel_boxes(sound), steps, facts={"upright": upright})


class Stack(NamedTuple):
    tiling: Tiling
    sheets: int
    letters: int
    tilted: bool = False

    def __str__(self) -> str:
        sheets = plural(self.sheets, "tilted sheet" if self.tilted else "sheet")
        return f"{sheets} of {self.tiling} over {self.letters} letters."


def _stack(rng: Draw, level: Stack) -> Panels[Mosaic]:
    tiling, cells = level.tiling, range(len(cells_of(level.tiling)))
    spots, dot = rng.sample(cells, level.letters), rng.below(tiling.sides)
    # M and W are too wide for a small triangle.
    letters = tuple(zip("ABCDEFGHIJKLNPRSTUVXYZ", spots, strict=False))
    card = Mosaic(tiling, frozenset(), dot=dot, letters=letters, radius=max(185, 34 * tiling.size))
    blank = [cell for cell in cells if cell not in spots]
    turns = [rng.integer(1, tiling.sides - 1) for _ in range(level.sheets)]
    darks = [rng.sample(blank, round(0.42 * len(blank))) for _ in turns]
    covers = [rng.choice(darks) for _ in spots]
    hidden = [not shows for shows in _some(rng, level.letters)]
    for spot, dark in compress(zip(spots, covers, strict=True), hidden):
        dark.append(spot)
    sheets = []
    for turn, dark in zip(turns, darks, strict=True):
        turned = replace(card, dark=frozenset(dark)).moved(turn)
        corner, tilt = (dot + turn) % tiling.sides, drawn_tilt(rng, level.tilted)
        sheets.append(replace(card, dark=turned, dot=corner, letters=(), tilt=tilt))
    captions = ("Card", *(f"Sheet {number + 1}" for number in range(level.sheets)))
    return Panels((card, *sheets), 2 if level.sheets in (1, 3) else 3, captions)


def _unturned(facts: Mapping[str, Any]) -> list[list[str]]:
    sheets, letters = facts["panels"][1:], facts["letters"]
    return [[k for k, cell in letters.items() if all(sheet[cell] == "0" for sheet in sheets)]]


@mosaic.task(
    asking(
        "A sheet's light cells are clear and its dark cells are opaque. Every sheet is turned, "
        "without flipping, until its dot is at the same corner as the card's, and is laid on the "
        "card. Which letters can still be seen?",
        "Rotate every sheet so that its corner dot lies on the card's dot, and stack it face up on "
        "the card. Dark cells hide what is below them, and light cells are transparent. Which "
        "letters stay visible?",
        "Every sheet is put over the lettered card, dot on dot and edge to edge, turned as needed "
        "but not turned over. Only its dark cells block the view. List the letters that show "
        "through.",
        answer="a list of those letters",
        annotation="each of those letters on the card",
        example=[["B"], ["A", "D"], ["A", "C", "D"]],
    ),
    sample=_stack,
    levels=[
        *(Stack(squares(3), 1, 4), Stack(squares(4), 1, 6), Stack(squares(4), 2, 6)),
        *(Stack(triangles(2), 2, 7), Stack(squares(6), 3, 8), Stack(triangles(3), 3, 10)),
        *(Stack(triangles(4), 3, 13, tilted=True), Stack(triangles(5), 3, 16, tilted=True)),
        *(Stack(triangles(5), 5, 19, tilted=True), Stack(triangles(6), 5, 22, tilted=True)),
    ],
    shortcuts=[Shortcut("stacking without turning", _unturned, 0.04)],
    families=["transformation", "logical_composition", "filtering"],
)
def letters_showing(figure: Panels[Mosaic]) -> Found:
    """Turn and stack some masks, and find the letters that show through them all."""
    card, *sheets = figure.contents
    sides, showing, steps = card.tiling.sides, dict(card.letters), []
    for index, sheet in enumerate(sheets, 1):
        turn = ((card.dot or 0) - (sheet.dot or 0)) % sides
        dark = sheet.moved(turn)
        hidden = [letter for letter, cell in card.letters if cell in dark]
        showing = {letter: cell for letter, cell in showing.items() if cell not in dark}
        text = f"Turned {360 * turn // sides}° clockwise, sheet {index} hides {listed(hidden)}."
        steps.append(Step(text, panel_role(index)))
    steps.append(Step(f"That leaves {listed(showing)}.", panel_role(0)))
    return Found(
        Answer("label_set", [*showing]),
        SetOf(BoxOf, (f"**/letter[{letter}]" for letter in showing)),
        steps,
        evidence=[Legible("**/letter[*]")],
        facts={"letters": dict(card.letters)},
    )
