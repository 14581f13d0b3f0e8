"""The sample answers, each of which must get the status it is listed under."""

from functools import cache
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import quizgen

SAMPLES = Path(__file__).parents[1] / "samples"
ANSWERS = YAML(typ="base").load(SAMPLES / "answers.yaml")
CASES = [
    pytest.param(entry, typed, status, id=f"{entry['part']}: {typed}")
    for entry in ANSWERS["parts"]
    for status in ("correct", "wrong", "review", "blank")
    for typed in entry.get(status, [])
]


@cache
def solved(question, givens):
    return quizgen.solve(question, YAML(typ="base").load(SAMPLES / "givens" / f"{givens}.yaml"))


@pytest.mark.parametrize(("entry", "typed", "status"), CASES)
def test_typed_answer(entry, typed, status):
    problem = solved(entry["question"], entry["givens"])
    assert quizgen.mark(problem, {entry["part"]: typed})[entry["part"]].status == status


@pytest.mark.parametrize("sheet", ANSWERS["sheets"], ids=lambda sheet: sheet["why"])
def test_whole_sheet(sheet):
    typed = {name: text for name, (text, _) in sheet["answers"].items()}
    results = quizgen.mark(solved(sheet["question"], sheet["givens"]), typed)
    assert {name: [typed[name], results[name].status] for name in typed} == sheet["answers"]
