"""Lettered parabolas that cross on a grid, beside a list of equations."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import shapely

from scenegraph import Group, Math, Node, Path, Point, Shape, Stroke
from scenes.geometry.exercise import hits_or_misses
from scenes.geometry.function_graph import NUMERALS, Window, read_formula, read_window
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes
from scenes.meaning.words import spoken_number
from scenes.parts.axes import AXIS_TICKS
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.reading.states import unseen
from scenes.style.theme import Theme

OPENINGS = (1, -1, 0.5, -0.5, 0.25, -0.25)
_LETTERS = "ABCDEFGHJK"
_SHALLOWEST = math.radians(16)  # at which two curves cross
_ROOM = 0.62  # squares from a letter's middle to any other curve


class Parabola(NamedTuple):
    """y = a(x − h)² + k."""

    a: float
    h: int
    k: int

    def at(self, x: float) -> float:
        return self.a * (x - self.h) ** 2 + self.k

    def span(self, window: Window) -> tuple[float, float]:
        """The x at which it enters the window, and leaves."""
        reach = math.sqrt((math.copysign(window.y, self.a) - self.k) / self.a)
        return max(self.h - reach, -window.x), min(self.h + reach, window.x)

    def meets(self, other: "Parabola") -> list[float]:
        """The x of each point that it shares with a different one."""
        a, b = self.a - other.a, 2 * (other.a * other.h - self.a * self.h)
        c = self.at(0) - other.at(0)
        if not a:
            return [-c / b] if b else []
        if (discriminant := b * b - 4 * a * c) < 0:
            return []
        return sorted({(sign * math.sqrt(discriminant) - b) / (2 * a) for sign in (-1, 1)})

    def equation(self, *, expanded: bool = False) -> str:
        a, h, k = self
        lead = {1.0: "", -1.0: "−"}.get(a, spoken_number(a))
        if expanded or not h:
            return f"y = {lead}x²{_term(-2 * a * h, 'x')}{_term(a * h * h + k)}"
        return f"y = {lead}(x{_term(-h)})²{_term(k)}"


def _term(times: float, symbol: str = "") -> str:
    size = "" if symbol and abs(times) == 1 else f"{abs(times):g}"
    return f" {'−+'[times > 0]} {size}{symbol}" if times else ""


@dataclass(frozen=True)
class Parabolas:
    """`spots` has the x at which each curve bears its letter."""

    window: Window
    curves: Mapping[str, Parabola]
    listed: tuple[Parabola, ...]
    expanded: bool = unseen(False)
    spots: tuple[float, ...] = unseen(())

    @staticmethod
    def letter(name: str = "*") -> str:
        return f"**/letter[{name}]"

    def notes(self) -> Notes:
        writing = Legible((self.letter(), "**/equation[*]/symbol[0]"))
        curves = Shown("**/curve[*]", share=0.5)
        return Notes(evidence=[NUMERALS, writing, curves], render_map=AXIS_TICKS)

    def draw(self, theme: Theme) -> Node:
        margin = (300 if self.expanded else 250) if self.listed else 0
        page, axes = theme.palette, self.window.axes(theme, (0, margin))
        design = theme.pick("parabolas.design", ("rings", "discs"))
        pen = Stroke(page.accent, theme.line_width + 1.4, cap="round", join="round")
        curves, letters = [], []
        ground, ink = (page.surface, page.ink) if design == "rings" else (page.ink, page.surface)
        disc = Shape(Path.circle(14), fill=ground, stroke=Stroke(page.ink, 1.5))
        for (name, curve), x in zip(self.curves.items(), self.spots, strict=True):
            low, high = curve.span(self.window)
            # A quadratic Bézier is a parabola, whose control point is where the end tangents meet.
            control = (low + high) / 2, curve.a * (low - curve.h) * (high - curve.h) + curve.k
            points = (low, curve.at(low)), control, (high, curve.at(high))
            path = Path.bezier(*(axes.point(*point) for point in points))
            curves.append(Shape(path, stroke=pen).named(f"curve[{name}]"))
            letter = theme.text(name, 14, bold=True, fill=ink).named(f"letter[{name}]")
            letters.append(Group(disc, letter).translate(*axes.point(x, curve.at(x))))
        equations = (
            Math(curve.equation(expanded=self.expanded).replace("²", "^2"), 23, fill=page.ink)
            .translate(axes.size[0] + 26, 30 + 54 * index)
            .named(f"equation[{index}]")
            for index, curve in enumerate(self.listed)
        )
        return axes.draw(theme, self.window.zero_lines(theme, axes), *curves, *letters, *equations)


class Level(NamedTuple):
    curves: int
    equations: int
    window: Window
    expanded: bool = False

    def __str__(self) -> str:
        if not self.equations:
            return f"{self.curves} parabolas on {2 * self.window.x} × {2 * self.window.y} squares."
        form = "multiplied out" if self.expanded else "in vertex form"
        return f"{self.curves} parabolas and {self.equations} equations {form}."


def _are_distinct(one: Parabola, other: Parabola, window: Window) -> bool:
    """Whether, within the window, they cross steeply and never graze."""
    if math.dist(one[1:], other[1:]) < 2:
        return False
    (low, high), (start, end) = one.span(window), other.span(window)
    for step in range(math.ceil(8 * max(low, start)), math.floor(8 * min(high, end)) + 1):
        slopes = [math.atan(2 * curve.a * (step / 8 - curve.h)) for curve in (one, other)]
        gap = abs(one.at(step / 8) - other.at(step / 8)) * math.cos(max(map(abs, slopes)))
        angle = abs(slopes[0] - slopes[1])
        if gap < 0.25 and min(angle, math.pi - angle) < _SHALLOWEST:
            return False
    return True


def _spots(curves: list[Parabola], window: Window) -> list[float] | None:
    """For each letter, the place clear of all else that is farthest from its curve's vertex."""
    tracks = [[(x, c.at(x)) for x in np.linspace(*c.span(window), 41).tolist()] for c in curves]
    taken: list[Point] = []
    for curve, track in zip(curves, tracks, strict=True):
        others = shapely.MultiLineString([other for other in tracks if other is not track])
        rooms = shapely.distance(others, shapely.points(track))
        clear = [
            (x, y)
            for (x, y), room in zip(track, rooms, strict=True)
            if room > _ROOM and abs(x) < window.x - 0.45 and abs(y) < window.y - 0.45
            if abs(y - curve.k) > 1.5 and all(math.dist((x, y), spot) > 1 for spot in taken)
        ]
        if not clear:
            return None
        taken.append(max(clear, key=lambda point: abs(point[1] - curve.k)))
    return [round(x, 3) for x, _ in taken]


