"""quizgen export"""

from pathlib import Path

import click

from quizgen.cli.common import PATH, jobs_option, progress_bar, warn
from quizgen.export.run import export_autograder, export_quiz

_EXAMPLES = """\b
Examples:
  quizgen export exam.yaml --to moodle --variants 50 -o week8.xml
  quizgen export exam.yaml --to canvas --variants 50 -o week8.zip
  quizgen export week8 --to gradescope -o autograder.zip
"""
_VARIANTS = 30


@click.command(epilog=_EXAMPLES)
@click.argument("source", type=PATH, metavar="EXAM|DIR")
@click.option(
    "--to",
    "target",
    type=click.Choice(["moodle", "canvas", "gradescope"], case_sensitive=False),
    required=True,
)
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="The file to write.")
@click.option(
    "--variants",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Variants of each question.  [default: {_VARIANTS}]",
)
@jobs_option
def command(
    source: Path, target: str, output: Path, variants: int | None, jobs: int | None
) -> None:
    """Take an exam to Moodle, Canvas or Gradescope.

    Moodle and Canvas take an exam file: they draw one variant of each question for each student,
    and mark by their own rules. Gradescope takes a built exam, and marks its papers as 'grade'
    does.
    """
    if target != "gradescope":
        with progress_bar() as progress:
            exported = export_quiz(
                source, target, output, variants=variants or _VARIANTS, jobs=jobs, progress=progress
            )
    elif variants:
        raise click.UsageError("Gradescope marks the papers that were built; leave out --variants.")
    else:
        exported = export_autograder(source, output)
    for student, why in exported.left_out.items():
        warn(f"the autograder will not find {student}: {why}.")
    click.echo(exported.summary, nl=False)
    if exported.left_out:
        raise SystemExit(1)
