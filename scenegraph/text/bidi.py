"""The Unicode bidirectional algorithm. Comments give the names of its rules in UAX #9."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

_MAX_LEVEL, _MAX_BRACKETS = 125, 63
_ISOLATES = {"LRI", "RLI", "FSI"}
_EMBEDDINGS = {"LRE", "RLE", "LRO", "RLO"}
_REMOVED = {*_EMBEDDINGS, "PDF", "BN"}
_SPACES = {"WS", "PDI", *_ISOLATES, *_REMOVED}
_NEUTRALS = {"B", "S", "WS", "ON", "PDI", *_ISOLATES}
_SIDE = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def levels(text: str, base: int | None = None) -> list[int]:
    """The level of each character of a paragraph: even runs rightwards, and odd leftwards.

    Without a `base` level, the first letter sets the paragraph's direction.
    """
    kinds = [unicodedata.bidirectional(char) or "L" for char in text]
    partners = _isolate_ends(kinds)
    base = _first_strong(kinds, partners, 0, len(kinds)) if base is None else base
    embedded, types = _explicit(kinds, partners, base)
    kept = [i for i, kind in enumerate(kinds) if kind not in _REMOVED]  # X9
    before = dict(zip(kept, (base, *(embedded[i] for i in kept)), strict=False))
    after = dict(zip(kept, (*(embedded[i] for i in kept[1:]), base), strict=False))
    found = embedded[:]
    for places in _sequences(kept, embedded, partners):  # X10
        level, last = embedded[places[0]], places[-1]
        beyond = base if kinds[last] in _ISOLATES else after[last]
        start, end = ("LR"[max(level, other) % 2] for other in (before[places[0]], beyond))
        run = [start, *(types[i] for i in places), end]
        _resolve_weak(run)
        chars = " " + "".join(text[i] for i in places) + " "
        _resolve_brackets(run, chars, "LR"[level % 2])
        _resolve_neutral(run, "LR"[level % 2])
        for i, kind in zip(places, run[1:], strict=False):  # I1, I2
            found[i] += kind != "R" if level % 2 else {"L": 0, "R": 1}.get(kind, 2)
    for i, kind in enumerate(kinds):
        if kind in _REMOVED:  # a joiner must stay in the run of the letter before it
            found[i] = found[i - 1] if i else base
    trailing = True
    for i in reversed(range(len(kinds))):  # L1
        trailing = kinds[i] in ("S", "B") or (trailing and kinds[i] in _SPACES)
        if trailing and text[i] not in "\u200c\u200d":
            found[i] = base
    return found


def visual_order(run_levels: Sequence[int]) -> list[int]:
    """The places of a line's runs, from left to right (L2)."""
    order = [*range(len(run_levels))]
    for level in range(max(run_levels, default=0), 0, -1):
        flags = [run_levels[i] >= level for i in order]
        stretches = groupby(zip(flags, order, strict=True), lambda pair: pair[0])
        order = [i for turned, run in stretches for _, i in [*run][:: -1 if turned else 1]]
    return order


def _isolate_ends(kinds: list[str]) -> dict[int, int]:
    ends, opened = {}, []
    for i, kind in enumerate(kinds):
        if kind in _ISOLATES:
            opened.append(i)
        elif kind == "PDI" and opened:
            ends[opened.pop()] = i
    return ends


def _first_strong(kinds: list[str], partners: dict[int, int], i: int, end: int) -> int:
    """P2 and P3."""
    while i < end and kinds[i] not in ("L", "R", "AL"):
        i = partners.get(i, end) if kinds[i] in _ISOLATES else i + 1
    return int(i < end and kinds[i] != "L")


def _explicit(kinds: list[str], partners: dict[int, int], base: int) -> tuple[list[int], list[str]]:
    """X1 to X8: the levels and the types that control characters impose."""
    stack = [(base, "", False)]  # a level, its override, and whether an isolate opened it
    found, types = [], []
    lost_isolates = lost_embeddings = 0
    for i, kind in enumerate(kinds):
        if kind == "PDI" and lost_isolates:
            lost_isolates -= 1
        elif kind == "PDI" and any(isolated for _, _, isolated in stack):
            lost_embeddings = 0
            while not stack.pop()[2]:
                pass
        elif kind == "PDF" and not lost_isolates:
            if lost_embeddings:
                lost_embeddings -= 1
            elif len(stack) > 1 and not stack[-1][2]:
                stack.pop()
        level, override, _ = stack[-1]
        found.append(base if kind == "B" else level)
        types.append(override if override and kind != "B" else kind)
        if kind in _ISOLATES or kind in _EMBEDDINGS:
            leftwards = kind[0] == "R"
            if kind == "FSI":
                leftwards = bool(_first_strong(kinds, partners, i + 1, partners.get(i, len(kinds))))
            deeper = (level + 1) | 1 if leftwards else (level + 2) & ~1
            if deeper <= _MAX_LEVEL and not (lost_isolates or lost_embeddings):
                stack.append((deeper, kind[0] if kind[2] == "O" else "", kind in _ISOLATES))
            elif kind in _ISOLATES:
                lost_isolates += 1
            elif not lost_isolates:
                lost_embeddings += 1
    return found, types


