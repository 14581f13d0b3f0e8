"""How well the report finds planted copiers and mistakes, and whether it lists anyone honest.

    python -m benchmarks.copying --students 300 --seeds 20

One exam is built. For each seed a simulated class (tests/results/classroom.py) sits it, and
`quizgen grade` marks a fresh copy. Five students copy 2, 2, 2, 3 and 4 of the four questions.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.results.classroom import EXAM, flagged, named_mistakes, sit


def quizgen(*arguments: object) -> None:
    command = [sys.executable, "-m", "quizgen", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def build(scratch: Path, students: int, variants: int) -> Path:
    exam, roster = scratch / "exam.yaml", scratch / "roster.csv"
    exam.write_text(EXAM, encoding="utf-8")
    roster.write_text("id\n" + "".join(f"S{n:04}\n" for n in range(students)), encoding="utf-8")
    unnamed = ("--variants", variants) if variants else ()
    quizgen("build", exam, "--roster", roster, *unnamed, "--format", "md", "-o", scratch / "built")
    return scratch / "built"


def run(built: Path, seed: int, from_sheet: bool) -> tuple[int, int, bool]:
    """Copiers listed, honest students listed, and whether the planted mistakes head the list."""
    sitting = sit(built, seed, from_sheet=from_sheet)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copy(built / "exam.sqlite", folder)
        quizgen("grade", folder, sitting.save(built.parent / "answers.csv"))
        report = (folder / "report.html").read_text(encoding="utf-8")
    listed, commonest = flagged(report).keys(), list(named_mistakes(report))[:8]
    named = all(name in commonest for name in sitting.planted)
    return len(listed & sitting.copiers.keys()), len(listed - sitting.copiers.keys()), named


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--variants", type=int, default=0, help="share this many unnamed papers")
    parser.add_argument("--from-sheet", action="store_true", help="copy answers, errors and all")
    options = parser.parse_args()
    runs = []
    with tempfile.TemporaryDirectory() as scratch:
        built = build(Path(scratch), options.students, options.variants)
        for seed in range(options.seeds):
            runs.append(run(built, seed, options.from_sheet))
            print(f"seed {seed}: {runs[-1][0]} of 5 copiers, {runs[-1][1]} honest", flush=True)
    caught, honest, named = zip(*runs, strict=True)
    print(f"copiers listed: {sum(caught)} of {5 * len(runs)}; fewest in a run: {min(caught)}")
    print(f"honest students listed: {sum(honest)}")
    print(f"runs with the planted mistakes among the first eight: {sum(named)} of {len(runs)}")


if __name__ == "__main__":
    main()
