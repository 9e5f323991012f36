"""Short, natural expressions for the Boolean functions of three variables.

    expression := literal | group | !(group)
    group      := expression operator expression
    literal    := variable | !variable

An expression has as few literals as its function allows, which is at most five, so it holds
nothing redundant. Among those, it has nearly the fewest negations and exclusive-ors.
A `Family` has expressions to evaluate, and those and a `long_expression` may be longer than they
need be.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from scenes.meaning.words import listed
from scenes.style.rng import Rng
from scenes.symbolic.logic.expression import ALWAYS, OPERATORS, VARIABLES, Expression

_SLACK = 1  # how much clutter an expression may have beyond the least
SHORTEST = 5  # the most literals that any function needs
_ANY = 9  # more clutter than any expression has


class _Rule(NamedTuple):
    """One way to make a function from smaller ones."""

    clutter: int  # negations and exclusive-ors, when the operands are at their plainest
    symbol: str
    operands: tuple[int, ...] = ()
    negated: bool = False


@cache
def _rules() -> dict[int, list[_Rule]]:
    """For each function that is not constant, its shortest rules, the plainest first."""
    rules = {function: [_Rule(0, name)] for name, function in VARIABLES.items()}
    rules |= {ALWAYS ^ f: [_Rule(1, name, negated=True)] for name, f in VARIABLES.items()}
    by_size = [[], list(rules)]
    while len(rules) < ALWAYS - 1:
        size = len(by_size)
        found: dict[int, list[_Rule]] = {}
        for left in range(1, size // 2 + 1):
            for f, g, symbol in product(by_size[left], by_size[size - left], OPERATORS):
                made = OPERATORS[symbol](f, g)
                if made not in rules and 0 < made < ALWAYS:
                    clutter = rules[f][0].clutter + rules[g][0].clutter + (symbol == "^")
                    found.setdefault(made, []).append(_Rule(clutter, symbol, (f, g)))
                    negation = _Rule(clutter + 1 + (size > 2), symbol, (f, g), negated=True)
                    found.setdefault(ALWAYS ^ made, []).append(negation)
        rules |= {function: sorted(ways) for function, ways in found.items()}
        by_size.append(sorted(found))
    return rules


@cache
def functions_with(literals: range) -> tuple[int, ...]:
    """The functions whose expressions have so many literals."""
    return tuple(f for f in range(1, ALWAYS) if _literal_count(f) in literals)


def _literal_count(function: int) -> int:
    return sum(map(_literal_count, _rules()[function][0].operands)) or 1


def expression_for(function: int, rng: Rng, slack: int = _SLACK) -> Expression:
    """One of the expressions that have a function."""
    ways = _rules()[function]
    rule = rng.choice([way for way in ways if way.clutter <= ways[0].clutter + slack])
    operands: list[Expression] = []
    for operand in (expression_for(f, rng, slack=0) for f in rule.operands):
        # A chain of exclusive-ors keeps its brackets: without them it reads as "exactly one".
        operands += operand.operands if operand.symbol == rule.symbol != "^" else [operand]
    operands.sort(key=lambda operand: operand.letters)
    expression = Expression(rule.symbol, tuple(operands))
    return Expression("!", (expression,)) if rule.negated else expression


def functions_written_in(literals: int) -> tuple[int, ...]:
    """The functions that have a `long_expression` of that length. Each uses all three variables."""
    return functions_with(
        range(3, SHORTEST + 1) if literals > SHORTEST else range(literals, literals + 1)
    )


def long_expression(function: int, literals: int, rng: Rng) -> Expression:
    """An expression with so many literals, in which neither side of an operator gives its value."""
    if literals <= SHORTEST:
        return expression_for(function, rng)
    while True:
        symbol, left = rng.choice([*OPERATORS]), literals // 2 + rng.integer(-1, 1)
        sizes, operator = (left, literals - left), OPERATORS[symbol]
        firsts, seconds = ([f for f in functions_written_in(n) if f != function] for n in sizes)
        # An AND is true only where each side is, and an OR wherever either is.
        f = rng.choice([f for f in firsts if operator(f, function) == function] or firsts)
        if partners := [g for g in seconds if operator(f, g) == function]:
            sides = _side(f, sizes[0], rng), _side(rng.choice(partners), sizes[1], rng)
            if symbol not in (side.symbol for side in sides):
                return Expression(symbol, sides)


def _side(function: int, literals: int, rng: Rng) -> Expression:
    if literals > SHORTEST and not rng.below(3):
        return Expression("!", (long_expression(ALWAYS ^ function, literals, rng),))
    return long_expression(function, literals, rng)


@dataclass(frozen=True)
class Family:
    """Shortest expressions with so many `literals`, each joined to one with `more` if that is set.

    `clutter` is the most negations and exclusive-ors that the first may have. The rows of their
    tables may be `shuffled`. With a `length`, each is written out in that many literals.
    """

    literals: range
    more: int = 0
    clutter: int = _ANY
    shuffled: bool = False
    length: int = 0

    def __str__(self) -> str:
        counts = self.length or listed((count + self.more for count in self.literals), "or")
        limit = f", with at most {self.clutter} NOT or XOR" if self.clutter < _ANY else ""
        order = ", and the rows are out of order" if self.shuffled else ""
        return f"The expression has {counts} literals{limit}{order}."

    @cached_property
    def _joins(self) -> dict[int, list[tuple[str, int, int]]]:
        rules = _rules()
        firsts = [f for f in functions_with(self.literals) if rules[f][0].clutter <= self.clutter]
        found: dict[int, list[tuple[str, int, int]]] = {} if self.more else {f: [] for f in firsts}
        seconds = functions_with(range(self.more, self.more + 1))
        for f, g, symbol in product(firsts, seconds, OPERATORS):
            made = OPERATORS[symbol](f, g)
            # Both halves must matter, and neither repeat the operator between them.
            repeats = symbol in (rules[f][0].symbol, rules[g][0].symbol)
            if made not in (0, ALWAYS, f, g) and not repeats:
                found.setdefault(made, []).append((symbol, f, g))
        return found

    @cached_property
    def functions(self) -> tuple[int, ...]:
        return tuple(sorted(self._joins))

    def expression(self, function: int, rng: Rng) -> Expression:
        """One of its expressions for one of its `functions`."""
        if self.length:
            return long_expression(function, self.length, rng)
        if not self.more:
            return expression_for(function, rng, slack=0)
        symbol, *halves = rng.choice(self._joins[function])
        return Expression(symbol, tuple(expression_for(f, rng, 0) for f in rng.shuffled(halves)))
