"""Arithmetic as text: students' answers, and the formulas that link parts.

Text becomes a syntax tree that is walked, never run, and only arithmetic is allowed in it.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from quizgen.marking.rounding import Interval

Number = Fraction | float
V = TypeVar("V")

MAX_BITS = 4000  # of an exact power; 10^1000 fits
NUMERAL = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?"
FUNCTIONS: dict[str, Callable[[float], float]] = {  # each is monotone
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "log10": math.log10,
    "log2": math.log2,
    "sqrt": math.sqrt,
    "tanh": math.tanh,
    "sigmoid": lambda x: 1 / (1 + math.exp(-x)),
}
_NUMERALS = re.compile(rf"(?<![\w.]){NUMERAL}", re.ASCII)


class FormulaError(ValueError):
    """Not arithmetic, or arithmetic with no value."""


class _Arithmetic(NamedTuple):
    numeral: Callable[[str], Any]
    negate: Callable[[Any], Any]
    combine: Callable[[type, Any, Any], Any]
    apply: Callable[[Callable[[float], float], Any], Any]


def evaluate(formula: str, values: Mapping[str, Number]) -> Number:
    """The exact value: a `Fraction` unless a root, log or exponential forces a float."""
    value = _Walk(_EXACT, formula, values).value()
    if isinstance(value, float) and not math.isfinite(value):
        raise FormulaError(formula)
    return value


def carry(formula: str, values: Mapping[str, Interval], digits: int) -> Interval:
    """All that the formula can give when any of its steps is rounded to `digits`."""

    def combine(operation: type, left: Interval, right: Interval) -> Interval:
        if operation is ast.Div and right.low <= 0 <= right.high:
            raise ZeroDivisionError
        apply = math.pow if operation is ast.Pow else _OPERATIONS[operation]
        return left.with_each(right, apply).maybe_rounded(digits)

    rounded = _Arithmetic(
        lambda text: Interval(float(text), float(text)),
        lambda span: Interval(-span.high, -span.low),
        combine,
        lambda function, span: span.through(function).maybe_rounded(digits),
    )
    return _Walk(rounded, formula, values).value()


def names(formula: str) -> list[str]:
    """The names that a formula reads, in order."""
    found = re.findall(r"(?<![\w.])[A-Za-z]\w*", formula)
    return [name for name in dict.fromkeys(found) if name not in FUNCTIONS]


@lru_cache(maxsize=4096)
def _numeral(text: str) -> Fraction:
    if abs(int(text.partition("e")[2] or 0)) > 1000:
        raise OverflowError
    return Fraction(text)


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, float) or isinstance(exponent, float) or exponent.denominator != 1:
        return math.pow(base, exponent)
    if abs(exponent) * max(abs(base.numerator), base.denominator).bit_length() > MAX_BITS:
        raise OverflowError
    return base**exponent.numerator


_OPERATIONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
}
_EXACT = _Arithmetic(
    _numeral,
    operator.neg,
    lambda operation, left, right: _OPERATIONS[operation](left, right),
    lambda function, value: function(value),
)


@lru_cache(maxsize=1024)
def _tree(outline: str) -> ast.expr:
    # Nothing else reaches Python's parser: no strings, comments or subscripts.
    if not re.fullmatch(r"[\w +\-*/^()]+", outline, re.ASCII):
        raise FormulaError(outline)
    return ast.parse(outline.strip().replace("^", "**"), mode="eval").body


class _Walk(Generic[V]):
    """Numerals are lifted out as `_`, so that they stay exact and like formulas share a tree."""

    def __init__(self, arithmetic: _Arithmetic, formula: str, values: Mapping[str, V]) -> None:
        self.arithmetic, self.formula, self.values = arithmetic, formula, values
        self.numerals = iter(_NUMERALS.findall(formula))

    def value(self) -> V:
        try:
            result: V = self._visit(_tree(_NUMERALS.sub(" _ ", self.formula)))
        except (ArithmeticError, ValueError, SyntaxError, StopIteration, MemoryError) as error:
            raise FormulaError(self.formula) from error
        return result

    def _visit(self, node: ast.expr) -> Any:
        match node:
            case ast.Name("_"):
                return self.arithmetic.numeral(next(self.numerals))
            case ast.BinOp(left, op, right) if type(op) in _OPERATIONS:
                return self.arithmetic.combine(type(op), self._visit(left), self._visit(right))
            case ast.Name(name) if name in self.values:
                return self.values[name]
            case ast.UnaryOp(ast.USub(), operand):
                return self.arithmetic.negate(self._visit(operand))
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._visit(operand)
            case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
                return self.arithmetic.apply(FUNCTIONS[name], self._visit(argument))
        raise FormulaError(self.formula)