def _sequences(kept: list[int], embedded: list[int], partners: dict[int, int]) -> list[list[int]]:
    """Runs of one level, joined across the isolates that interrupt them (BD13)."""
    sequences: list[list[int]] = []
    waiting: dict[int | None, list[int]] = {}
    for _, group in groupby(kept, embedded.__getitem__):
        run = [*group]
        if not (sequence := waiting.pop(run[0], [])):
            sequences.append(sequence)
        sequence += run
        waiting[partners.get(run[-1])] = sequence
    return sequences


def _stretches(types: list[str], wanted: set[str]) -> Iterator[tuple[int, int]]:
    start = 0
    for is_wanted, group in groupby([kind in wanted for kind in types]):
        end = start + len([*group])
        if is_wanted:
            yield start, end
        start = end


def _resolve_weak(types: list[str]) -> None:
    """W1 to W7. The first and last types are those of the surroundings."""
    inner, strong = range(1, len(types) - 1), types[0]
    for i in inner:
        if types[i] == "NSM":
            types[i] = "ON" if types[i - 1] in (*_ISOLATES, "PDI") else types[i - 1]
        if types[i] in ("L", "R", "AL"):
            strong = types[i]
        elif types[i] == "EN" and strong == "AL":
            types[i] = "AN"
    for i in inner:
        if types[i] == "AL":
            types[i] = "R"
        elif (types[i], types[i - 1]) in (("ES", "EN"), ("CS", "EN"), ("CS", "AN")):
            types[i] = types[i - 1] if types[i - 1] == types[i + 1] else types[i]
    for start, end in _stretches(types, {"ET"}):
        if "EN" in (types[start - 1], types[end]):
            types[start:end] = ["EN"] * (end - start)
    strong = types[0]
    for i in inner:
        if types[i] in ("L", "R"):
            strong = types[i]
        elif types[i] in ("ES", "ET", "CS"):
            types[i] = "ON"
        elif types[i] == "EN" and strong == "L":
            types[i] = "L"


def _bracket_pairs(types: list[str], chars: str) -> list[tuple[int, int]]:
    """BD16."""
    from fontTools.unicodedata import mirrored

    pairs = []
    opened: list[tuple[int | None, int]] = []
    for i, char in enumerate(chars):
        category = unicodedata.category(char) if types[i] == "ON" and mirrored(ord(char)) else ""
        code = ord(unicodedata.normalize("NFD", char)[0])
        if category == "Ps":
            if len(opened) == _MAX_BRACKETS:
                return []
            opened.append((mirrored(code), i))
        elif category == "Pe":
            for depth in reversed(range(len(opened))):
                if opened[depth][0] == code:
                    pairs.append((opened[depth][1], i))
                    del opened[depth:]
                    break
    return sorted(pairs)


def _resolve_brackets(types: list[str], chars: str, embedding: str) -> None:
    """N0: a pair of brackets faces one way."""
    for first, last in _bracket_pairs(types, chars):
        if within := {_SIDE[kind] for kind in types[first:last] if kind in _SIDE}:
            context = next(_SIDE[types[i]] for i in reversed(range(first)) if types[i] in _SIDE)
            for i in (first, last):
                types[i] = embedding if embedding in within else context
                while unicodedata.bidirectional(chars[i + 1]) == "NSM":
                    types[i + 1], i = types[i], i + 1


def _resolve_neutral(types: list[str], embedding: str) -> None:
    """N1 and N2."""
    for start, end in _stretches(types, _NEUTRALS):
        left, right = _SIDE[types[start - 1]], _SIDE[types[end]]
        types[start:end] = [left if left == right else embedding] * (end - start)
