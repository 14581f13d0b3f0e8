"""What the tests of the decoding families share."""

import math
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from hypothesis import strategies as st

from quizgen.files.yaml import parse_yaml
from tests.families.checks import rounded

GIVENS = Path(__file__).parents[1] / "samples" / "givens"


def sample(name):
    return parse_yaml((GIVENS / f"{name}.yaml").read_text(encoding="utf-8"), name)


@st.composite
def tables(draw, words, context, depth, least=0):
    """Few distinct weights, so that ties are common; a row may fall short of 1."""
    if context == "last":
        names = ["", *words]
    else:
        names = [" ".join(path) for n in range(depth) for path in product(words, repeat=n)]
    weights = st.lists(st.integers(least, 3), min_size=len(words), max_size=len(words)).filter(any)
    table = {}
    for name in names:
        row, order = draw(weights), draw(st.permutations(words))
        total = sum(row) + draw(st.integers(0, 1))
        table[name] = {word: f"{weight}/{total}" for word, weight in zip(order, row, strict=True)}
    return table


def row_after(givens, tokens):
    name = " ".join(tokens[-1:] if givens["context"] == "last" else tokens)
    return {token: Fraction(str(chance)) for token, chance in givens["table"][name].items()}


def factors_of(givens, tokens):
    return [row_after(givens, tokens[:index])[token] for index, token in enumerate(tokens)]


def rounded_product(factors):
    value = 1
    for factor in factors:
        value = rounded(value * float(factor))
    return value


def rounded_log_sum(factors):
    total = 0
    for factor in factors:
        total = rounded(total + rounded(math.log(factor)))
    return total


def rounded_logs(factors):
    """ln P as two students get it who round every step: by products, and by logs."""
    return rounded(math.log(rounded_product(factors))), rounded_log_sum(factors)


def assert_oracle_agrees(problem):
    pytest.importorskip("torch").set_num_threads(1)  # more only wait, on tensors this small
    from quizgen.lab.oracles import disagreements

    assert disagreements(problem) == []


def assert_rows_tell_nothing(givens, steps):
    """Every path has its row, in the order of the columns that lead to it."""
    paths, names = [()], []
    for _ in range(steps):
        names += [" ".join(path[-1:] if givens["context"] == "last" else path) for path in paths]
        paths = [(*p, token) for p in paths for token in row_after(givens, p) if token != "<eos>"]
    assert list(givens["table"]) == list(dict.fromkeys(names))
