"""What the tests of every family share."""

from quizgen.compose import default_library
from quizgen.marking.marker import mark

LEVELS = ("easy", "standard", "hard")


def solved(question, **givens):
    return default_library().solve(question, givens)


def drawn(question, level, count, **settings):
    library = default_library()
    return [library.draw(question, seed=(n,), level=level, settings=settings) for n in range(count)]


def keys(problem):
    return {part.name: part.answer for part in problem.parts}


def mistakes(problem, name):
    (part,) = (part for part in problem.parts if part.name == name)
    return {mistake.name: mistake.answer for mistake in part.mistakes}


def statuses(problem, **answers):
    results = mark(problem, {name: str(answer) for name, answer in answers.items()})
    return [results[name].status for name in answers]


def rounded(value, digits=3):
    return float(f"{value:.{digits}g}")
