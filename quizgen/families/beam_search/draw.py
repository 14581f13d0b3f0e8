"""Tables in which a chosen sequence wins, after leaving the greedy path at a chosen step."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated

from pydantic import Field

from quizgen.families import Dice, Drawing, Model, Rule, Unfair, as_list
from quizgen.families.beam_search.fairness import greedy_faults, search_faults
from quizgen.families.beam_search.work import Alpha, Givens
from quizgen.families.decoder import EOS
from quizgen.families.phrases import (
    MAX_CHOICES,
    ContextSetting,
    Shape,
    Sketch,
    choose_context,
    draw_slots,
    shapes,
)
from quizgen.solvers.beam import Search, Tokens, beam_search

_TRIES = 150


class Settings(Model):
    width: Annotated[list[Annotated[int, Field(ge=1, le=4)]], as_list] = Field(
        [2], min_length=1, description="hypotheses kept at each step"
    )
    steps: Annotated[list[Annotated[int, Field(ge=1, le=6)]], as_list] = Field(
        [3], min_length=1, description="steps of the search"
    )
    tokens: Annotated[list[Annotated[int, Field(ge=2, le=MAX_CHOICES)]], as_list] = Field(
        [3], min_length=1, description="tokens in each row of the table"
    )
    context: ContextSetting = None
    eos: bool = Field(False, description="whether a hypothesis can end early, with <eos>")
    alpha: Annotated[list[Alpha], as_list] = Field(
        [0], min_length=1, validate_default=True, description="α in the score log P / length^α"
    )


@dataclass(frozen=True)
class _Plan:
    width: int
    steps: int
    eos: str | None
    alpha: float
    winner: Tokens
    fork: int | None  # the tokens that the winner shares with greedy; None if it is greedy


def candidates(drawing: Drawing, settings: Settings) -> Iterator[Givens | Unfair]:
    dice = drawing.dice
    width, steps = dice.choice(settings.width), dice.choice(settings.steps)
    alpha, eos = dice.choice(settings.alpha), EOS if settings.eos else None
    if not drawing.waive_idea and (why := _why_pointless(width, steps, settings.eos, alpha > 0)):
        yield Unfair(Rule.IDEA_MATTERS, why)
        return
    slots = draw_slots(drawing, steps, dice.choice(settings.tokens), settings.eos)
    context = choose_context(slots, settings.context)
    if isinstance(context, Unfair):
        yield context
        return
    # The winner takes every step, so that there is a shorter hypothesis for it to beat.
    words = [dice.choice([token for token in slot if token != EOS]) for slot in slots[:-1]]
    fork = None if drawing.waive_idea else dice.between(0, steps - 2)
    plan = _Plan(width, steps, eos, float(alpha), (*words, dice.choice(slots[-1])), fork)
    for _ in range(_TRIES):
        sketch = Sketch(dice, slots, context)
        _favour_winner(dice, sketch, plan, len(slots[0]))
        yield next(_faults(sketch, plan), None) or Givens.model_construct(
            table=sketch.table(), width=width, steps=steps, context=context, eos=eos, alpha=alpha
        )


def _why_pointless(width: int, steps: int, ends: bool, normalises: bool) -> str | None:
    if width == 1 or steps == 1:
        return "with a width of 1, or a single step, beam search is greedy decoding"
    if normalises and not ends:
        return "without `eos` all hypotheses are equally long, and `alpha` changes nothing"
    if ends and steps < 3:
        return "in under 3 steps no hypothesis can end before the others"
    return None


@cache
def _close_shapes(choices: int) -> list[Shape]:
    return [shape for shape in shapes(choices) if shape[1] >= 0.55 * shape[0]]


@cache
def _sure_shapes(choices: int) -> list[Shape]:
    """The more confident half, near enough."""
    return list(shapes(choices)[: len(shapes(choices)) * 3 // 5])


def _favour_winner(dice: Dice, sketch: Sketch, plan: _Plan, choices: int) -> None:
    """A close second at the fork, and the first choice everywhere else."""
    for index, token in enumerate(plan.winner):
        before = plan.winner[:index]
        if index == plan.fork:
            sketch.set_row(before, token, 1, dice.choice(_close_shapes(choices)))
        else:
            sketch.set_row(before, token, 0, dice.choice(_sure_shapes(choices)))


def _faults(sketch: Sketch, plan: _Plan) -> Iterator[Unfair]:
    """Lazy, and in floats: most tries end after one quick search."""
    search = beam_search(sketch.row, plan.width, plan.steps, plan.eos, plan.alpha)
    if search.best.tokens != plan.winner:
        yield Unfair(Rule.IDEA_MATTERS, "the beam does not beat greedy decoding")
    yield from search_faults(search, plan.width, plan.steps)
    if plan.fork is None:
        return
    if plan.eos and not any(kept.finished for kept in search.steps[-2].kept):
        yield Unfair(Rule.IDEA_MATTERS, "no finished hypothesis has to compete")
    if not plan.eos and plan.steps > 2 and not _keeps_siblings(search):
        yield Unfair(Rule.IDEA_MATTERS, "each hypothesis just keeps its own best extension")
    yield from greedy_faults(search, beam_search(sketch.row, 1, plan.steps, plan.eos, plan.alpha))
    if plan.alpha:
        plain = beam_search(sketch.row, plan.width, plan.steps, plan.eos)
        if plain.best.tokens == plan.winner or plain.tied_for_best:
            yield Unfair(Rule.IDEA_MATTERS, "length normalisation does not change the winner")


def _keeps_siblings(search: Search) -> bool:
    return any(
        len({kept.tokens[:-1] for kept in step.kept}) < len(step.kept) for step in search.steps[1:]
    )
