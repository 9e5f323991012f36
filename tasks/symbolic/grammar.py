"""Short, natural expressions for the Boolean functions of three variables.

    expression := literal | group | !(group)
    group      := expression operator expression
    literal    := variable | !variable

An expression has as few literals as its function allows, which is at most five, so it holds
nothing redundant. Among those, it has nearly the fewest negations and exclusive-ors.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from scenes import Expression, Rng
from scenes.logic import ALWAYS, OPERATORS, VARIABLES

_SLACK = 1  # how much clutter an expression may have beyond the least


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
