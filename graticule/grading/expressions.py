"""The grammar of a number: decimals, fractions, roots, π, powers, and their sums and products.

It reads what `markup.plain` leaves. Rational values are exact. Others are worked to 130 digits and
kept to 105, and no part may pass 10^±50, so that no term is too small to tell two values apart.
"""

import re
from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cache
from typing import NamedTuple

MAX_DEPTH, MAX_TERMS = 12, 60
_WORKING, _KEPT = Context(prec=130, Emin=-999, Emax=999), Context(prec=105)
_LARGEST, _MAX_EXPONENT, _MAX_BITS = 1e50, 200, 2000
_NOISE = Decimal("1e-115")  # the share of a value that rounding may have changed

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
_WORDS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
_SPELLED = re.compile(
    r"(?:(?:{})(?:[- ](?:{})\b)?+|{})\b(?!-| of(?! them))".format(
        *map("|".join, (_TENS.split(), _SMALL.split()[1:10], _SMALL.split()))
    ),
    re.I | re.A,
)
_LITERAL = re.compile(
    r"""(?: (?P<commas>[1-9][0-9]{0,2}(?:,[0-9]{3}){1,8}(?:\.[0-9]{1,30})?)
      | (?P<points>[1-9][0-9]{0,2}(?:(?:\.[0-9]{3}){1,8},[0-9]{1,30}
                                     |(?:\ [0-9]{3}){1,8}(?:[.,][0-9]{1,30})?(?!/)))
      | (?P<plain>(?:[0-9]{1,40}(?:[.,][0-9]{1,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?)
    )(?![0-9]|[.,:][0-9]|[eE][-+]?[0-9])""",
    re.X,
)
_PROPER_PART = re.compile(  # of a mixed number
    r" ([0-9]{1,9})/([0-9]{1,9})(?![0-9]|\.[0-9])"
    r"| ?\\frac ?(?:\{ ?([0-9]{1,9}) ?\}|([0-9])) ?(?:\{ ?([0-9]{1,9}) ?\}|([0-9]))"
)
_START = re.compile(
    rf"[-+0-9.({{√∛∜π\\]|(?i:minus|negative|root|(?:the )?square|{'|'.join(_WORDS)})"
)
_SIGN = re.compile(r"(?:([-+])|(?i:minus|negative) ) ?")
_PLUS = re.compile(r" ?(?:(\+|plus )|-|minus ) ?")
_TIMES = re.compile(r" ?(?:([/÷]|over |out of |divided by )|[×·]|times |x(?= ?[0-9])) ?")
_BESIDE = re.compile(r" ?(?=[√∛∜π]|\\frac|root )|(?=\()|(?<=\)) (?=\()")
_POWER_OF_TEN = re.compile(r"10 ?\^")
_RAISED, _FRACTION = re.compile(r" ?\^ ?| to the power of "), re.compile(r"\\frac ?")
_ROOT = re.compile(r"(?:√ ?\[ ?([1-9][0-9]?) ?\]|[√∛∜]|(?:(?:the )?square )?root(?: of)?) ?")
_DEGREES = {"∛": 3, "∜": 4}
_OPENER, _DIGIT = re.compile(r"([({]) ?"), re.compile(r" ?([0-9])")
_CLOSERS = {"(": re.compile(r" ?\)"), "{": re.compile(r" ?\}")}
_PI, _SPACE = re.compile("π"), re.compile(" ?")

Value = Fraction | Decimal


class Number(NamedTuple):
    value: Fraction
    end: int
    rational: bool
    worked: bool  # it is a sum or a product that was left for the reader to work out


class _NotANumber(ArithmeticError):
    pass


