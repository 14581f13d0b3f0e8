"""Time a build against markdown-it-py alone converting the same Markdown, then time grading.

    python benchmarks/build.py --students 1000

The build is the whole `quizgen build` command in a process of its own, start-up included, writing
papers and solutions as Markdown and HTML. The baseline is one process converting the Markdown files
that the build wrote, with tables on and no plugin; reading them is not timed. Grading is the
whole `quizgen grade` command, with feedback pages and the report, on one CSV of made-up answers.

Each is given in seconds on the clock, and in seconds of CPU over all its processes, which other
work on the machine disturbs less. (Windows does not count a finished process's CPU time.)
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from markdown_it import MarkdownIt

from quizgen.exam.store import open_store
from quizgen.families.dice import Dice
from quizgen.files.sheets import csv_bytes
from quizgen.grading.pretend import pretend

EXAM = """\
title: Benchmark
seed: benchmark
questions: [beam-search, bleu, gru-params, teacher-forcing]
"""
SAMPLE_SECONDS = 0.1


def run_measured(*arguments: object) -> tuple[float, float]:
    """Seconds, and the peak in MB of the resident memory of the command and its workers, summed.

    Pages that workers share with their parent count once for each, so this errs high.
    """
    command = [sys.executable, "-m", "quizgen", *map(str, arguments)]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(SAMPLE_SECONDS)
        seconds = time.perf_counter() - start
        if process.wait():
            sys.exit(f"failed: {' '.join(command)}")
    return seconds, peak / 1e6


def build_class(scratch: Path, students: int, *options: object) -> tuple[float, float]:
    """Builds into `scratch / "built"`."""
    exam, roster = scratch / "exam.yaml", scratch / "roster.csv"
    exam.write_text(EXAM, encoding="utf-8")
    rows = (f"S{number:05},Student {number}\n" for number in range(students))
    roster.write_text("id,name\n" + "".join(rows), encoding="utf-8")
    return run_measured("build", exam, "--roster", roster, "-o", scratch / "built", *options)


def write_answers(folder: Path, path: Path) -> Path:
    with open_store(folder) as store:
        labels = store.labels()
        rows = [["id", *labels]]
        for paper in store.papers():
            dice, cells = Dice("benchmark", paper.holder), {}
            skill = 1 - 0.8 * dice.uniform() ** 1.5
            for number, problem in enumerate(store.problems(paper.id), start=1):
                typed = pretend(problem, skill, dice)
                cells |= {f"{number}{part.label}": typed[part.name] for part in problem.parts}
            rows.append([paper.holder, *map(cells.get, labels)])
    path.write_bytes(csv_bytes(rows))
    return path


def commands_cpu() -> float:
    """Seconds used so far by the commands that have finished."""
    times = os.times()
    return times.children_user + times.children_system


def convert_seconds(folder: Path) -> float:
    converter = MarkdownIt("commonmark").enable("table")
    seconds = 0.0
    for path in folder.glob("*/*.md"):
        text = path.read_text(encoding="utf-8")
        start = time.perf_counter()
        converter.render(text)
        seconds += time.perf_counter() - start
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--jobs", type=int, help="default: one per core")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        jobs = ("--jobs", options.jobs) if options.jobs else ()
        seconds, megabytes = build_class(Path(scratch), options.students, *jobs)
        built, build_cpu = Path(scratch) / "built", commands_cpu()
        baseline = convert_seconds(built)
        answers = write_answers(built, Path(scratch) / "answers.csv")
        grading, grading_megabytes = run_measured("grade", built, answers, *jobs)
        grade_cpu = commands_cpu() - build_cpu
    print(f"build, {options.students} students x 4 questions: {seconds:.2f} s, {megabytes:.0f} MB")
    print(f"markdown-it-py alone, one core: {baseline:.2f} s")
    print(f"ratio: {seconds / baseline:.2f}")
    print(f"grade, with feedback and the report: {grading:.2f} s, {grading_megabytes:.0f} MB")
    print(f"grade / build: {grading / seconds:.2f}")
    print(f"CPU: build {build_cpu:.2f} s, grade {grade_cpu:.2f} s")


if __name__ == "__main__":
    main()
