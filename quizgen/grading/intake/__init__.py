"""From the files that people have to records of who answered what. Nothing here is stored."""

from quizgen.grading.intake.blobs import Gathered, gather
from quizgen.grading.intake.classlist import Classlist
from quizgen.grading.intake.moments import Moment
from quizgen.grading.intake.reader import read_answers, read_mark, read_marks
from quizgen.grading.intake.records import Blob, Reading, Record

__all__ = [
    "Blob",
    "Classlist",
    "Gathered",
    "Moment",
    "Reading",
    "Record",
    "gather",
    "read_answers",
    "read_mark",
    "read_marks",
]
