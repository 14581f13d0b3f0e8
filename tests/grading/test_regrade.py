import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from quizgen.compose import Library
from tests.grading.hall import EXAM, Hall, hall  # noqa: F401

# ruff: noqa: F811


@pytest.fixture
def sat(hall):
    """S1 is right. S2 does not clip, and carries that on. S3's bp is 3% low. S4 is absent."""
    slip, carried = hall.unclipped("S2")
    low = f"{float(Fraction(hall.key('S3')['1d'])) * 0.97:.4f}"
    rows = hall.right("S1"), hall.right("S2", a1=slip, e1=carried), hall.right("S3", d1=low, a2="?")
    hall.grade(*rows)
    return hall


def scores(hall):
    return [hall.score(student) for student in hall.rows()]


@pytest.mark.parametrize(
    ("options", "expected", "why"),
    [
        ("--reweight bleu=10", ["12/12", "10/12", "8/12 review"], "now out of 2"),
        ("--reweight bleu.p1=3", ["9/9", "6/9", "6/9 review"], "1a: 1 → 3"),
        ("--drop exposure-bias", ["5/5", "4/5", "4/5"], "2a: 2 → 0, dropped"),
        ("--drop bleu.p1", ["6/6", "6/6", "3/6 review"], "1a: 0 → 0, dropped"),
        ("--drop bleu.p1 --reweight bleu=8", ["10/10", "10/10", "6/10 review"], "dropped"),
        ("--give exposure-bias", ["7/7", "6/7", "6/7"], "2a: 0 → 2, given to everyone"),
        ("--credit bleu.p1.no-clipping=50%", ["7/7", "6.5/7", "4/7 review"], "(no-clipping)"),
        ("--follow-through 0.25", ["7/7", "5.25/7", "4/7 review"], "0.25, follow-through"),
        ("--follow-through bleu=0", ["7/7", "5/7", "4/7 review"], "1e: 1 → 0"),
        ("--tolerance bleu.bp=4%", ["7/7", "6/7", "5/7 review"], "1d: 0 → 1, correct"),
    ],
)
def test_each_change_has_a_dry_run_says_why_and_can_be_undone(sat, options, expected, why):
    before = Path("x/exam.sqlite").read_bytes(), Path("x/marks.csv").read_bytes()
    assert why in sat.regrade(*options.split(), "--dry-run").stdout
    assert (Path("x/exam.sqlite").read_bytes(), Path("x/marks.csv").read_bytes()) == before
    output = sat.regrade(*options.split()).stdout
    assert why in output
    assert scores(sat) == [*expected, "absent"]
    undo = output.split("To take it back: quizgen regrade x ")[1].splitlines()[0]
    sat.regrade(*undo.split())
    assert Path("x/marks.csv").read_bytes() == before[1]


def test_json_lists_only_those_whose_mark_changes(sat):
    (line,) = sat.regrade("--credit", "bleu.no-clipping=1", "--json").stdout.splitlines()
    assert json.loads(line) == {
        "student": "S2",
        "before": {"status": "marked", "total": 6, "out_of": 7},
        "after": {"status": "marked", "total": 7, "out_of": 7},
        "parts": [{"label": "1a", "before": 0, "after": 1, "why": "partial (no-clipping)"}],
    }
    assert "no-clipping earns 100% in bleu (question 1)" in sat.regrade("--history").stdout


def test_reweighting_brings_back_what_was_dropped(sat):
    sat.regrade("--drop", "bleu")
    sat.regrade("--reweight", "bleu=5")
    assert sat.score("S2") == "6/7"


def test_a_question_is_found_wherever_each_student_has_it(cli):
    exam = "seed: 1\nquestions: [{pick: 2, from: attention, only: concept, per_student: true}]"
    hall = Hall(cli, exam=exam.replace("true", "true, marks: 1"), students=8)
    hall.grade(*({"id": student, "1a": "?", "2a": "?"} for student in hall.papers()))
    lines = list(map(json.loads, cli("grade", "x", "--json").stdout.splitlines()))
    question = lines[0]["question"]
    hall.regrade("--give", question)
    lucky = {line["student"] for line in lines if line["question"] == question}
    assert {student for student, row in hall.rows().items() if row["total"] == "1"} == lucky
    assert 0 < len(lucky) < 8


