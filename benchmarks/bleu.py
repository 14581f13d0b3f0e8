"""Time the BLEU solver, with its working, against NLTK's `sentence_bleu` on drawn sentences."""

import timeit
import warnings
from collections.abc import Callable, Sequence

from nltk.translate.bleu_score import sentence_bleu as nltk_bleu

import quizgen
from quizgen.solvers.bleu import sentence_bleu

DRAWS, REPEATS = 200, 15

Case = tuple[list[str], list[list[str]]]


def seconds(score: Callable[..., object], cases: Sequence[Case]) -> float:
    return timeit.timeit(lambda: [score(*case) for case in cases], number=1)


def main() -> None:
    warnings.simplefilter("ignore")  # NLTK warns of each score of 0
    levels = ("standard", "hard")
    drawn = [quizgen.draw("bleu", seed, levels[seed % 2]).givens for seed in range(DRAWS)]
    cases = [(g["candidate"].split(), [text.split() for text in g["references"]]) for g in drawn]
    swapped = [(references, candidate) for candidate, references in cases]
    runs = [(seconds(sentence_bleu, cases), seconds(nltk_bleu, swapped)) for _ in range(REPEATS)]
    ours, theirs = (min(times) / DRAWS * 1e6 for times in zip(*runs, strict=True))
    print(f"BLEU-4 of a sentence: {ours:.0f} µs; NLTK {theirs:.0f} µs; ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
