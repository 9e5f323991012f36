"""Reads JSON as models write it: also Python literals, bare words, comments and trailing commas.

It never repairs an ending, since a reply that was cut off must not pass for a whole one.
"""

import json
import re
from contextlib import suppress
from typing import Any

_MAX_DEPTH = 24
_SPACE = re.compile(r"(?:\s++|(?://|#)[^\n{}]*+|/\*[^*]*+\*/)*+")
_STRING = re.compile(r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|“[^“”]*+”""", re.S)
_BARE_KEY = re.compile(r"\w[\w ]{0,40}+")
_BARE_VALUE = re.compile(r"""(?:[^,{}\[\]\n"#/]|/(?![/*]))++""")
_BARE_ITEM = re.compile(r"""[^,{}\[\]()\n"]++""")
_TUPLE = re.compile(r"\([\s(\[]*+-?[\d.]++\s*+,")
_LATEX = re.compile(r"(?<!\\)\\(?=boxed|frac|text|times|tfrac|right|neg|bf)")  # not JSON's escapes
_STRICT = json.JSONDecoder(parse_constant=int)  # int refuses NaN and Infinity
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None}


class Bare(str):
    """A value without quotes. Numbers stay as written, so that they can be compared exactly."""


class Conflict:
    """The value of a key that an object gives twice, differently."""

    def __repr__(self) -> str:
        return "(two different values)"


class Broken(Exception):
    """Reading stopped at `position`. `entries` are those of the outer object that were whole."""

    def __init__(self, position: int) -> None:
        self.position = position
        self.entries: dict[str, Any] = {}


def key_name(key: str) -> str:
    return "_".join(key.casefold().replace("-", " ").split())


def _entries(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        _enter(entries, key, value)
    return entries


def _enter(entries: dict[str, Any], key: str, value: Any) -> None:
    key = key_name(key)
    entries[key] = value if entries.get(key, value) == value else Conflict()


# Plain JSON near the end of a reply, which is the usual case, is left to the C parser.
_QUICK = json.JSONDecoder(
    object_pairs_hook=_entries, parse_int=Bare, parse_float=Bare, parse_constant=Bare
)
_QUICK_CHARS = 2000


def read(text: str, start: int, depth: int = 0) -> tuple[Any, int]:
    """The value that begins at `start`, and the position after it. Keys go through `key_name`."""
    if not depth and text.startswith('{"', start) and len(text) - start < _QUICK_CHARS:
        try:
            value, length = _QUICK.raw_decode(text[start:])
            if (
                "\\" not in text[start:]
                and text.count("{", start) + text.count("[", start) < _MAX_DEPTH
            ):
                return value, start + length
        except (ValueError, RecursionError):
            pass
    at = _skip(text, start)
    opener = text[at : at + 1]
    if depth > _MAX_DEPTH:
        raise Broken(at)
    if opener == "{":
        return _object(text, at + 1, depth)
    if opener == "[" or (opener == "(" and _TUPLE.match(text, at)):
        return _items(text, at + 1, "]" if opener == "[" else ")", depth)
    if match := _STRING.match(text, at):
        return _unquoted(match[0]), match.end()
    if not (match := _BARE_VALUE.match(text, at)):
        raise Broken(at)
    word = match[0].strip()
    return _CONSTANTS.get(word.lower(), Bare(word)), match.end()


def _skip(text: str, at: int) -> int:
    match = _SPACE.match(text, at)
    return match.end() if match else at


def _unquoted(token: str) -> str:
    if "\\" in token and token[0] == '"':
        with suppress(ValueError):
            return str(json.loads(_LATEX.sub(r"\\\\", token), strict=False))
    return token[1:-1]


def _object(text: str, at: int, depth: int) -> tuple[dict[str, Any], int]:
    entries: dict[str, Any] = {}
    try:
        while not text.startswith("}", at := _skip(text, at)):
            quoted = _STRING.match(text, at)
            match = quoted or _BARE_KEY.match(text, at)
            if not match or not text.startswith(":", colon := _skip(text, match.end())):
                entries.clear()  # the last value may run on, as in 3,5 or "A", "B"
                raise Broken(at)
            key = _unquoted(match[0]) if quoted else match[0]
            value, end = read(text, colon + 1, depth + 1)
            at = _skip(text, end)
            if not (text.startswith((",", "}"), at) or "\n" in text[end:at]):
                raise Broken(colon + 1)  # from before the value, which may have swallowed a brace
            _enter(entries, key, value)
            at += text.startswith(",", at)
    except Broken as broken:
        broken.entries = entries
        raise
    return entries, at + 1


def _items(text: str, at: int, closer: str, depth: int) -> tuple[list[Any], int]:
    items = []
    while not text.startswith(closer, at := _skip(text, at)):
        bare = not text.startswith("'", at) and _BARE_ITEM.match(text, at)
        item, at = (Bare(bare[0].strip()), bare.end()) if bare else read(text, at, depth + 1)
        items.append(item)
        if not text.startswith((",", closer), at := _skip(text, at)):
            raise Broken(at)
        at += text.startswith(",", at)
    return items, at + 1


def strict_json(text: str) -> Any:
    """The value of text that is JSON to the letter, or else None."""
    try:
        return _STRICT.decode(text)
    except (ValueError, RecursionError):
        return None
