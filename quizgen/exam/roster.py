"""The class list, as Canvas, Moodle, Gradescope, a registry or a person saves it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.files.headings import (
    Headings,
    cell_at,
    check_roles,
    named_columns,
    named_roles,
    quoted_list,
    role_of,
    squash,
)
from quizgen.files.layout import NO_OPTIONS, Layout
from quizgen.files.names import id_key
from quizgen.files.tables import Row, Table, read_tables
from quizgen.files.text import read_bytes

_OPTION_ROLES = ("id", "name", "email", "login", "section")
_IDENTIFYING = {"id", "plain id", "student", "email", "login"}
_DESCRIBING = {"name", "first name", "last name", "section", "role"}
_STAFF = re.compile(
    r"ta|reader|grader|marker|tutor|staff|observer|designer|manager|teachingassistant"
    r"|.*(instructor|teacher|lecturer|professor)"
)
_FOOTER = re.compile(
    r"(grand |sub)?totals?($|[\s:])|(count|generated|exported|printed|source|notes?)( on| by|:)"
    r"|page \d|end of |\d+ (students|rows|records)|#\s|```|[-=_]{3,}$",
    re.IGNORECASE,
)
_STATISTIC = re.compile("sum|count|average|mean|median|max|min|points possible", re.IGNORECASE)
_HASH = re.compile("[0-9a-f]{40}")
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
LONGEST_ID = 200


@dataclass(frozen=True)
class Student:
    """`canvas_id` is Canvas's own user number; `row` is the roster's whole row, by heading."""

    id: str
    name: str = ""
    email: str = ""
    login: str = ""
    canvas_id: str = ""
    section: str = ""
    row: Mapping[str, str] = field(default_factory=dict, hash=False)


def read_roster(path: Path, layout: Layout = NO_OPTIONS) -> list[Student]:
    """The students in the file's order, without staff and Canvas's test student."""
    check_roles(layout, _OPTION_ROLES)
    tables = read_tables(read_bytes(path), str(path), partial(_fit, layout), layout.sheet)
    if not tables:
        raise QuizgenError(
            "has no header row with a column of student ids",
            'Start it with the line "id,name", or name the column with --column "id=HEADER"',
            path,
        )
    if len(sheets := {table.sheet or "": None for table in tables if table.rows}) > 1:
        raise QuizgenError(
            f"the sheets {quoted_list(sheets)} could each be the roster",
            f'Say which, for example with --sheet "{next(iter(sheets))}"',
            path,
        )
    found: dict[str, tuple[Student, str]] = {}
    for table in tables:
        if table.faults:
            raise table.faults[0]
        for row, student in _students(table, layout):
            if fault := id_fault(student.id):
                raise fault.at(path, table.place(row))
            if earlier := found.get(id_key(student.id)):
                raise _repeated(student, *earlier).at(path, table.place(row))
            found[id_key(student.id)] = student, table.place(row)
    if not found:
        raise QuizgenError("lists no students", "Add a row for each, under the header", path)
    return [student for student, _ in found.values()]


def _fit(layout: Layout, cells: Sequence[str]) -> int:
    named = named_roles(cells, layout)
    roles = {role_of(cell) for cell in cells} | named
    return len(roles & (_IDENTIFYING | _DESCRIBING)) + len(named) if roles & _IDENTIFYING else 0


def _students(table: Table, layout: Layout) -> Iterator[tuple[Row, Student]]:
    headings = Headings(table, layout)
    canvas = is_canvas(headings)
    canvas_column = named_columns(headings.cells, "ID")[0] if canvas else None
    id_column = headings.find("id") if canvas else headings.find("id", "plain id")
    name_columns = columns_of_name(headings, student_is_name=canvas or id_column is not None)
    if id_column is None and not canvas:
        id_column = headings.first("student")
    email_column = headings.find("email")
    login_column, section_column, role_column = map(headings.first, ("login", "section", "role"))
    # These systems leave the institution's number empty for anyone who has none.
    id_optional = canvas or id_column is None or headings.has("SID", "ID number")

    for row in table.rows:
        at = partial(cell_at, row.cells)
        given_id, email, login = _plain_id(at(id_column)), at(email_column), at(login_column)
        name = " ".join(" ".join(map(at, name_columns)).split())
        if _STAFF.fullmatch(squash(at(role_column))) or is_footer(row, given_id):
            continue
        if canvas:
            about_assignments = row in table.rows[:2] and not (login or at(canvas_column))
            if not given_id and (about_assignments or _is_test_student(name, login)):
                continue
            name = " ".join(reversed(name.split(", ", 1)))
        stand_in = (login or email or at(canvas_column)) if id_optional else ""
        yield (
            row,
            Student(
                id=given_id or stand_in,
                name=name,
                email=email,
                login=login,
                canvas_id=at(canvas_column),
                section=at(section_column),
                row={key: cell for key, cell in zip(headings.cells, row.cells, strict=True) if key},
            ),
        )


def is_canvas(headings: Headings) -> bool:
    """In a Canvas gradebook, `ID` is Canvas's number and not the student's."""
    firsts = (squash("".join(row.cells[:2])) for row in headings.table.rows[:3])
    return headings.has("ID") and (
        headings.has("SIS User ID", "SIS Login ID") or "pointspossible" in firsts
    )


def columns_of_name(headings: Headings, *, student_is_name: bool) -> list[int | None]:
    whole, first, last = map(headings.first, ("name", "first name", "last name"))
    if "name" in headings.named:
        return [whole]
    if whole is not None and (first is None) != (last is None) and headings.has("Name"):
        return [whole, last] if first is None else [first, whole]  # "Name, Surname" and the like.
    if whole is None and first is None and last is None and student_is_name:
        return [headings.first("student")]
    return [first, last] if whole is None else [whole]


def _is_test_student(name: str, login: str) -> bool:
    """Canvas's own, whose name may be translated."""
    return squash(name) in ("studenttest", "teststudent") or bool(_HASH.fullmatch(login))


