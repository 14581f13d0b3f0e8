"""A family of one's own: the perplexity of a sentence under a language model."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from pydantic import Field, field_validator

from quizgen.families import Drawing, Family, Model, Number, Parts, Rule, Unfair, Worked, as_list


class Givens(Model):
    probabilities: Annotated[list[Number], as_list] = Field(
        min_length=1, max_length=20, description="The model's probability for each token"
    )

    @field_validator("probabilities")
    @classmethod
    def _are_probabilities(cls, values: list[Fraction]) -> list[Fraction]:
        if not all(Fraction(1, 10**9) <= value <= 1 for value in values):
            raise ValueError("a probability is out of range. Use values from 1e-9 to 1")
        return values


class Settings(Model):
    tokens: int = Field(4, ge=2, le=8, description="Tokens in the sentence")


def candidates(drawing: Drawing, settings: Settings) -> Iterator[Givens]:
    # The outcome comes first: how sure the model is. That spreads the keys widely.
    ceiling = drawing.dice.between(12, 95)
    hundredths = [drawing.dice.between(2, ceiling) for _ in range(settings.tokens)]
    yield Givens(probabilities=[Fraction(number, 100) for number in hundredths])


def work(givens: Givens) -> Worked:
    chances, count = givens.probabilities, len(givens.probabilities)
    logs = [math.log(chance) for chance in chances]
    loss = -sum(logs) / count

    parts = Parts()
    parts.real(
        "loss",
        loss,
        routes=[
            f"-({'+'.join(f'ln({chance})' for chance in chances)})/{count}",
            f"-ln({'*'.join(f'({chance})' for chance in chances)})/{count}",
        ],
        mistakes={"summed": loss * count, "base-10": loss / math.log(10)},
        possible=(0, 100),
    )
    parts.real("perplexity", math.exp(loss), routes=["exp(loss)"], mistakes={"base-2": 2**loss})

    alike = Unfair(Rule.IDEA_MATTERS, "every token has the same probability")
    context = {"logs": logs, "loss": loss, "perplexity": math.exp(loss)}
    return Worked(parts, 2 * count + 1, context, [alike] if len(set(chances)) == 1 else [])


FAMILY = Family(Givens, Settings, candidates, work)
