"""Composes a clock from the parts that its kind of maker uses. Every choice is the style's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from scenegraph import Color, Group, Node, Paint, Path, RadialGradient, Shape, Stroke
from scenes.instruments.parts.chapters import Chapter
from scenes.instruments.parts.clock_centres import CENTRES, ROOM, Inks
from scenes.instruments.parts.clock_hands import RING_ROOM, TAILS, Hand
from scenes.parts.markings import Lettering
from scenes.style.theme import Theme

PALE = {
    "white": "#fbfbf8",
    "opal": "#e2ebf0",
    "ivory": "#f3ecd8",
    "silver": "#d3d6da",
    "aged": "#e3cfa2",
    "tan": "#d4b584",
    "stone": "#c6bfb2",
    "sky": "#aecdea",
    "mint": "#c5e0cf",
    "lemon": "#f4e07a",
    "gilt": "#e0be62",
    "rose": "#efd0cc",
}
DEEP = {
    "black": "#15171a",
    "slate": "#34383e",
    "navy": "#13233f",
    "royal": "#1f4190",
    "green": "#14392b",
    "oxblood": "#5a1616",
    "scarlet": "#9c1519",
    "walnut": "#3f2714",
}
_BLACKS = ("#131417", "#131417", "#131417", "#2a2c31", "#2f1d10", "#16214a")
_BRIGHTS = ("#f0cf6e", "#f6e2a6", "#f6f6f2")
_BRASS, _REDS = Color.of("#c2972f"), (Color.of("#cf2217"), Color.of("#ff6a4d"))
_SERIFS = ("STIX", "STIX", "STIX", "Roboto Slab", "Roboto Slab", "League Spartan", "Inter")
_FIGURES = (*_SERIFS[2:4], "Inter", "Roboto Condensed", "B612", "League Spartan", "Quicksand")
# The forms of the hour hand and the minute hand.
MODERN = (
    *("baton", "baton", "baton", "pencil", "pencil", "taper", "taper", "taper", "needle", "sword"),
    *("dauphine", "leaf", "syringe", "skeleton", "arrow", "spade/whip", "lozenge/needle"),
)
PERIOD = (
    *("spade/whip", "spade/whip", "spade/needle", "spade/taper", "spade/small spade", "leaf"),
    *("small spade", "pear/whip", "pear/needle", "open spade/whip", "moon", "lozenge", "arrow"),
    *("open lozenge", "fleur", "fleur/needle", "trefoil/taper", "cathedral/syringe", "sword"),
    *("scrolled/beaded", "scrolled/whip", "taper", "needle", "dauphine"),
)
FINE, STOUT = (2.2, 3, 3.8, 4.8, 6, 7.5, 9), (4, 5.2, 6.5, 8, 9.5, 11.5)


@dataclass(frozen=True, kw_only=True)
class Make:
    """What may be chosen for a design. A choice that is repeated is likelier."""

    materials: tuple[str, ...]
    papers: tuple[str, ...]  # of PALE and DEEP
    hands: tuple[str, ...]
    stems: tuple[float, ...] = FINE  # half widths of the minute hand
    tails: tuple[float, ...] = (0.06, 0.12, 0.18, 0.24, 0.3)
    centres: tuple[str, ...] = ("plain", "words")
    zones: tuple[str, ...] = ("even",) * 6 + ("ringed", "tinted")  # or "inverse"
    rims: tuple[int, ...] = (8, 14, 22, 32, 44)
    bezels: tuple[str, ...] = ("rolled", "flat", "stepped", "deep")


class Dialwork(NamedTuple):
    """A face's paint, what is printed on it, and its hands from the slowest, all pointing up."""

    paper: Paint
    lettering: Lettering
    printing: tuple[Node, ...]
    hands: tuple[Group, ...]


def composed(make: Make, usual: Chapter, small_print: str, theme: Theme, count: int) -> Dialwork:
    """With the radius and the numerals of the `usual` chapter, and `count` hands."""
    name = theme.pick("instrument.face", make.papers)
    paper, roman = Color.of((PALE | DEEP)[name]), "XII" in usual.numerals
    font = theme.pick("instrument.font", _SERIFS if roman else _FIGURES)
    bold = theme.pick("instrument.bold", (False, True, True, True))
    lettering = Lettering(font, _ink(paper, theme), bold, theme.compact)
    chapter = _chapter(usual, theme)
    room = chapter.room(lettering)
    zone = "even" if usual.date else theme.pick("clock.zones", make.zones)
    centre = _centre(paper, zone, theme)
    inks = Inks(centre, lettering.inked(_ink(centre, theme)), small_print)
    printing: list[Node] = []
    ring = room - 5
    if zone != "even":
        pen = Stroke(lettering.ink, theme.pick("clock.inner_ring", (2, 3, 6, 10)))
        room -= pen.width + 2
        printing.append(Shape(Path.circle(room + pen.width / 2 - 2), fill=centre, stroke=pen))
    motif = CENTRES[theme.pick("clock.centre", make.centres)](theme, inks)
    printing += Group(*motif).scale(min(room - 3, 190) / ROOM), chapter.draw(lettering)
    hands = _hands(make, chapter.radius, ring, paper, inks, theme, count)
    return Dialwork(_aged(paper, chapter.radius, theme), lettering, (*printing,), (*hands,))


def _is_pale(color: Color) -> bool:
    return color.luminance > 0.2


def _ink(paper: Color, theme: Theme) -> Color:
    if _is_pale(paper):
        return Color.of(theme.pick("clock.dark_ink", _BLACKS))
    return Color.of(theme.pick("clock.bright_ink", _BRIGHTS))


