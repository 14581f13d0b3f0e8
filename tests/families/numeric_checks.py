"""What the tests of temperature, attention, search-cost and error-analysis share."""

from functools import cache

import pytest

import quizgen
from quizgen.lab.oracles import disagreements
from tests.families.checks import keys


@cache
def drawn(question, level, count=60):
    return [quizgen.draw(question, seed=seed, level=level) for seed in range(count)]


def statuses(problem, typed):
    """Of the parts that were answered."""
    results = quizgen.mark(problem, typed)
    return {name: results[name].status for name in typed}


def assert_all_correct(problem, typed):
    assert statuses(problem, typed) == dict.fromkeys(keys(problem), "correct"), problem.givens


def assert_oracle_agrees(question, givens):
    problem = quizgen.solve(question, givens)
    assert disagreements(problem) == []
    assert keys(quizgen.solve(question, problem.to_dict()["givens"])) == keys(problem)


def assert_refused(question, givens, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        quizgen.solve(question, givens)