def test_solving_again_mends_a_key_that_a_faulty_solver_froze(cli, monkeypatch):
    draw = Library.draw

    def faulty(self, *arguments, **options):
        problem = draw(self, *arguments, **options)
        wrong = {"answer": "0.0001", "accept": (0.0001, 0.0001), "also": ()}
        parts = (replace(p, **wrong) if p.name == "bp" else p for p in problem.parts)
        return replace(problem, parts=tuple(parts))

    with monkeypatch.context() as patch:
        patch.setattr(Library, "draw", faulty)
        hall = Hall(cli, fresh=True)
    givens = json.loads(cli("key", "x", "--student", "S1", "--json").stdout.splitlines()[0])[
        "givens"
    ]
    lengths = len(givens["references"][0].split()), len(givens["candidate"].split())
    hall.grade(hall.right("S1", d1="exp(1 - {}/{})".format(*lengths)), hall.right("S2"))
    assert scores(hall)[:2] == ["6/7", "7/7"]
    output = hall.regrade("--solve-again", "bleu").stdout
    assert "changes 4 keys" in output
    assert "the key is now" in output
    assert scores(hall)[:2] == ["7/7", "6/7"]
    assert "changes no key" in hall.regrade("--solve-again", "bleu").stdout
    hall.regrade("--undo", hall.last_decision())
    assert scores(hall)[:2] == ["6/7", "7/7"]


CONCEPT = """\
version: 1
title: Ours
kind: choice
prompt: Which?
show: 2
right: {%s: {text: %s., why: Because.}}
wrong: {%s: {text: %s., why: Because.}}
"""


def test_solving_again_takes_a_mended_key_from_the_exams_own_bank(cli):
    entry = Path("bank/decoding/ours.yaml")
    entry.parent.mkdir(parents=True)
    entry.write_text(CONCEPT % ("one", "One", "two", "Two"), encoding="utf-8")
    hall = Hall(cli, exam="bank: bank\nquestions: [ours]")
    hall.grade(hall.right("S1"))
    entry.write_text(CONCEPT % ("two", "Two", "one", "One"), encoding="utf-8")
    assert "--bank" in hall.regrade("--solve-again", "ours", code=2).stderr
    hall.regrade("--solve-again", "ours", "--bank", "bank")
    assert hall.score("S1") == "0/1"
    written = "version: 1\ntitle: Ours\nkind: written\nprompt: Why?\nanswer: So.\nrubric: [So.]\n"
    entry.write_text(written, encoding="utf-8")
    assert "ours" in hall.regrade("--solve-again", "ours", "--bank", "bank", code=2).stderr


def test_refusals_store_nothing(sat):
    cases = {
        "": "Give a change",
        "--drop bleu --bank x": "go with --solve-again",
        "--drop bleu --drop exposure-bias": "no marks at all",
        "--drop blue": "Did you mean 'bleu'",
        "--drop 1d": "Write bleu.bp",
        "--drop q2": "Write exposure-bias",
        "--drop bleu.p9": "Use one of: p1, p2",
        "--drop bleu.bp --reweight bleu": "has no value",
        "--reweight bleu=-1": "not a number of marks",
        "--credit bleu=1": "names no mistake",
        "--credit bleu.clipping=1": "no-clipping",
        "--credit bleu.no-clipping=50": "not a share",
        "--follow-through bleu.bp=1": "whole question",
        "--tolerance bleu=0.02": "percentage of the key",
        "--tolerance exposure-bias=2%": "only a real number",
        "--solve-again bleu.bp": "as a whole",
    }
    for options, message in cases.items():
        assert message in sat.regrade(*options.split(), code=2).stderr
    assert "Nothing has been decided." in sat.regrade("--history").stdout


def test_the_exam_files_own_policy_is_the_start(cli):
    exam = EXAM.replace("marks: 5", "marks: 5, credit: {no-clipping: 0.25}")
    hall = Hall(cli, exam=exam)
    hall.grade(hall.right("S1", a1=hall.mistake("S1", "1a", "no-clipping")))
    assert hall.score("S1") == "6.25/7"
    hall.regrade("--credit", "bleu.no-clipping=0")
    assert hall.score("S1") == "6/7"