def number_at(text: str) -> Number | None:
    """The longest number that starts a text. "1,200" is twelve hundred, and "4,4" a decimal."""
    if not _START.match(text):
        return None
    sign = _SIGN.match(text)
    if word := _SPELLED.match(text, sign.end() if sign else 0):
        size = sum(_WORDS[part] for part in re.split("[- ]", word[0].lower()))
        return Number(Fraction(-size if sign and sign[1] != "+" else size), word.end(), True, False)
    parser = _Parser(text)
    try:
        with localcontext(_WORKING):
            value = _settled(parser.sum())
    except ArithmeticError:
        return None
    return Number(Fraction(value), parser.at, isinstance(value, Fraction), parser.worked)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.depth, self.terms, self.worked = text, 0, 0, 0, False

    def accept(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def after(
        self, operator: re.Pattern[str], operand: Callable[[], Value]
    ) -> tuple[re.Match[str], Value] | None:
        """An operator and its operand. Without one, as in "5 - the total", the number ends."""
        start, depth = self.at, self.depth
        if found := self.accept(operator):
            try:
                return found, operand()
            except _NotANumber:
                self.at, self.depth = start, depth
        return None

    def sum(self) -> Value:
        total = self.product()
        while step := self.after(_PLUS, self.product):
            total, self.worked = _sum(total, step[1] if step[0][1] else -step[1]), True
        return total

    def product(self) -> Value:
        total, divided = self.signed(), False
        while step := self.after(_TIMES, self.signed) or self.after(_BESIDE, self.power):
            (operator, factor), divides = step, bool(step[0].lastindex)
            scientific = _POWER_OF_TEN.match(self.text, operator.end())
            self.worked |= divided if divides else not scientific
            total, divided = _product(total, 1 / factor if divides else factor), divided or divides
        return total

    def signed(self) -> Value:
        sign = self.accept(_SIGN)
        return -self.power() if sign and sign[1] != "+" else self.power()

    def power(self) -> Value:
        self.depth, self.terms = self.depth + 1, self.terms + 1
        if self.depth > MAX_DEPTH or self.terms > MAX_TERMS:
            raise OverflowError
        value = self.atom()
        if step := self.after(_RAISED, self.signed):
            value = _power(value, step[1])
        self.depth -= 1
        return value

    def atom(self) -> Value:
        if literal := self.accept(_LITERAL):
            return _bounded(self.mixed(literal))
        if self.accept(_PI):
            return _pi()
        if root := self.accept(_ROOT):
            degree = int(root[1] or _DEGREES.get(root[0][0], 2))
            return _power(self.power(), Fraction(1, degree))
        if self.accept(_FRACTION):
            return _product(self.argument(), 1 / self.argument())
        if opener := self.accept(_OPENER):
            value = self.sum()
            if self.accept(_CLOSERS[opener[1]]):
                return value
        raise _NotANumber

    def argument(self) -> Value:
        r"""Of \frac: a group, or as in \frac12 a single sign."""
        if digit := self.accept(_DIGIT):
            return Fraction(digit[1])
        self.accept(_SPACE)
        if not self.text.startswith(("{", "π"), self.at):
            raise _NotANumber
        return self.atom()

    def mixed(self, literal: re.Match[str]) -> Fraction:
        if digits := literal["points"]:
            return Fraction(re.sub(r" |\.(?=.*,)", "", digits).replace(",", "."))
        if digits := literal["commas"]:
            return Fraction(digits.replace(",", ""))
        if not literal[0].isdigit():
            return Fraction(literal[0].replace(",", "."))
        operand = self.text.endswith(("√", "^", "/"), 0, literal.start())
        if not operand and (part := _PROPER_PART.match(self.text, self.at)):
            over, under = map(int, filter(None, part.groups()))
            if over < under:
                self.at = part.end()
                return int(literal[0]) + Fraction(over, under)
        return Fraction(int(literal[0]))


def _decimal(value: Value) -> Decimal:
    return value if isinstance(value, Decimal) else Decimal(value.numerator) / value.denominator


def _bounded(value: Value) -> Value:
    if value and not 1 / _LARGEST <= abs(float(value)) <= _LARGEST:
        raise OverflowError
    if isinstance(value, Fraction) and value.denominator.bit_length() > _MAX_BITS:
        raise OverflowError
    return value


def _sum(one: Value, two: Value) -> Value:
    if isinstance(one, Fraction) and isinstance(two, Fraction):
        return _bounded(one + two)
    total = _decimal(one) + _decimal(two)
    return Fraction(0) if abs(total) <= abs(_decimal(one)) * _NOISE else _bounded(total)


def _product(one: Value, two: Value) -> Value:
    if isinstance(one, Fraction) and isinstance(two, Fraction):
        return _bounded(one * two)
    return _bounded(_decimal(one) * _decimal(two))


def _power(base: Value, exponent: Value) -> Value:
    exponent = _settled(exponent)
    if abs(float(exponent)) > _MAX_EXPONENT or not (base or exponent):
        raise OverflowError
    if isinstance(exponent, Fraction):
        if exponent.denominator == 1:
            return _bounded(base**exponent.numerator)
        if base < 0 and exponent.denominator % 2:  # an odd root
            return _power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
        if exponent.denominator == 2:
            return _bounded(_decimal(base).sqrt() ** exponent.numerator)
    return _bounded(_decimal(base) ** _decimal(exponent))


def _settled(value: Value) -> Value:
    """The simple fraction that a decimal stands for, as √2·√2 does; or else its sure digits."""
    if isinstance(value, Fraction):
        return value
    simple = Fraction(_KEPT.plus(value)).limit_denominator(10**12)
    near = abs(_decimal(simple) - value) <= abs(value).scaleb(-_KEPT.prec)
    return simple if near else _KEPT.plus(value)


@cache
def _pi() -> Decimal:
    """By Machin's formula."""

    def arctan_of_inverse(n: int) -> Decimal:
        terms = (Decimal((-1) ** k) / ((2 * k + 1) * n ** (2 * k + 1)) for k in range(100))
        return sum(terms, Decimal(0))

    return 16 * arctan_of_inverse(5) - 4 * arctan_of_inverse(239)
