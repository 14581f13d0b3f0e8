"""Practice: the CPU time to the first question, and how often a weak topic comes up.

Run: python benchmarks/practice.py
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import fmean, median

from quizgen.compose import default_library
from quizgen.families.dice import Dice
from quizgen.practice.choosing import Scope, choose
from quizgen.practice.records import Outcome

RUNS, STUDENTS, PROBLEMS = 15, 5, 200
BASELINE = ["-c", "import click, jinja2, markdown_it"]


def cpu_seconds(arguments: list[str], folder: Path) -> float:
    """With compiled modules cached, as they are once installed. Needs a POSIX system."""
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(folder / "cache")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    before = os.times()
    subprocess.run(
        [sys.executable, *arguments], input=b"", capture_output=True, check=True, env=environment
    )
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def first_question() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bank = default_library().bank
        computed = [question for question in bank.ids() if bank.get(question).computed]
        cpu_seconds(["-m", "quizgen", "show", *computed], folder)  # compiles every family
        # A new history each time, so that a problem is chosen and drawn, and not merely resumed.
        pairs = [
            (
                cpu_seconds(BASELINE, folder),
                cpu_seconds(["-m", "quizgen", "practice", "--data", f"{folder / str(n)}"], folder),
            )
            for n in range(RUNS + 2)
        ][2:]
    baseline, times = median(pair[0] for pair in pairs), [pair[1] for pair in pairs]
    print(
        f"first question: median {median(times):.2f} s, {median(times) / baseline:.1f} times the "
        f"baseline of {baseline:.2f} s; slowest {max(times) / baseline:.1f} times"
    )


def study(past: list[Outcome], weak: str, skill: float, dice: Dice) -> Counter[str]:
    bank = default_library().bank
    for _ in range(PROBLEMS):
        now = 300 * len(past)
        ticket = choose(bank, Scope(), past, now, dice)
        topic = bank.topic_of(ticket.question)
        score = float(dice.chance(skill if topic == weak else 0.85))
        past.append(Outcome(ticket.question, topic, ticket.level, now, score))
    return Counter(outcome.topic for outcome in past[-PROBLEMS:])


def weak_topic() -> None:
    ratios, before, after = [], [], []
    for weak in default_library().bank.topics():
        for student in range(STUDENTS):
            past: list[Outcome] = []
            dice = Dice("student", weak, student)
            counts = study(past, weak, 0.3, dice)
            before.append(counts.pop(weak) / PROBLEMS)
            ratios.append(before[-1] * PROBLEMS / max(counts.values()))
            after.append(study(past, weak, 0.95, dice)[weak] / PROBLEMS)
    print(
        f"weak topic, {len(ratios)} students: median {median(ratios):.1f} times the next topic, "
        f"least {min(ratios):.1f}; {fmean(before):.0%} of problems, then {fmean(after):.0%}"
    )


if __name__ == "__main__":
    first_question()
    weak_topic()
