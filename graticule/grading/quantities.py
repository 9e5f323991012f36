"""Numbers, units and times at the start of a text. Numbers are exact fractions."""

import re
from fractions import Fraction
from typing import NamedTuple

from graticule.grading.aliases import known_unit

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
_WORDS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
_SPELLED = "(?a:(?:{})(?:[- ](?:{})\\b)?+|{})".format(
    *map("|".join, (_TENS.split(), _SMALL.split()[1:10], _SMALL.split()))
)
_NUMBER = re.compile(
    r"""(?P<sign>[-+]\ ?|minus\ |negative\ )?
    (?: (?:(?P<whole>[0-9]{1,9})\ )? (?P<over>[0-9]{1,9})/(?P<under>[1-9][0-9]{0,8})
      | (?P<commas>[1-9][0-9]{0,2}(?:,[0-9]{3}){1,8}(?:\.[0-9]{1,30})?)
      | (?P<points>[1-9][0-9]{0,2}(?:(?:\.[0-9]{3}){1,8},[0-9]{1,30}
                                     |(?:\ [0-9]{3}){1,8}(?:[.,][0-9]{1,30})?))
      | (?P<plain>(?:[0-9]{1,40}(?:[.,][0-9]{1,40})?|\.[0-9]{1,40})(?:e[-+]?[0-9]{1,2})?)
      | (?P<word>"""
    + _SPELLED
    + r""")\b(?![- ](?:of(?!\ them)|half|third|quarter|point)\b|-)
    )(?![0-9]|[.,:/][0-9]|e[-+]?[0-9])""",
    re.I | re.X,
)
# What may not follow a number: it would make the number part of something else.
_RUNS_ON = re.compile(
    r"\s*(?:[+*×÷^/<>=]|x\s*[0-9]|!\S|(?:hundred|thousand|million|billion|dozen|squared|and a)\b)"
)
_UNCERTAINTY = re.compile(r"\s*(?:±|\+/?-)\s*[0-9.,]{1,12}")
_UNIT_WORD = re.compile(r"[ ]?[^\s,;:()\[\]?!=]{1,24}+")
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


def take_number(text: str) -> tuple[Fraction, str] | None:
    """A leading number and the rest. "1,200" is twelve hundred; "4,4" and "0,125" are decimals."""
    if not (match := _NUMBER.match(text)):
        return None
    if match["over"]:
        number = int(match["whole"] or 0) + Fraction(int(match["over"]), int(match["under"]))
    elif match["word"]:
        number = Fraction(sum(_WORDS[word] for word in re.split("[- ]", match["word"].lower())))
    elif digits := match["points"]:
        number = Fraction(re.sub(r" |\.(?=.*,)", "", digits).replace(",", "."))
    else:
        number = Fraction(
            match["plain"].replace(",", ".") if match["plain"] else match["commas"].replace(",", "")
        )
    return -number if match["sign"] and match["sign"][0] != "+" else number, text[match.end() :]


def take_quantity(text: str) -> tuple[Quantity, str] | None:
    """A leading number with the longest known unit after it, if any, and the rest."""
    if not (taken := take_number(text)):
        return None
    number, rest = taken
    if match := _UNCERTAINTY.match(rest):
        rest = rest[match.end() :]
    unit, end, at = "", 0, 0
    for _ in range(4):
        if not (word := _UNIT_WORD.match(rest, at)):
            break
        at = word.end()
        spelling = rest[:at].rstrip(".")
        # "5 in total", "5 a side" and "5k" hold no inches, amperes or kelvins.
        is_word = spelling == "k" or (
            spelling in (" in", " a") and rest[at : at + 2].strip().isalpha()
        )
        if not is_word and (name := known_unit(spelling)):
            unit, end = name, len(spelling)
    rest = rest[end:]
    return None if _RUNS_ON.match(rest) or rest[:1].isalnum() else (Quantity(number, unit), rest)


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
    if hour[0] not in range(1, 13) or not 0 < minutes < 60:
        return None
    return Time((3600 * int(hour[0]) + (60 if said[2] else -60) * minutes) % HALF_DAY), hour[1]


def apart(
    one: Fraction | int, two: Fraction | int, period: Fraction | int | None = None
) -> Fraction:
    """The distance between two values, the short way round when they wrap at `period`."""
    gap = abs(Fraction(one) - two)
    return gap if period is None else min(gap % period, -gap % period)
