"""What the tests of temperature, attention, search-cost and error-analysis share."""

from functools import cache

import pytest

import quizgen
from quizgen.lab.oracles import disagreements

LEVELS = ["easy", "standard", "hard"]


@cache
def drawn(question, level, count=60):
    return [quizgen.draw(question, seed=seed, level=level) for seed in range(count)]


def r3(value):
    """As a student who keeps three significant digits writes it."""
    return float(f"{value:.2e}")


def answers(problem):
    return {part.name: part.answer for part in problem.parts}


def mistakes(problem, name):
    (part,) = (part for part in problem.parts if part.name == name)
    return {mistake.name: mistake.answer for mistake in part.mistakes}


def statuses(problem, typed):
    """Of the parts that were answered."""
    results = quizgen.mark(problem, typed)
    return {name: results[name].status for name in typed}


def assert_all_correct(problem, typed):
    assert statuses(problem, typed) == dict.fromkeys(answers(problem), "correct"), problem.givens


def assert_oracle_agrees(question, givens):
    problem = quizgen.solve(question, givens)
    assert disagreements(problem) == []
    assert answers(quizgen.solve(question, problem.to_dict()["givens"])) == answers(problem)


def assert_refused(question, givens, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        quizgen.solve(question, givens)
