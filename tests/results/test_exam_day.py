"""The hall, from Canvas's class list to Canvas's gradebook, through the commands alone."""

import csv
import json
import random
from pathlib import Path

EXAM = """\
title: Week 8
seed: hall
questions:
  - {question: bleu, marks: 5}
  - {question: gru-params, marks: 6}
  - {question: teacher-forcing, marks: 7}
  - {question: exposure-bias, marks: 2}
"""
IDS = [f"{number:05}" for number in range(1, 241)]
MISTYPER, ILL, LATE, APPELLANT, ABSENT, DISPUTED = IDS[10:70:10]


def write(name, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return name


def canvas_marks(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        header, possible, *rows = csv.reader(file)
    assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 8"]
    assert possible == ["    Points Possible", "", "", "", "", "20"]
    assert all(row[1] == str(9000 + int(row[2])) for row in rows)
    assert len({row[2] for row in rows}) == len(rows)
    return {row[2]: row[5] if row[5] == "EX" else float(row[5]) for row in rows}


def test_240_students_reach_canvas_with_every_mark_right(cli):
    Path("exam.yaml").write_text(EXAM, encoding="utf-8")
    roster = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
        ["    Points Possible", "", "", "", ""],
        *([f"Invented, No {each}", 9000 + int(each), each, f"u{each}", "A"] for each in IDS),
    ]
    build = ("build", "exam.yaml", "-o", "x", "--format", "md")
    cli(*build, "--roster", write("canvas.csv", roster), "--variants", 6)
    codes = sorted(path.stem.removeprefix("variant-") for path in Path("x/papers").iterdir())
    assert len(codes) == 6

    # Each marker takes one question. The first marks it part by part, and copies down the codes.
    luck = random.Random(8)
    present = [each for each in IDS if each not in (ILL, LATE, ABSENT)]
    seats = {each: luck.choice(codes) for each in present}
    written = seats | {MISTYPER: seats[MISTYPER][:-1] + str((int(seats[MISTYPER][-1]) + 1) % 10)}
    first = {each: [luck.choice((0, 0.5, 1)) for _ in range(5)] for each in present}
    rest = {each: [luck.randint(0, 2 * most) / 2 for most in (6, 7, 2)] for each in present}
    rest[APPELLANT][1], rest[DISPUTED][2] = 3, 2
    expected = {each: sum(first[each]) + sum(rest[each]) for each in present}
    tables = [
        [["id", "variant", *(f"1{letter}" for letter in "abcde")]]
        + [[each, written[each], *first[each]] for each in present],
        [["id", "2"]] + [[int(each), rest[each][0]] for each in present],  # zeros lost
        [["id", "3 (/7)"]] + [[each, str(rest[each][1]).replace(".", ",")] for each in present],
        [["id", "4"], [DISPUTED, 0]] + [[each, rest[each][2]] for each in reversed(present)],
    ]
    files = [write(f"marker{number}.csv", table) for number, table in enumerate(tables)]
    cli("grade", "x", *(word for name in files for word in ("--marks", name)))

    early = cli("gradebook", "x", "--to", "canvas", "-o", "early.csv", code=1).stdout
    held = (MISTYPER, DISPUTED)
    assert canvas_marks("early.csv") == {s: mark for s, mark in expected.items() if s not in held}
    assert all(each in early for each in (*held, ILL, LATE, ABSENT))

    review = ("review", "x", "--student")
    cli(*review, MISTYPER, "--paper", seats[MISTYPER])
    cli(*review, DISPUTED, "--part", "4", "--mark", 2, "--reason", "Second look")
    cli(*review, ILL, "--excuse", "--reason", "Doctor's note")
    cli(*build, "--makeup", LATE, "--date", "2 April")
    keys = map(json.loads, cli("key", "x", "--json").stdout.splitlines())
    right = [part for key in keys if key["student"] == LATE for part in key["parts"]]
    lines = [f"{part['label']}: {part['answer']}" for part in right if part["label"] != "4a"]
    Path("late.txt").write_text("\n".join([f"student: {LATE}", *lines]), encoding="utf-8")
    cli("grade", "x", "late.txt")
    expected |= {ILL: "EX", LATE: 18}
    assert ABSENT in cli("gradebook", "x", "--to", "canvas").stdout
    assert canvas_marks("x/gradebook-canvas.csv") == expected

    cli(*review, APPELLANT, "--part", "3", "--mark", 5.5, "--reason", "Appeal upheld")
    expected[APPELLANT] += 2.5
    cli("gradebook", "x", "--to", "canvas", "--changed")
    assert canvas_marks("x/gradebook-canvas-changed-1.csv") == {APPELLANT: expected[APPELLANT]}
    cli("gradebook", "x", "--to", "canvas")
    assert canvas_marks("x/gradebook-canvas.csv") == expected
    assert len(expected) == 239

    assert {path.stem for path in Path("x/feedback").iterdir()} == {*present, LATE}
    makeup = Path(f"x/feedback/{LATE}.html").read_text(encoding="utf-8")
    assert all(text in makeup for text in ("make-up", "2 April", "18 out of 20"))
    report = Path("x/report.html").read_text(encoding="utf-8")
    assert "238 of 240 students have a final mark" in report
    assert "Doctor&#39;s note" in report
