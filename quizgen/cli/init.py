"""quizgen init"""

from pathlib import Path

import click

from quizgen.cli.common import PATH, argument
from quizgen.exam.starter import write_starter


@click.command(epilog="Example: quizgen init week8.yaml")
@click.argument("file", type=PATH, default="exam.yaml")
def command(file: Path) -> None:
    """Write a commented exam file, by default exam.yaml."""
    write_starter(file)
    click.echo(f"Wrote {file}. Edit it, then build the papers:")
    click.echo(f"  quizgen build {argument(file)} --roster roster.csv -o week8")
