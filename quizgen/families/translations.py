"""Real English and a plausible bad translation of it, built to given lengths from the bank."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from pydantic import Field, model_validator

from quizgen.errors import QuizgenError
from quizgen.families import Dice, Drawing, Model
from quizgen.solvers.bleu import Tokens

_FAITHFUL_WEIGHT = 5  # a translator gets most phrases right


class Phrase(NamedTuple):
    good: tuple[Tokens, ...]
    bad: tuple[Tokens, ...]
    optional: bool


@lru_cache(maxsize=4096)
def _phrase(text: str) -> Phrase:
    wordings = [wording.strip() for wording in text.split("|") if wording.strip()]
    good = tuple(tuple(w.split()) for w in wordings if w != "-" and w[0] != "*")
    bad = tuple(tuple(w[1:].split()) for w in wordings if w[0] == "*")
    return Phrase(good, bad, "-" in wordings)


class Sentences(Model):
    """One file of `_data/sentences/`."""

    version: Literal["1"] = "1"
    words: dict[str, list[str]] = Field(default_factory=dict)
    sentences: list[list[str]]

    @model_validator(mode="after")
    def _can_be_spoken(self) -> "Sentences":
        for name, words in self.words.items():
            if not words or any(len(word.split()) != 1 for word in words):
                raise ValueError(f"{name} must list single words. Put longer ones in a phrase")
        for text in (text for sentence in self.sentences for text in sentence):
            if not _phrase(text).good:
                raise ValueError(f"the phrase {text!r} has no right wording. Add one without a *")
        return self


class Translation(NamedTuple):
    candidate: Tokens
    references: tuple[Tokens, ...]


def translate(
    drawing: Drawing, candidate_length: int, reference_lengths: Sequence[int]
) -> Translation | None:
    """One try, with one sentence of the bank. None if it cannot be said at these lengths."""
    dice = drawing.dice
    files = drawing.bank.collection("sentences", Sentences)
    pool = [(file, sentence) for file in files for sentence in file.sentences]
    if not pool:
        raise QuizgenError("the bank has no sentences", "Add some to _data/sentences/")
    file, sentence = dice.choice(pool)
    phrases = [_phrase(text) for text in sentence]
    first = _fit(dice, [_with_omission(p, p.good) for p in phrases], reference_lengths[0])
    if first is None:
        return None
    # What the first reference leaves out is not part of the meaning.
    said = [(phrase, wording) for phrase, wording in zip(phrases, first, strict=True) if wording]
    others = [_fit(dice, [p.good for p, _ in said], length) for length in reference_lengths[1:]]
    tries = [_with_omission(p, (*[w] * _FAITHFUL_WEIGHT, *p.good, *p.bad)) for p, w in said]
    texts = [text for text in (_fit(dice, tries, candidate_length), first, *others) if text]
    if len(texts) <= len(reference_lengths):
        return None
    words = {name: dice.choice(choices) for name, choices in file.words.items()}
    candidate, *references = (
        tuple([words.get(token, token) for wording in text for token in wording]) for text in texts
    )
    return Translation(candidate, tuple(references))


def _with_omission(phrase: Phrase, wordings: tuple[Tokens, ...]) -> tuple[Tokens, ...]:
    return (*wordings, ()) if phrase.optional else wordings


def _fit(dice: Dice, slots: Sequence[Iterable[Tokens]], length: int) -> list[Tokens] | None:
    """A wording for each slot, `length` tokens in all."""
    reachable = [{0}]  # the lengths that the last 0, 1, 2… slots can make
    for slot in reversed(slots):
        reachable.append({size + rest for size in set(map(len, slot)) for rest in reachable[-1]})
    if length not in reachable.pop():
        return None
    chosen = []
    for slot in slots:
        rest = reachable.pop()
        chosen.append(dice.choice([wording for wording in slot if length - len(wording) in rest]))
        length -= len(chosen[-1])
    return chosen