def is_footer(row: Row, given_id: str) -> bool:
    """`Total: 5 students`, a remark or a rule. A student called Page has an id beside the name."""
    first, *others = filter(None, row.cells)
    if given_id not in ("", first) or any(char.isalpha() for cell in others for char in cell):
        return False
    remark = given_id and len(row.cells) > 1 and not others and len(first.split()) > 3
    return bool(remark or _FOOTER.match(first) or (others and _STATISTIC.fullmatch(first)))


def _plain_id(text: str) -> str:
    """Without a spreadsheet's leading apostrophe, or the `.0` of a number saved as a decimal."""
    number = re.fullmatch(r"'?([0-9]+)(\.0)?", text)
    return number[1] if number else text


def id_fault(student_id: str) -> QuizgenError | None:
    """Why this text cannot be anyone's id."""
    if not student_id:
        return QuizgenError("this row has no student id", "Fill it in, or delete the row")
    if len(student_id) > LONGEST_ID:
        problem = f"the student id is over the limit of {LONGEST_ID} characters"
        return QuizgenError(problem, "Correct it")
    if _ROUNDED_ID.fullmatch(student_id):
        return QuizgenError(
            f"a spreadsheet has rounded the student id to {student_id!r}",
            "Export the roster again, or format the column as text and retype it",
        )
    if re.search("[\x00-\x1f]", student_id):
        problem = f"the student id {student_id!r} holds a line break or a control character"
        return QuizgenError(problem, "Retype it")
    return None


def _repeated(student: Student, earlier: Student, place: str) -> QuizgenError:
    spelling = "" if earlier.id == student.id else f", as {earlier.id!r}"
    return QuizgenError(
        f"student id {student.id!r} is already on {place}{spelling}",
        "Correct one of the ids, or delete the repeated row",
    )
