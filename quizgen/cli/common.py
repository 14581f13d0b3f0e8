"""Options and output that several commands share."""

import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from quizgen.errors import QuizgenError
from quizgen.files.atomic import write_atomic

_PAGE_FORMATS = {".md": "md", ".html": "html", ".htm": "html"}

PATH = click.Path(path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
bank_option = click.option(
    "--bank", "banks", type=PATH, multiple=True, help="A folder of your own questions."
)
templates_option = click.option(
    "--templates", type=PATH, multiple=True, help="A folder of your own templates."
)
page_option = click.option("-o", "--output", type=PATH, help="Write a .html or .md file.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(min=1), help="Processes to use.  [default: one per core]"
)


def print_json_lines(rows: Iterable[Any]) -> None:
    for row in rows:
        sys.stdout.write(json.dumps(row) + "\n")


def print_markdown(markdown: str) -> None:
    from quizgen.pages.terminal import to_terminal

    click.echo(to_terminal(markdown, min(shutil.get_terminal_size().columns, 100)))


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
    with Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=sys.stdout.isatty(),  # output for a pipe must still reach the pipe
    ) as bars:
        tasks: dict[str, TaskID] = {}

        def report(what: str, done: int, total: int) -> None:
            if what not in tasks:
                tasks[what] = bars.add_task(what)
            bars.update(tasks[what], completed=done, total=total)
            if done % max(1, total // 100) == 0 or done == total:
                bars.refresh()

        yield report


def page_format(output: Path | None) -> str:
    format = _PAGE_FORMATS.get(output.suffix.lower()) if output else "md"
    if format is None:
        raise QuizgenError("this kind of file is not written", "End it in .html or .md", output)
    return format


def put_page(page: str, output: Path | None) -> None:
    """Into the file that `page_option` names, or else onto the terminal."""
    if output is None:
        print_markdown(page)
    else:
        write_atomic(output, page)
        click.echo(f"Wrote {output}", err=True)
