"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
bank_option = click.option(
    "--bank", "banks", type=PATH, multiple=True, help="A folder of your own questions."
)
templates_option = click.option(
    "--templates", type=PATH, multiple=True, help="A folder of your own templates."
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(min=1), help="Processes to use.  [default: one per core]"
)


def print_json_lines(rows: Iterable[Any]) -> None:
    for row in rows:
        sys.stdout.write(json.dumps(row) + "\n")


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields `report(what, done, total)`, which draws on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda what, done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress, TaskID

    # No refresh thread: workers may be forked while the bar is up.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bars:
        tasks: dict[str, TaskID] = {}

        def report(what: str, done: int, total: int) -> None:
            if what not in tasks:
                tasks[what] = bars.add_task(what)
            bars.update(tasks[what], completed=done, total=total)
            if done % max(1, total // 100) == 0 or done == total:
                bars.refresh()

        yield report