def _centre(paper: Color, zone: str, theme: Theme) -> Color:
    if zone == "inverse":
        others = DEEP if _is_pale(paper) else PALE
        return Color.of(others[theme.pick("clock.centre_colour", [*others][:6])])
    if zone == "tinted":
        others = PALE if _is_pale(paper) else DEEP
        return Color.of(others[theme.pick("clock.centre_colour", [*others])])
    return paper


def _aged(paper: Color, radius: float, theme: Theme) -> Paint:
    """Some faces have browned towards the rim."""
    age = theme.pick("clock.age", (0, 0, 0, 0, 0.15, 0.3)) * _is_pale(paper)
    stops = ((0.55, paper), (1, paper.mix("#6b5230", age)))
    return RadialGradient((0, 0), radius + 30, stops) if age else paper


def _chapter(usual: Chapter, theme: Theme) -> Chapter:
    """Numerals are narrowed until they clear each other."""
    roman, every = "XII" in usual.numerals, all(usual.numerals)
    length = theme.pick("clock.minute_length", (16, 16, 19))
    width = theme.pick("clock.minute_width", (2.2, 2.2, 2.2, 3.2, 5.5))
    rails = usual.corner is None and theme.pick("clock.rails", (True, roman, False))
    longer = 0 if rails or usual.date else theme.pick("clock.hour_length", (0, 0, 8))
    radial = roman and theme.pick("clock.radial", (True,) * 5 + (False,))
    heights = (48, 56, 64, 72, 80) if radial else (32, 37, 42) if roman else (34, 42, 49, 56)
    chapter = replace(
        usual,
        height=round(theme.pick("clock.numeral_height", heights) * usual.radius / 250),
        radial=radial,
        minute=(length, width),
        hour=(length + longer, width + theme.pick("clock.hour_width", (1.5, 4, 9))),
        baton=(
            theme.pick("clock.baton_length", (30, 44, 58, 72)),
            width + theme.pick("clock.baton_width", (2, 5, 9, 14)),
        ),
        rails=rails,
    )
    pitch = 0.5 * (usual.radius - 33 - chapter.height) if radial else 0.29 * usual.radius
    narrow = theme.pick("clock.narrow", (0.5, 0.7, 0.9) if roman else (0.75, 1, 1))
    return replace(chapter, narrow=narrow, widest=pitch if every else 2 * pitch)


def _hands(
    make: Make, radius: float, ring: float, paper: Color, inks: Inks, theme: Theme, count: int
) -> Iterator[Group]:
    """The hour hand is at most three quarters as long as the minute hand, and broader."""
    first, _, then = theme.pick("clock.hands", make.hands).partition("/")
    length = round(radius * theme.pick("clock.reach", (0.78, 0.84, 0.89, 0.93, 0.95, 0.97)))
    half, tail = theme.pick("clock.stem", make.stems), theme.pick("clock.tail", make.tails)
    weight = theme.pick("clock.weight", ("plain",) * 5 + (*TAILS,)) if tail > 0.15 else "plain"
    minute = Hand(then or first, length, half + 0.6, tail, weight)
    second = Hand(
        "baton",
        min(radius - 5, length + 14),
        theme.pick("clock.second_stem", (1.7, 2.1, 2.6)),
        theme.pick("clock.second_tail", (0.15, 0.25, 0.33)),
        theme.pick("clock.second_weight", ("plain", "flared", "flared", "disc", "drop")),
    )
    if count == 3:
        minute = minute.broader_than(replace(second, half=1.3 * second.half))
    hour, probe = Hand(
        first,
        round(length * theme.uniform("clock.hour_share", 0.59, 0.75)),
        minute.half * theme.pick("clock.hour_stem", (1, 1.15, 1.4)),
        min(0.36, tail * theme.pick("clock.hour_tail", (0.6, 1, 1.3))),
        weight,
    ).showing_under(minute, ring)
    # The longer hands are probed past the hour hand, and on the bare centre if there is room.
    past = ring - RING_ROOM if ring - RING_ROOM > hour.length + 4 else hour.length + 8
    past = min(past + 2 * RING_ROOM * (abs(past - ring) < RING_ROOM - 1), 0.88 * length)
    color, edge = _finish(paper, inks, theme)
    hub = max(1.5 * hour.half, theme.pick("clock.hub", (8, 11, 15, 21)))
    yield hour.draw(probe, color, edge, hub)
    top = minute.draw(past, color, edge, 0.75 * hub)
    arbor = Shape(Path.circle(0.3 * hub), fill=color.mix(_BRASS, 0.7))
    yield top.with_children(*top.children, arbor)
    if count == 3:
        red = max(_REDS, key=paper.contrast)
        shows = min(red.contrast(paper), red.contrast(inks.paper)) > 3.6
        reddened = theme.pick("clock.red_second", (True, True, False)) and shows
        yield second.draw(past, red if reddened else color, edge, 7)


def _finish(paper: Color, inks: Inks, theme: Theme) -> tuple[Color, Stroke]:
    """The hands' colour, and an edge that parts them from what they cross.

    Brass with a dark edge shows on pale and deep colours alike, so a face with both has that.
    """
    finish = theme.pick("clock.finish", ("ink",) * 14 + ("brass", "brass", "steel", "red"))
    pale, dark = _is_pale(inks.paper), Stroke("#20180a", 2.2, join="round")
    if pale != _is_pale(paper):
        return _BRASS, dark
    if pale and finish == "brass":
        return _BRASS.mix("#000", 0.12 if inks.paper.luminance > 0.65 else 0.35), dark
    tones = {"steel": "#4b5058", "red": "#9c1a14"} if pale else {"steel": "#d5d9de"}
    color = Color.of(tones.get(finish, inks.lettering.ink))
    return color, Stroke(inks.paper, 1.2, join="round")
