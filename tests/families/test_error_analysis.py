import math
from functools import reduce
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quizgen
from quizgen.compose import default_library
from tests.families import numeric_checks as checks
from tests.families.checks import LEVELS, keys, mistakes, rounded
from tests.families.numeric_checks import drawn, statuses

SIDES = ("human", "search")
# By hand, per token: A is -0.80 against -0.92, B -0.6 against -0.8, and C -1.2 against -1.
EXAMPLE = {
    "by_token": {"human": [0.5, 0.6, 0.3], "search": [0.4, 0.4]},
    "errors": [
        {"human": -6, "human_length": 10, "search": -4, "search_length": 5},
        {"human": -6, "human_length": 5, "search": -8, "search_length": 8},
    ],
    "alpha": 1,
    "earlier_search": 7,
    "earlier_model": 7,
}


def test_an_example_by_hand():
    problem = quizgen.solve("error-analysis", EXAMPLE)
    typed = {"human_score": -0.803, "search_score": -0.916, "blame": "A, B"}
    checks.assert_all_correct(problem, typed | {"search_total": 9, "next": "A"})
    assert mistakes(problem, "blame") == {"not-normalised": "C"}
    plain = keys(quizgen.solve("error-analysis", EXAMPLE | {"alpha": 0}))
    assert (plain["blame"], plain["search_total"], plain["next"]) == ("C", "8", "B")


def test_a_tie_is_the_models_fault():
    problem = quizgen.solve("error-analysis", {"by_token": {"human": [0.2, 0.3], "search": 0.06}})
    blame = problem.parts[2]
    assert [option.name for option in blame.options if option.letter == blame.answer] == ["none"]
    assert "a tie" in blame.working


def test_equal_shares_say_so():
    errors = [{"human": -1, "search": -2}, {"human": -2, "search": -1}]
    assert "tie at 1 each" in quizgen.solve("error-analysis", {"errors": errors}).parts[-1].working


ERROR = st.fixed_dictionaries(
    dict.fromkeys(SIDES, st.integers(-12, 0).map(lambda n: n / 2))
    | {f"{side}_length": st.integers(1, 6) for side in SIDES}
)
TOKENS = st.lists(st.sampled_from([1e-9, 0.1, 0.25, "1/3", 0.5, 1]), min_size=1, max_size=5)


@given(
    st.fixed_dictionaries(
        {
            "errors": st.lists(ERROR, min_size=1, max_size=6),
            "by_token": st.none() | st.fixed_dictionaries(dict.fromkeys(SIDES, TOKENS)),
            "alpha": st.sampled_from([0, 0.5, 0.7, 1]),
            "earlier_search": st.integers(0, 3),
            "earlier_model": st.integers(0, 3),
        }
    )
)
def test_any_givens_agree_with_torch(givens):
    pytest.importorskip("torch")
    checks.assert_oracle_agrees("error-analysis", givens)


def by_products(probabilities):
    return rounded(math.log(reduce(lambda so_far, more: rounded(so_far * more), probabilities)))


def by_logs(probabilities):
    return reduce(lambda so_far, more: rounded(so_far + rounded(math.log(more))), probabilities, 0)


@pytest.mark.parametrize("log_p", [by_products, by_logs])
@pytest.mark.parametrize("level", LEVELS)
def test_rounding_every_step_loses_nothing(level, log_p):
    for problem in drawn("error-analysis", level):
        givens = problem.givens
        outputs = [[(log_p(each), len(each)) for each in givens["by_token"].values()]]
        outputs += [[(e[s], e[f"{s}_length"] or 1) for s in SIDES] for e in givens["errors"]]
        scores = [
            [rounded(log / rounded(size ** givens["alpha"])) for log, size in two]
            for two in outputs
        ]
        blamed = ["ABCDEF"[at] for at, (human, search) in enumerate(scores) if human > search]
        search = givens["earlier_search"] + len(blamed)
        model = givens["earlier_model"] + len(scores) - len(blamed)
        assert search != model
        typed = {"human_score": scores[0][0], "search_score": scores[0][1]}
        typed |= {"blame": ", ".join(blamed), "search_total": search}
        checks.assert_all_correct(problem, typed | {"next": "A" if search > model else "B"})


def test_a_wrong_score_is_followed_through_to_the_decision():
    problem = quizgen.solve("error-analysis", EXAMPLE)
    typed = {"human_score": -1.2, "search_score": -0.916, "blame": "B", "search_total": 8}
    found = statuses(problem, typed | {"next": "B"})
    assert list(found.values()) == ["wrong", "correct", *["follow-through"] * 3]
    assert statuses(problem, {"search_total": 3, "next": "B"})["next"] == "wrong"


def test_no_shortcut_gives_the_blame_or_the_decision_away():
    problems = drawn("error-analysis", "standard", 200)
    rows = [
        (error, letter in keys(problem)["blame"])
        for problem in problems
        for letter, error in zip("BCDE", problem.givens["errors"], strict=True)
    ]
    longer = fmean((e["human_length"] > e["search_length"]) == blamed for e, blamed in rows)
    likelier = fmean((e["human"] > e["search"]) == blamed for e, blamed in rows)
    tallies = [(p.givens["earlier_search"] - p.givens["earlier_model"], p) for p in problems]
    leader = fmean((lead > 0) == (keys(p)["next"] == "A") for lead, p in tallies if lead)
    assert [longer, likelier, leader] == pytest.approx([0.5] * 3, abs=0.12)


@pytest.mark.parametrize(
    ("givens", "message"),
    [
        ({}, "no error to analyse"),
        ({"errors": [{"human": -1, "search": -2}], "alpha": 1}, "needs lengths"),
        ({"errors": [{"human": 0.2, "search": -2}]}, "from -10000 to 0"),
        ({"by_token": {"human": [0], "search": [1]}}, "0 is out of range"),
    ],
)
def test_impossible_givens_are_refused(givens, message):
    checks.assert_refused("error-analysis", givens, message)


def test_too_little_normalisation_admits_no_fair_draw():
    with pytest.raises(quizgen.QuizgenError, match="reverses no comparison"):
        default_library().draw("error-analysis", seed=(1,), settings={"alpha": 0.01})
