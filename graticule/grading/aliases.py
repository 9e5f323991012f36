"""Canonical instrument types and units, from the tables in aliases.toml."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

_BRACKETED = re.compile(r"[(\[][^()\[\]]*[)\]]")
_DOUBT = re.compile(r"\b(?:or|not|maybe|possibly|perhaps)\b|\?|[/|](?![^()]*\))")
_DETAILS = re.compile(r",| with | for | - ")
_DENIED = re.compile(r"(?:\bnot|n['’]t|\bunlike) an? \w+(?: \w+)?", re.I)
_GENERIC = {"gauge", "dial", "meter", "panel", "face", "instrument"}
_CURRENT = re.compile(r"^(?:AC|DC) | (?:AC|DC)$", re.I)
_NO_UNIT = {"", "none", "null", "n/a", "unitless", "dimensionless"}
_LONGEST = 120  # characters; anything longer is no name


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("aliases.toml").read_text(encoding="utf-8"))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


@cache
def _types() -> dict[str, frozenset[str]]:
    found = defaultdict(set)
    for name, others in _tables()["types"].items():
        for spelling in (name, *others):
            found["".join(_words(spelling))].add(name)
    return {key: frozenset(names) for key, names in found.items()}


def instrument_types() -> list[str]:
    return list(_tables()["types"])


def _named_at_end(words: list[str]) -> tuple[int, frozenset[str]]:
    """The types that the longest known ending names, and the word at which it starts."""
    for start in range(max(0, len(words) - 4), len(words)):
        if names := _types().get("".join(words[start:])):
            return start, names
    return len(words), frozenset()


@lru_cache(maxsize=1024)
def type_names(text: str) -> frozenset[str]:
    """The canonical types that a name can mean. One outside the table stands for itself."""
    if len(text) > _LONGEST or _DOUBT.search(text.casefold()):
        return frozenset()
    name, *details = _DETAILS.split(_BRACKETED.sub(" ", text))
    words = _words(name)
    # "Thermometer (dial)" is a dial thermometer.
    if exact := _types().get("".join(_words(" ".join(_BRACKETED.findall(text))) + words)):
        names, others = exact, []
    else:
        head = words[:]
        while head and head[-1] in _GENERIC and not _named_at_end(head)[1]:
            head.pop()
        start, names = _named_at_end(head)
        others = _mentions(head[:start])
    if not names:
        return frozenset(["_".join(w for w in words if w not in ("analog", "analogue"))]) - {""}
    # What stands around the name may describe the instrument, but not name another.
    details += [remark for remark in _BRACKETED.findall(text) if re.search("[/|]", remark)]
    others += _mentions(_without_scales(_words(" ".join(details))))
    return names if all(names & other for other in others) else frozenset()


def _without_scales(words: list[str]) -> list[str]:
    return [word for word in words if word not in ("scale", "scales")]


def _mentions(words: list[str]) -> list[frozenset[str]]:
    found, end = [], len(words)
    while end:
        near = words[max(0, end - 4) : end]
        start, names = _named_at_end(near)
        found += [names] if names else []
        end -= max(1, len(near) - start)
    return found


def type_in_prose(text: str) -> frozenset[str]:
    """The type that a passage names, if it names only one."""
    mentions = _mentions(_without_scales(_words(_DENIED.sub("", text[-2000:]))))
    return frozenset.intersection(*mentions) if mentions else frozenset()


def _unit_key(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.replace("º", "°").replace("˚", "°"))
    text = re.sub(r"(?i)(met|lit)re", r"\1er", text).replace("′", "'").replace("−", "-")
    return re.sub(r"[\s._^{}]|(?<=[a-z])-(?=[a-z])", "", text.replace("”", '"'))


@cache
def _units() -> tuple[dict[str, str], dict[str, str]]:
    """By exact spelling, and by lower case wherever that leaves no doubt."""
    table = _tables()["units"]
    exact = {_unit_key(other): name for name, others in table.items() for other in (name, *others)}
    folded = defaultdict(set)
    for key, name in exact.items():
        folded[key.lower()].add(name)
    return exact, {key: names.pop() for key, names in folded.items() if len(names) == 1}


@lru_cache(maxsize=4096)
def known_unit(text: str) -> str | None:
    exact, folded = _units()
    key = _unit_key(text)
    # One letter and an s is seldom a plural: "as", "ms".
    keys = (key, key[:-1]) if len(key) > 2 and key[-1] in "sS" else (key,)
    return next((name for k in keys if (name := exact.get(k) or folded.get(k.lower()))), None)


def unit_name(text: str | None) -> str:
    """The canonical unit, or "" for none. One outside the table stands for itself."""
    text = (text or "").strip()[:_LONGEST]
    if text.casefold() in _NO_UNIT:
        return ""
    if name := known_unit(text):
        return name
    if re.search(r"\bor\b", text):
        return text
    return known_unit(_CURRENT.sub("", _BRACKETED.sub("", text))) or _unit_key(text).casefold()
