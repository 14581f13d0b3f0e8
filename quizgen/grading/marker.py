"""Marking a class in one pass, a student at a time, on all the cores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Generic, TypeVar

from quizgen.exam.packing import unpack_problems
from quizgen.exam.pool import parallel_map
from quizgen.exam.records import Paper
from quizgen.grading.course import Case, Course
from quizgen.grading.fit import Rivals
from quizgen.grading.outcome import Outcome, QuestionOutcome, Review, Standing
from quizgen.grading.rules import Rules
from quizgen.grading.scoring import exact_sum, score_question, suspended
from quizgen.grading.sitting import paper_name
from quizgen.marking.problem import Problem
from quizgen.progress import Progress, silent

T = TypeVar("T")
Job = tuple[Case, Mapping[Paper, bytes]]  # with the packed problems of all but variants


@dataclass(frozen=True)
class Marker:
    """What a worker needs to mark any student."""

    rules: Rules
    variants: Mapping[Paper, bytes]

    @classmethod
    def of(cls, course: Course) -> "Marker":
        variants = course.papers.variants.values()
        return cls(course.rules, {paper: course.store.packed(paper.id) for paper in variants})

    def mark(self, case: Case, packed: Mapping[Paper, bytes]) -> Outcome:
        if not case.present:
            standing: Standing = "absent" if case.excuse is None else "excused"
            return Outcome(case.student, standing, case.paper, reason=case.excuse or "")
        # Without a code, any variant will do to give the parts and their marks.
        problems = self._problems(packed, case.paper or next(iter(self.variants)))
        questions = tuple(
            score_question(case, self.rules, number, problem)
            for number, problem in enumerate(problems, start=1)
        )
        if review := self._doubt(case, packed, questions):
            questions = tuple(suspended(question, review) for question in questions)
        is_open = any(part.review for question in questions for part in question.parts)
        return Outcome(
            case.student,
            "review" if is_open else "marked",
            case.paper,
            questions,
            exact_sum([question.earned for question in questions]),
            exact_sum([question.marks for question in questions]),
            review,
        )

    def _problems(self, packed: Mapping[Paper, bytes], paper: Paper) -> tuple[Problem, ...]:
        return self.rules.amend(paper, unpack_problems(packed.get(paper) or self.variants[paper]))

    @cached_property
    def _variant_keys(self) -> Rivals:
        return Rivals(list(self.variants), partial(self._problems, {}))

    def _doubt(
        self, case: Case, packed: Mapping[Paper, bytes], questions: Sequence[QuestionOutcome]
    ) -> Review | None:
        review, paper = case.review, case.paper
        if case.confirmed or (review and review.cause != "paper"):
            return review
        if self.variants:
            rivals = self._variant_keys
        elif len(packed) > 1:
            rivals = Rivals(list(packed), partial(self._problems, packed))
        else:
            return review
        typed = {part.label: part.typed for q in questions for part in q.parts if part.typed}
        problems = [question.problem for question in questions]
        fit = rivals.better(typed, problems, named=paper is not None)
        if fit is None:
            return review
        other = "variant" if fit.paper.code else "the earlier draw"
        why = f"{fit.fitting} of the {len(typed)} answers fit {other} {paper_name(fit.paper)}"
        if review is None:
            stated = paper_name(paper)
            review = Review("paper", f"the paper is given as {stated}", (stated,))
            why += f", against {fit.stated} for {stated}"
        choices = tuple(dict.fromkeys((paper_name(fit.paper), *review.choices)))
        return replace(review, why=f"{review.why}, but {why}", choices=choices)


@dataclass(frozen=True)
class _Pass(Generic[T]):
    marker: Marker
    visit: Callable[[Outcome], T]


def job_of(course: Course, case: Case) -> Job:
    papers = dict.fromkeys((case.paper, *case.draws) if case.present else ())
    return case, {p: course.store.packed(p.id) for p in papers if p and not p.code}


def mark_class(
    course: Course,
    visit: Callable[[Outcome], T],
    *,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Iterator[T]:
    """`visit(outcome)` for every student in roster order. Workers run it, so it must pickle."""
    total = len(course.students)
    items = (job_of(course, course.case(student)) for student in course.students)
    visited = parallel_map(_visit, _Pass(Marker.of(course), visit), items, total=total, jobs=jobs)
    for done, result in enumerate(visited, start=1):
        progress("Marking", done, total)
        yield result


def outcome_of(course: Course, student: str, marker: Marker | None = None) -> Outcome:
    """A caller that asks for many students can keep one `marker` for them all."""
    job = job_of(course, course.case(course.student(student)))
    return (marker or Marker.of(course)).mark(*job)


def _visit(context: _Pass[T], job: Job) -> T:
    return context.visit(context.marker.mark(*job))
