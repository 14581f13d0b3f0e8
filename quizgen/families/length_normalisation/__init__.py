"""Finished hypotheses ranked at several values of α, where the winner changes."""

from quizgen.families import Family
from quizgen.families.length_normalisation.draw import Settings, candidates
from quizgen.families.length_normalisation.work import Givens, work

FAMILY = Family(Givens, Settings, candidates, work)
