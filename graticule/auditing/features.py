"""What a guesser is shown: the prompt, the options or the style. Never the figure's content."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean, median

import numpy as np
import PIL.Image

from graticule.instance.style import Style
from scenegraph import Box, Color, Scene, Text
from scenes import OptionCards

Features = dict[str, float]

NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_THUMBNAIL = 40  # px a side, at which cards are compared
_TOKEN = re.compile(r"\w+|[^\w\s]")


def of_prompt(prompt: str) -> Features:
    """Its words, and its pairs of words."""
    words = _TOKEN.findall(prompt)
    return dict.fromkeys([*words, *map(" ".join, pairwise(words))], 1.0)


def of_options(options: Mapping[str, str], prompt: str) -> list[Features]:
    """For each option, what it is like by itself and how it stands among the others."""
    texts = list(options.values())
    tokens = [_TOKEN.findall(text) for text in texts]
    numbers = [float(match[0]) if (match := NUMBER.search(text)) else 0.0 for text in texts]
    asked = Counter(_TOKEN.findall(prompt))
    measures: dict[str, Sequence[float]] = {
        "length": [len(text) for text in texts],
        "value": numbers,
        "from the median": [abs(number - median(numbers)) for number in numbers],
        "from the mean": [abs(number - fmean(numbers)) for number in numbers],
        "nearest": [sorted(abs(number - other) for other in numbers)[:2][-1] for number in numbers],
        "shared places": [
            sum(a == b for other in tokens for a, b in zip(words, other, strict=False))
            for words in tokens
        ],
        "shared tokens": [sum(len({*words} & {*other}) for other in tokens) for words in tokens],
        "shared letters": [
            sum(a == b for other in texts for a, b in zip(text, other, strict=False))
            for text in texts
        ],
        "in the prompt": [sum(asked[token] for token in words) for words in tokens],
        "label in the prompt": [asked[label] for label in options],
    }
    rows = []
    for i, (label, text) in enumerate(options.items()):
        row: Features = {
            f"label {label}": 1,
            "quoted": text in prompt,
            "example": f'"{label}"' in prompt,
        }
        row |= {f"character {char}": count for char, count in Counter(text).items()}
        row |= {f"ends with {digits[-1]}": 1 for digits in NUMBER.findall(text)[:1]}
        rows.append(row | _standing(measures, i))
    return rows


def of_cards(page: Scene, labels: Iterable[str]) -> list[Features]:
    """For each card that holds a picture: its ink, its parts, and its likeness to the others."""
    contents = [page[f"{OptionCards.card(label)}/content"] for label in labels]
    rooms = [content.layout_box or Box(0, 0, 1, 1) for content in contents]
    half = max(max(room.width, room.height) for room in rooms) / 2
    greys = []
    for room in rooms:
        image = page.image(_THUMBNAIL / 2 / half, region=room).convert("L")
        padded = PIL.Image.new("L", (_THUMBNAIL,) * 2, image.getpixel((0, 0)))
        padded.paste(image, ((_THUMBNAIL - image.width) // 2, (_THUMBNAIL - image.height) // 2))
        greys.append(np.asarray(padded, float).ravel())
    inks = np.abs(greys - np.median(greys)) / 255
    unlike = np.abs(inks[:, None] - inks).mean(axis=2)
    parts = [sum(1 for _ in content.leaves()) for content in contents]
    measures: dict[str, Sequence[float]] = {
        "ink": inks.mean(axis=1).tolist(),
        "parts": parts,
        "width": [room.width for room in rooms],
        "height": [room.height for room in rooms],
    }
    for name, values in [*measures.items()]:
        measures[f"{name}, off the median"] = [abs(value - median(values)) for value in values]
    measures["unlike the rest"] = unlike.mean(axis=1).tolist()
    measures["unlike its nearest"] = np.sort(unlike)[:, 1].tolist()
    return [_standing(measures, i) for i in range(len(contents))]


def _standing(measures: Mapping[str, Sequence[float]], i: int) -> Features:
    """One option's measures, by themselves and beside those of the others."""
    row: Features = {}
    for name, values in measures.items():
        row[name], row[f"{name}, centred"] = values[i], values[i] - fmean(values)
        row[f"{name}, rank"] = sum(value < values[i] for value in values)
    return row


def of_styles(styles: Sequence[Style], colored: Sequence[Sequence[str]]) -> list[Features]:
    """The theme's choices, the page's size, and the paints and fonts that were really used.

    A paint is also tied to its address, but only where every instance has that address: which nodes
    exist is content, not style. So are the paints of each style's `colored` roles.
    """
    paints = [_paints(*pair) for pair in zip(styles, colored, strict=True)]
    shared = set.intersection(*({address for address, _ in used} for used in paints))
    rows = []
    for style, used in zip(styles, paints, strict=True):
        names = [
            f"{key} = {value}"
            for key, value in (style.look.theme.spec | style.look.spec).items()
            if not isinstance(value, dict | list)
        ]
        names += [
            f"{side} = {size}"
            for side, size in zip(("width", "height"), style.look.scene.size, strict=True)
        ]
        names += [paint for _, paint in used]
        names += [f"{paint} at {address}" for address, paint in used if address in shared]
        rows.append(dict.fromkeys(sorted(names), 1.0))
    return rows


def _paints(style: Style, colored: Sequence[str]) -> set[tuple[str, str]]:
    """Each paint by its value, its rough value, and its part in the theme when it has one."""
    parts = {
        color: f"{key[:-7]} {part}"
        for key, colors in style.look.theme.spec.items()
        if isinstance(colors, dict)
        for part, color in colors.items()
    }
    found, page = set(), style.look.page
    content = {leaf for role in colored for part in page.select(role) for leaf, _ in part.leaves()}
    for leaf, node in (pair for pair in page.placements[0].leaves() if pair[0] not in content):
        for role, paint in (("fill", node.fill), ("stroke", node.stroke and node.stroke.paint)):
            if paint:
                stops = getattr(paint, "stops", ())  # a pattern has none
                colors = [paint] if isinstance(paint, Color) else [stop for _, stop in stops]
                names = {
                    name for c in colors for name in (c.hex, parts.get(c.hex, c.hex), _roughly(c))
                }
                found |= {(leaf.address, f"{role} {name}") for name in names}
        if node.stroke:
            found.add((leaf.address, f"stroke width {node.stroke.width:g}"))
        if isinstance(node, Text):
            found.add((leaf.address, f"capitals {node.cap_height:.3g}"))
    return found


def _roughly(color: Color) -> str:
    return "near " + Color(*(round(2 * channel) / 2 for channel in color[:3])).hex
