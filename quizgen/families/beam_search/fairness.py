"""Whether a search makes a fair question."""

from collections.abc import Iterator

from quizgen.families import Rule, Unfair
from quizgen.solvers.beam import Hypothesis, Search

# Several times what rounding every step to three digits can move a value.
_LOG_MARGIN, _SCORE_MARGIN = 0.05, 0.03


def is_clearly_ahead(first: Hypothesis, second: Hypothesis) -> bool:
    if len(first.tokens) == len(second.tokens):
        return first.log_probability - second.log_probability >= _LOG_MARGIN
    return first.score - second.score >= _SCORE_MARGIN * max(-second.score, 0.5)


def search_faults(search: Search, width: int, steps: int) -> Iterator[Unfair]:
    cuts = [step.candidates[width - 1 : width + 1] for step in search.steps]
    choices = [*cuts, search.steps[-1].candidates[:2]]
    if not all(is_clearly_ahead(*pair) for pair in choices if len(pair) == 2):
        yield Unfair(Rule.ONE_ANSWER, "two hypotheses tie, or nearly")
    if len(search.steps) < steps:
        yield Unfair(Rule.NO_LEAK, "the number of parts shows that the search ends early")


def greedy_faults(search: Search, greedy: Search) -> Iterator[Unfair]:
    if any(step.tied_at_cut for step in greedy.steps):
        yield Unfair(Rule.ONE_ANSWER, "greedy decoding meets a tie")
    if not is_clearly_ahead(search.best, greedy.best):
        yield Unfair(Rule.IDEA_MATTERS, "the beam does not beat greedy decoding")
