"""Composes a clock from the parts that its kind of maker uses. Every choice is the style's."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from scenegraph import (
    Color,
    Group,
    LinearGradient,
    Node,
    Paint,
    Path,
    RadialGradient,
    Shape,
    Stroke,
)
from scenes.instruments.parts.chapters import Chapter
from scenes.instruments.parts.clock_centres import CENTRES, ROOM, Inks
from scenes.instruments.parts.clock_hands import CORE, TAILS, Hand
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
_ARBOR, _REDS = Color.of("#9a7a2e"), (Color.of("#cf2217"), Color.of("#ff6a4d"))
# The two sides of a ridged hand.
_METALS = {"brass": ("#d9b04a", "#b08628"), "steel": ("#d5d9de", "#9298a1")}
_SERIFS = ("STIX", "STIX", "STIX", "Roboto Slab", "Roboto Slab", "League Spartan", "DejaVu Sans")
_FIGURES = (*_SERIFS[2:4], *_SERIFS[5:], "Inter", "Roboto Condensed", "B612", "Quicksand")
_RING_ROOM = 12  # px from the middle of a printed ring, within which no hand is probed
_CLOSE = 15 / 360  # of a turn, within which one hand may hide another
_HAIR = Hand("baton", 300, 0.5, 0.01)
Turns = list[float]  # how far round each hand is, from the slowest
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
FINE, STOUT = (1.6, 2, 2.5, 3.1, 4, 5.2, 6.6, 8.5, 11), (2.6, 3.8, 5.2, 6.6, 8.5, 10.5, 12.5, 15)


@dataclass(frozen=True, kw_only=True)
class Make:
    """What may be chosen for a design. A choice that is repeated is likelier."""

    materials: tuple[str, ...]
    papers: tuple[str, ...]  # of PALE and DEEP
    hands: tuple[str, ...]
    stems: tuple[float, ...] = FINE  # half widths of the minute hand
    tails: tuple[float, ...] = (0.06, 0.12, 0.18, 0.24, 0.3, 0.36)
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


def composed(make: Make, usual: Chapter, small_print: str, theme: Theme, turns: Turns) -> Dialwork:
    """With the radius and the numerals of the `usual` chapter."""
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
    hands = _hands(make, chapter.radius, ring, paper, inks, theme, turns)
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
    widths = (0, 0, 1.8, 1.8 * roman, 4.5 * roman, 3)
    rails = 0 if usual.corner else theme.pick("clock.rails", widths)
    longer = 0 if rails or usual.date else theme.pick("clock.hour_length", (0, 0, 8))
    radial = roman and theme.pick("clock.radial", (True,) * 5 + (False,))
    heights = (48, 58, 68, 78, 88) if radial else (32, 37, 42) if roman else (34, 42, 50, 58)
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
    narrow = theme.pick("clock.narrow", (0.5, 0.75, 1) if roman else (0.75, 1, 1))
    return replace(chapter, narrow=narrow, widest=pitch if every else 1.4 * pitch)


def _hands(
    make: Make, radius: float, ring: float, paper: Color, inks: Inks, theme: Theme, turns: Turns
) -> Iterator[Group]:
    """The hour hand is as slim as the minute hand, but where that would hide it."""
    first, _, then = theme.pick("clock.hands", make.hands).partition("/")
    length = round(radius * theme.pick("clock.reach", (0.76, 0.84, 0.89, 0.92, 0.95, 0.97, 0.97)))
    short = round(length * theme.uniform("clock.hour_share", 0.64, 0.75))
    half, tail = theme.pick("clock.stem", make.stems), theme.pick("clock.tail", make.tails)
    weight = theme.pick("clock.weight", ("plain", "plain", *TAILS)) if tail > 0.15 else "plain"
    minute = Hand(then or first, length, half + 0.6, tail, weight, core=2.5)
    # The longer hands are probed past the hour hand, and on the bare centre if there is room.
    past = ring - _RING_ROOM if ring - _RING_ROOM > short + 4 else short + 8
    past = min(past + 2 * _RING_ROOM * (abs(past - ring) < _RING_ROOM - 1), CORE * length)
    second = Hand(
        "baton",
        min(radius - 5, length + 14),
        theme.pick("clock.second_stem", (1.7, 1.9, 2.3)),
        theme.pick("clock.second_tail", (0.15, 0.25, 0.33)),
        theme.pick("clock.second_weight", ("plain", "flared", "paddle", "disc", "drop")),
    )
    if len(turns) == 3:
        minute, _ = replace(minute, core=second.half + 2.8).showing_under(second, np.array([past]))
    hour_tail = min(0.36, tail * theme.pick("clock.hour_tail", (0.6, 1, 1.3)))
    stem = minute.half * theme.pick("clock.hour_stem", (0.7, 0.85, 1, 1.3))
    hour = Hand(first, short, stem, hour_tail, weight, minute.core).broader_than(minute)
    close = abs(math.remainder(turns[0] - turns[1], 0.5 if tail > 0.25 else 1)) < _CLOSE
    along = np.linspace(0.5, 0.85, 8) * short
    hour, probe = hour.showing_under(
        minute if close else _HAIR, along[abs(along - ring) > _RING_ROOM]
    )
    paint, edge = _finish(paper, inks, theme)
    hub = max(1.2 * hour.half, theme.pick("clock.hub", (7, 10, 14, 19, 26)))
    yield hour.draw(probe, paint, edge, hub)
    top = minute.draw(past, paint, edge, 0.75 * hub)
    yield top.with_children(*top.children, Shape(Path.circle(0.3 * hub), fill=_ARBOR))
    if len(turns) == 3:
        red = max(_REDS, key=paper.contrast)
        shows = min(red.contrast(paper), red.contrast(inks.paper)) > 3.6
        reddened = theme.pick("clock.red_second", (True, True, False)) and shows
        yield second.draw(past, red if reddened else paint, edge, 7)


def _finish(paper: Color, inks: Inks, theme: Theme) -> tuple[Paint, Stroke]:
    """The hands' paint, and an edge that parts them from what they cross.

    Metal with a dark edge shows on pale and deep colours alike, so a face with both has that.
    """
    finish = theme.pick("clock.finish", ("ink",) * 10 + (*_METALS, "brass", "grey", "grey", "red"))
    pale, mixed = _is_pale(inks.paper), _is_pale(inks.paper) != _is_pale(paper)
    if mixed or finish in _METALS:
        light, shade = _METALS.get(finish, _METALS["brass"])
        ridged = LinearGradient((-0.5, 0), (0.5, 0), (light, shade))
        return ridged, Stroke("#20180a", 2.2 if pale or mixed else 1.2, join="round")
    ink = inks.lettering.ink
    grey = ink.mix(inks.paper, 0.2 if ink.contrast(inks.paper) > 12 else 0.08)
    tones = {"grey": grey, "red": Color.of("#9c1a14") if pale else ink}
    return tones.get(finish, ink), Stroke(inks.paper, 1.2, join="round")
