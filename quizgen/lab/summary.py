"""Outcomes as the rows of a table: the seeds of one setting, averaged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from quizgen.lab.course import published
from quizgen.lab.trials import Curve, Example, Outcome, Row, Trial


@dataclass(frozen=True)
class Summary:
    row: Row
    seeds: tuple[int, ...]
    mean: Mapping[str, float]
    lowest: Mapping[str, float]
    highest: Mapping[str, float]
    course: Mapping[str, float]
    curves: Mapping[str, Curve]  # means too
    example: Example | None  # of the first seed


def summarise(trials: Sequence[Trial[Row]], outcomes: Sequence[Outcome]) -> list[Summary]:
    """In the order of `trials`, however they finished. A row with no outcome yet is left out."""
    by_row: dict[Row, list[Outcome]] = {trial.row: [] for trial in trials}
    for outcome in sorted(outcomes, key=lambda outcome: outcome.trial.seed):
        by_row[outcome.trial.row].append(outcome)
    return [_summary(row, found) for row, found in by_row.items() if found]


def _summary(row: Row, outcomes: Sequence[Outcome]) -> Summary:
    runs = [outcome.measured for outcome in outcomes]
    figures = {name: [run.figures[name] for run in runs] for name in runs[0].figures}
    return Summary(
        row,
        seeds=tuple(outcome.trial.seed for outcome in outcomes),
        mean={name: fmean(values) for name, values in figures.items()},
        lowest={name: min(values) for name, values in figures.items()},
        highest={name: max(values) for name, values in figures.items()},
        course=published(row),
        curves={name: _mean_curve([run.curves[name] for run in runs]) for name in runs[0].curves},
        example=runs[0].example,
    )


def _mean_curve(curves: Sequence[Curve]) -> Curve:
    return [(points[0][0], fmean(y for _, y in points)) for points in zip(*curves, strict=True)]
