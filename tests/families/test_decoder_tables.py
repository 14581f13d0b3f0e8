import pytest

from quizgen import QuizgenError, render
from quizgen.compose import Library
from quizgen.marking.marker import mark
from tests.families.checks import keys, solved
from tests.families.decoding_checks import assert_oracle_agrees

START = {"": {"a": 0.6, "b": 0.4}}
ODD = ["<zz>", "|", "$x$", "`", "@@", "*_"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"table": START | {"a": {"x": 0.7, "y": 0.4}}}, "the row 'a' sums to 1.1, which is above"),
        ({"table": {"": {"a": 0.7, "b": 0.31}}}, "the start row .* sums to 1.01"),
        ({"table": {"": {"a": -0.1}}}, "'a' in the start row .* has the probability -0.1"),
        ({"table": {"": {"a": 60}}}, "has the probability 60. Give one from 1e-09 to 1"),
        ({"table": {"": {"a": "likely"}}}, "'likely' is not a number"),
        ({"table": {"": {"a b": 1}}}, "'a b' in the start row .* is not one token"),
        ({"table": {"": {"a;": 1}}}, "no space or semicolon"),
        ({"table": {"a": {"a": 1}}}, "there is no start row"),
        ({"table": START | {" ": {"a": 1}}}, "the start row .* is given twice"),
        ({"table": {"": ["a", 1]}}, "each row must map tokens to probabilities"),
        ({"table": {str(n): {} for n in range(201)}}, "201 rows are past the limit of 200"),
        ({"table": {"": {f"t{n}": 0 for n in range(31)}}}, "31 tokens, past the limit of 30"),
        ({"steps": 2}, "the row 'a' is needed, but is missing. Add it"),
        ({"steps": 2, "table": START | {"a": {"x": 0}}}, "the row 'a' is needed, but is empty"),
        ({"steps": 3, "table": {"": {"a": 1}, "a": {"a": 1}}}, "'a a' .* set `context` to last"),
        ({"steps": 2, "table": {"": {"<eos>": 1}}}, "Set `eos` to <eos>"),
        ({"context": "last", "table": START | {"a b": {}}}, "'a b' has several tokens"),
        ({"eos": "the end"}, "the end token must be one token"),
        ({"alpha": 7}, "α is 7. Give a value from 0 to 2"),
        ({"width": 11}, "width.*10"),
        ({"steps": 10**9}, "steps.*20"),
    ],
)
def test_a_bad_table_is_refused_by_name(changes, message):
    with pytest.raises(QuizgenError, match=message):
        solved("beam-search", **{"table": START, "width": 2, "steps": 1} | changes)


def test_rows_may_fall_short_or_go_unused():
    table = {"": {"a": 0.5, "b": 0.1}, "a": {"x": 0.3}}
    problem = solved("beam-search", table=table, width=1, steps=2, eos="none")
    assert keys(problem)["best_probability"] == "3/20"
    assert "sums to less than 1" in problem.text


def test_a_softmax_in_floats_may_overshoot_in_its_last_digit():
    table = {"": {"a": 0.7000000000000001, "b": 0.30000000000000004}}
    assert keys(solved("beam-search", table=table, width=1, steps=1))["best"] == "a"


def test_the_smallest_probabilities_survive_the_longest_sequences():
    table = {name: {"a": "1e-9"} for name in ("", "a")}
    beam = solved("beam-search", table=table, context="last", width=2, steps=20)
    forcing = solved("teacher-forcing", table=table, context="last", target="a " * 30)
    assert float(keys(beam)["best_probability"]) == 1e-180
    assert float(keys(forcing)["forced_loss"]) == pytest.approx(20.723266)


@pytest.mark.parametrize(
    ("question", "givens"),
    [("beam-search", {"width": 3, "steps": 2}), ("teacher-forcing", {"target": " ".join(ODD)})],
)
def test_odd_tokens_stay_text(question, givens):
    row = dict(zip(ODD, (0.3, 0.25, 0.2, 0.12, 0.08, 0.05), strict=True))
    problem = solved(question, table=dict.fromkeys(["", *ODD], row), context="last", **givens)
    page = render(problem, format="html", solution=True)
    assert "<zz>" not in page and "&lt;zz&gt;" in page and "$x$" in page
    assert {result.status for result in mark(problem, keys(problem)).values()} == {"correct"}
    assert_oracle_agrees(problem)


def library_with(tmp_path, places):
    folder = tmp_path / "_data" / "phrases"
    folder.mkdir(parents=True)
    (folder / "everyday.yaml").write_text(f"scenes: [{{places: {places}}}]", encoding="utf-8")
    return Library.open(banks=[tmp_path])


PLACES = [" ".join(f"{place}{word}" for word in "vwxyz") for place in "abcdefg"]


def test_a_bank_brings_its_own_words(tmp_path):
    problem = library_with(tmp_path, PLACES).draw("beam-search", seed=(1,))
    assert [word[0] for word in keys(problem)["best"].split()] == ["c", "d", "e"]


@pytest.mark.parametrize(
    ("last", "message"),
    [("p q r s av", "'av' is in this scene twice"), ("p q", "'p q' has fewer than 5 words")],
)
def test_bad_words_are_refused(tmp_path, last, message):
    with pytest.raises(QuizgenError, match=f"everyday.yaml.*{message}"):
        library_with(tmp_path, [*PLACES[:-1], last]).draw("beam-search", seed=(1,))