def _near_misses(rng: Draw, curve: Parabola) -> list[Parabola]:
    """With another opening, and then with that or another vertex."""
    (a, h, k), step = curve, rng.choice((-1, 1))
    other = rng.choice([opening for opening in OPENINGS if 0 < opening / a != 1])
    misses = [Parabola(other, h, k), Parabola(a, h + step, k), Parabola(a, h, k + step)]
    return [misses[0], rng.choice(misses)]


def unlisted_parabolas(rng: Draw, level: Level) -> Parabolas:
    """Curves with no equations beside them."""
    (width, height), spots = level.window, None
    while spots is None:
        curves: list[Parabola] = []
        for _ in range(30 * level.curves):
            a = rng.choice(OPENINGS)
            k = rng.integer(1 - height, height - 4) * (1 if a > 0 else -1)
            new = Parabola(a, rng.integer(3 - width, width - 3), k)
            if all(_are_distinct(new, curve, level.window) for curve in curves):
                curves.append(new)
            if len(curves) == level.curves:
                spots = _spots(curves := rng.shuffled(curves), level.window)
                break
    named = dict(zip(_LETTERS, curves, strict=False))
    return Parabolas(level.window, named, (), level.expanded, tuple(spots))


def random_parabolas(rng: Draw, level: Level) -> Parabolas:
    """Each listed equation is a curve's own or, as often, one that is a single step from it."""
    plot = unlisted_parabolas(rng, level)
    curves = plot.curves.values()
    forms = [(curve, *_near_misses(rng, curve)) for curve in rng.sample(curves, level.equations)]
    # A close miss shares its curve's vertex, so that vertices alone do not tell.
    return replace(plot, listed=tuple(rng.shuffled(hits_or_misses(rng, forms))))


_NUMBER = r"[\d.]*"
_EQUATION = re.compile(
    rf"y=(-?{_NUMBER})(?:\(x([-+]\d+)\)2|x2(?:([-+]{_NUMBER})x)?)([-+]{_NUMBER})?"
)


def _vertex_form(a: float, b: float, c: float, slack: float) -> Parabola:
    """Of ax² + bx + c."""
    a = whole(4 * a, "four times the opening", slack) / 4
    if not a:
        raise Unreadable("that is no parabola")
    h = whole(-b / (2 * a), "a vertex's x", slack)
    return Parabola(a, h, whole(c - a * h * h, "a vertex's y", slack))


def _read_equation(equation: Sight) -> Parabola:
    if not (match := _EQUATION.fullmatch(read_formula(equation).replace("−", "-"))):
        raise Unreadable(f"{equation} is not a quadratic")
    lead, shift, middle, last = match.groups()
    a, b = (float(part + "1" if part in "+-" else part) for part in (lead, middle or "0"))
    if shift:
        return Parabola(a, -int(shift), int(last or 0))
    return _vertex_form(a, b, float(last or 0), 1e-9)


def read_parabolas(sight: Sight) -> Parabolas:
    """A letter names the one curve that passes behind it."""
    window, _ = read_window(sight)
    box = shapely.MultiLineString(sight.one("major_grid").outlines).bounds
    origin, side = np.add(box[:2], box[2:]) / 2, (box[2] - box[0]) / (2 * window.x)
    tracks, curves = [shapely.LineString(curve.outlines[0]) for curve in sight.all("curve")], {}
    for letter in sight.all("letter"):
        spot = shapely.Point(letter.center)
        track = only((track for track in tracks if track.distance(spot) < 15), f"curve at {letter}")
        xs, ys = ((np.array(track.coords) - origin) / (side, -side)).T
        a, b, c = np.polyfit(xs, ys, 2).tolist()
        curves[letter.text] = _vertex_form(a, b, c, 0.1)
    return Parabolas(window, curves, tuple(map(_read_equation, sight.all("equation"))))
