"""Kinds of problem, one per module, and all that the author of a new one needs."""

from quizgen.families.dice import Dice
from quizgen.families.family import Drawing, Family, Rule, Unfair, Worked
from quizgen.families.givens import Number, Sentence, as_list
from quizgen.families.parts import Parts
from quizgen.files.yaml import Model
from quizgen.marking.problem import Follow

__all__ = [
    "Dice",
    "Drawing",
    "Family",
    "Follow",
    "Model",
    "Number",
    "Parts",
    "Rule",
    "Sentence",
    "Unfair",
    "Worked",
    "as_list",
]
