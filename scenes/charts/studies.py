"""What scientific figures are about, and how their invented measurements are drawn."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from scenes.meaning.draw import Draw
from scenes.meaning.words import ordinal
from scenes.style.rng import Rng

Line = Sequence[int]  # a series' height at each place

NAMES = ("Alba", "Brio", "Cato", "Dune", "Eira", "Flint", "Gale", "Hale", "Isla", "Juno", "Lumen")


class Study(NamedTuple):
    """The titles of two axes, the gap between places along x, and what each series is."""

    across: str
    gap: int
    measure: str
    noun: str

    @property
    def place(self) -> str:
        return self.across.split()[0].lower()

    def places(self, count: int) -> tuple[str, ...]:
        return tuple(str(self.gap * (i + 1)) for i in range(count))


STUDIES = (
    Study("Day", 2, "Biomass (mg)", "Strain"),
    Study("Week", 1, "Leaf area (cm²)", "Cultivar"),
    Study("Dose (mg)", 5, "Response (units)", "Compound"),
    Study("Depth (cm)", 5, "Nitrate (mg/kg)", "Soil"),
    Study("Cycle", 1, "Wear (µm)", "Alloy"),
    Study("Epoch", 5, "Latency (ms)", "Method"),
    Study("Temperature (°C)", 5, "Yield (mg)", "Catalyst"),
    Study("Hour", 2, "Signal (counts)", "Sensor"),
)


class Versus(NamedTuple):
    """Two readings that a question compares."""

    one: Any
    other: Any

    def __str__(self) -> str:
        return f"{self.one} against {self.other}"


def ranking(place: int, superlative: str) -> str:
    """As in "widest" and "third widest"."""
    return superlative if place == 1 else f"{ordinal(place)} {superlative}"


def passing(rng: Draw, count: int, among: range | None = None) -> list[bool]:
    """Which of some things pass a test. How many do is the answer, and is drawn evenly."""
    wanted = rng.decide(among or range(count + 1))
    return [turn < wanted for turn in rng.shuffled(range(count))]


def trend(
    rng: Rng,
    count: int,
    heights: Line,
    taken: Sequence[Line] = (),
    *,
    gap: int = 1,
    ends: tuple[int, int] | None = None,
) -> list[int]:
    """A noisy curve between two ends, which keeps `gap` from the `taken` lines at each place."""
    first, last = ends or (rng.choice(heights), rng.choice(heights))
    bend, noise, line = 2 ** rng.uniform(-1, 1), (heights[-1] - heights[0]) / 5, []
    for j in range(count):
        aim = first + (last - first) * (j / (count - 1)) ** bend
        aim += rng.uniform(-noise, noise) if 0 < j < count - 1 else 0
        nearest = sorted(heights, key=lambda height: abs(height - aim))
        line.append(next(h for h in nearest if all(abs(h - other[j]) >= gap for other in taken)))
    return line


def completed(
    rng: Rng, names: Sequence[str], fixed: Mapping[str, Line], heights: Line, gap: int = 1
) -> dict[str, Line]:
    """A line for each name: the `fixed` ones, and others whose markers cover none of theirs."""
    lines, count = dict(fixed), len(next(iter(fixed.values())))
    for name in names:
        if name not in lines:
            lines[name] = trend(rng.fork(name), count, heights, [*lines.values()], gap=gap)
    return {name: lines[name] for name in names}
