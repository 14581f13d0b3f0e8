"""Time `show` and practice's first question against importing click, Jinja and markdown-it-py."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from quizgen.compose import default_library

RUNS = 21


def seconds(arguments: list[str], scratch: str) -> float:
    """With compiled modules cached, as they are once installed."""
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(Path(scratch) / "cache")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command, start = [sys.executable, *arguments], time.perf_counter()
    subprocess.run(command, input=b"", capture_output=True, check=True, env=environment)
    return time.perf_counter() - start


def one_round(scratch: str) -> list[float]:
    # A new history each time, so that a problem is chosen and drawn, and not merely resumed.
    history = tempfile.mkdtemp(dir=scratch)
    commands = (
        ["-c", "import click, jinja2, markdown_it"],
        ["-m", "quizgen", "show", "bleu"],
        ["-m", "quizgen", "practice", "--data", history],
    )
    return [seconds(command, scratch) for command in commands]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        seconds(["-m", "quizgen", "show", *default_library().bank.ids()], scratch)
        _, *rounds = (one_round(scratch) for _ in range(RUNS + 1))  # the first fills the cache
    imports, *others = zip(*rounds, strict=True)
    baseline = median(imports)
    print(f"importing click, jinja2 and markdown_it: {baseline:.3f} s")
    for name, times in zip(("show bleu", "practice"), others, strict=True):
        middle, slowest = median(times), max(times) / baseline
        print(f"{name}: {middle:.3f} s; ratio {middle / baseline:.2f}, slowest {slowest:.2f}")


if __name__ == "__main__":
    main()
