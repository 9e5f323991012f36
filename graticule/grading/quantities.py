"""Numbers with their units, and times, at the start of a plain text."""

import re
from fractions import Fraction
from typing import NamedTuple

from graticule.grading.aliases import known_unit
from graticule.grading.expressions import number_at

_UNIT_WORD = re.compile(r"[ ]?[^\s,;:()\[\]?!=≈]{1,24}+")
_TIME = re.compile(
    r"""(?P<h>[0-9]{1,2})
    (?: \ ?[:h]\ ?(?P<m>[0-5][0-9]) (?::(?P<s>[0-5][0-9]))? | \ ?o'?\ ?clock | (?=\ ?[ap]\.?m\b) )
    (?![0-9]|[.:][0-9]) (?:\ ?[ap]\.?m\b\.?(?:(?:\ or\ |/)[ap]\.?m\b\.?)?)?""",
    re.I | re.X,
)
_PAST = re.compile(r"(?:a )?(quarter|half|[\w-]{1,12})(?: minutes)? (?:(past|after)|to) ", re.I)
HALF_DAY = 12 * 3600


class Quantity(NamedTuple):
    number: Fraction
    unit: str = ""

    def __str__(self) -> str:
        return f"{float(self.number):.12g} {self.unit}".strip()


class Time(NamedTuple):
    """Seconds past twelve o'clock."""

    seconds: int

    def __str__(self) -> str:
        minutes, seconds = divmod(self.seconds, 60)
        return f"{minutes // 60 or 12}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")


def take_number(text: str, *, worked: bool = False) -> tuple[Fraction, str] | None:
    """A leading number and the rest. "5 + 1" is one only with `worked`, but "1 + √2" always is."""
    number = number_at(text)
    if not number or (number.worked and number.rational and not worked):
        return None
    return number.value, text[number.end :]


def take_quantity(text: str, *, worked: bool = False) -> tuple[Quantity, str] | None:
    """A leading number with the longest known unit after it, if any, and the rest."""
    if not (taken := take_number(text, worked=worked)):
        return None
    unit, rest = take_unit(taken[1])
    return None if rest[:1].isalnum() else (Quantity(taken[0], unit), rest)


def take_unit(text: str) -> tuple[str, str]:
    unit, end, at = "", 0, 0
    for _ in range(4):
        if not (word := _UNIT_WORD.match(text, at)):
            break
        at = word.end()
        spelling = text[:at].rstrip(".")
        # "5 in total", "5 a side" and "5k" hold no inches, amperes or kelvins.
        is_word = spelling in ("k", " times") or (
            spelling in (" in", " a") and text[at : at + 2].strip().isalpha()
        )
        if not is_word and (name := known_unit(spelling)):
            unit, end = name, len(spelling)
    return unit, text[end:]


def take_time(text: str) -> tuple[Time, str] | None:
    if not (match := _TIME.match(text)):
        return _spoken_time(text)
    if int(match["h"]) > 24:
        return None
    hours, minutes, seconds = (int(match[part] or 0) for part in "hms")
    return Time((3600 * hours + 60 * minutes + seconds) % HALF_DAY), text[match.end() :]


def _spoken_time(text: str) -> tuple[Time, str] | None:
    """As in "a quarter to four". "3 to 4" is a range."""
    said = _PAST.match(text)
    if not (said and (hour := take_number(text[said.end() :]))):
        return None
    if not (minutes := {"quarter": 15, "half": 30}.get(said[1].lower())):
        count = take_number(said[1])
        if not count or count[1] or not (said[2] or "minutes" in said[0]):
            return None
        minutes = int(count[0])
    rest = hour[1].removeprefix(" o'clock")
    if hour[0] not in range(1, 13) or not 0 < minutes < 60:
        return None
    return Time((3600 * int(hour[0]) + (60 if said[2] else -60) * minutes) % HALF_DAY), rest


def apart(
    one: Fraction | int, two: Fraction | int, period: Fraction | int | None = None
) -> Fraction:
    """The distance between two values, the short way round when they wrap at `period`."""
    gap = abs(Fraction(one) - two)
    return gap if period is None else min(gap % period, -gap % period)
