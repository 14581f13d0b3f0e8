import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.errors import QuizgenError
from tests.families.checks import LEVELS, drawn, keys, mistakes, solved, statuses
from tests.families.recurrent_checks import assert_torch_agrees, torch_lines

SIZE = st.integers(1, 300)
LAYERS = {
    "hidden_size": SIZE,
    "cell": st.sampled_from(["gru", "rnn", "lstm"]),
    "layers": st.integers(1, 6),
    "bidirectional": st.booleans(),
    "biases": st.integers(0, 2),
}
STACKED = {"input_size": 2, "hidden_size": 3, "layers": 2, "bidirectional": True}
COPIER = {"vocabulary": 12, "embedding_size": 32, "hidden_size": 32, "shared_embedding": True}


@pytest.mark.parametrize(
    ("givens", "total"),
    [
        ({"input_size": 10, "hidden_size": 20, "cell": "rnn"}, 640),
        ({"input_size": 10, "hidden_size": 20}, 1920),
        ({"input_size": "10", "hidden_size": "20", "cell": "LSTM"}, 2560),
        ({"input_size": 12, "hidden_size": 3}, 153),
        ({"input_size": 12, "hidden_size": 3, "biases": "1"}, 144),
        (STACKED, 324),
        (STACKED | {"vocabulary": 50, "outputs": 4}, 324),
    ],
)
def test_the_courses_totals(givens, total):
    assert keys(solved("gru-params", **givens))["total"] == str(total)


def test_the_sample_file_is_solved(cli):
    sample = Path(__file__).parents[1] / "samples" / "givens" / "gru-small.yaml"
    problem = json.loads(cli("solve", "gru-params", "--givens", sample, "--json").stdout)
    assert {part["name"]: part["answer"] for part in problem["parts"]}["total"] == "1920"


def test_each_miscount_of_a_stack_has_its_name():
    assert mistakes(solved("gru-params", **STACKED), "total") == {
        "upper-input-h": "270",
        "upper-input-d": "252",
        "one-direction": "135",
        "one-layer": "126",
        "no-state-weights": "216",
        "one-bias": "288",
        "one-block": "108",
        "four-blocks": "432",
    }  # no biases also gives 252, and two blocks 216: the likelier name stands


@given(
    st.fixed_dictionaries(
        LAYERS | {"input_size": SIZE},
        optional={"compare": st.booleans(), "vocabulary": SIZE, "outputs": SIZE},
    )
)
def test_layer_counts_equal_torchs(givens):
    assert_torch_agrees(solved("gru-params", **givens))


@given(
    st.fixed_dictionaries(LAYERS | {"vocabulary": SIZE, "embedding_size": SIZE}),
    st.just({"shared_embedding": True})
    | st.fixed_dictionaries(
        {}, optional={"target_vocabulary": SIZE, "target_embedding_size": SIZE}
    ),
)
def test_encoder_decoder_counts_equal_torchs(givens, target):
    assert_torch_agrees(solved("seq2seq-params", **givens, **target))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("question", ["gru-params", "seq2seq-params"])
def test_drawn_solutions_end_with_lines_that_print_the_keys(question, level):
    for problem in drawn(question, level, 5):
        assert_torch_agrees(problem)
        assert max(map(len, torch_lines(problem).splitlines())) <= 72


def test_the_largest_model_is_counted_and_drawn_in_two_boxes():
    problem = solved("gru-params", input_size=10**6, hidden_size=10**6, layers=100)
    assert keys(problem)["total"] == str(100 * 3 * (2 * 10**12 + 2 * 10**6))
    assert re.findall(r'"label":"(.*?)"', problem.parts[-1].working) == [
        "GRU layer 1",
        "GRU layers 2 to 100",
    ]


def test_a_narrow_second_layer_costs_one_part():
    answers = {"block": 21, "first_layer": 126, "upper_input": 3, "upper_layer": 144, "total": 270}
    assert statuses(solved("gru-params", **STACKED), **answers) == [
        *["correct", "correct", "wrong"],
        *["follow-through"] * 2,
    ]


def test_a_forgotten_direction_is_not_charged_again_for_the_other_cells():
    problem = solved("gru-params", input_size=10, hidden_size=20, bidirectional=True, compare=True)
    found = statuses(problem, block=640, total=1920, rnn_total=640, lstm_total=2560)
    assert found == ["correct", "wrong", "follow-through", "follow-through"]


def test_a_made_up_block_carries_nothing():
    problem = solved("gru-params", input_size=10, hidden_size=20, compare=True)
    assert statuses(problem, block=100, total=300, lstm_total=400) == ["wrong"] * 3


def test_only_hard_stacks_layers():
    for question in ("gru-params", "seq2seq-params", "rnn-shapes"):
        stacked = [{p.givens["layers"] > 1 for p in drawn(question, level, 10)} for level in LEVELS]
        assert stacked == [{False}, {False}, {True}]


def test_an_exam_may_fix_equal_sizes():
    (problem,) = drawn("gru-params", "easy", 1, input_size="64", hidden_size="64", biases="2")
    assert keys(problem)["total"] == "24960"


def test_an_exam_may_fix_one_vocabulary_for_both_sides():
    (problem,) = drawn("seq2seq-params", "standard", 1, vocabulary="100", hidden_size="8")
    assert keys(problem)["output"] == "900"


def test_the_copying_model_by_hand():
    assert keys(solved("seq2seq-params", **COPIER)) == {
        "embeddings": "384",
        "encoder": "6336",
        "handover": "32",
        "decoder": "6336",
        "output": "396",
        "total": "13452",
    }


def test_a_narrow_decoder_costs_one_part():
    problem = solved("seq2seq-params", **COPIER, bidirectional=True)
    answers = {"decoder_size": 32, "decoder": 6336, "output": 396, "total": 19788}
    found = statuses(problem, embeddings=384, encoder=12672, **answers)
    assert found == ["correct", "correct", "wrong", *["follow-through"] * 3]


def test_a_shared_embedding_needs_one_vocabulary():
    with pytest.raises(QuizgenError, match="one vocabulary and one size"):
        solved("seq2seq-params", **COPIER, target_vocabulary=13)


@pytest.mark.parametrize(
    "bad", [{"hidden_size": 0}, {"layers": 101}, {"biases": 3}, {"cell": "transformer"}]
)
def test_impossible_layers_are_refused_by_name(bad):
    with pytest.raises(QuizgenError, match=next(iter(bad))):
        solved("gru-params", **STACKED | bad)
