import math
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.marking.display import accepted_text, format_marks, key_text, significant
from quizgen.marking.marker import mark
from quizgen.marking.paths import path_routes
from quizgen.marking.result import Policy
from tests.marking.made import single, status


@pytest.mark.parametrize(
    ("key", "accept", "also"),
    [
        (F(5, 6), (0.8328, 0.8339), (0.83,)),
        (F(1, 5), (0.1995, 0.2005), (0.2,)),
        (F(1, 8), (0.1245, 0.1255), (0.12, 0.13)),
        (F(-1, 8), (-0.1255, -0.1245), (-0.13, -0.12)),
        (F(1), (0.995, 1.005), (1.0,)),
        (F(1234, 10**9), (1.229e-6, 1.239e-6), (1.2e-6,)),
        (F(0), (0, 0), ()),
    ],
)
def test_range_is_half_a_digit_either_side(key, accept, also):
    (part,) = single("real", key).parts
    assert (part.accept, part.also) == (accept, also)


def test_ends_are_included_and_nothing_past_them():
    problem = single("real", F(1, 5))
    typed = ["0.1995", "0.2005", "0.19949", "0.20051"]
    assert [status(problem, text) for text in typed] == ["correct", "correct", "wrong", "wrong"]


def test_two_digits_are_one_value_and_a_part_may_opt_out():
    assert [status(single("real", F(5, 6)), t) for t in ("0.83", "0.831")] == ["correct", "wrong"]
    assert status(single("real", F(5, 6), two_digits=False), "0.83") == "wrong"


def test_zero_never_passes_even_when_rounding_cancels_to_it():
    problem = single("real", F(1, 3) - F(333, 1000), routes=["1/3 - 0.333"])
    assert status(problem, "0") == "wrong"
    assert status(problem, "0.000333") == "correct"


@given(
    st.lists(st.integers(1, 99), min_size=2, max_size=6),
    st.lists(st.booleans(), min_size=13, max_size=13),
    st.sampled_from([ROUND_HALF_UP, ROUND_HALF_DOWN]),
)
def test_rounding_any_steps_by_products_or_logs_loses_nothing(hundredths, rounds, half):
    decimals = [f"0.{n:02}" for n in hundredths]
    problem = single("real", math.prod(map(F, decimals)), routes=path_routes(decimals))
    choices = iter(rounds * 2)

    def step(value):
        return float(Context(3, half).create_decimal(f"{value:.12g}")) if next(choices) else value

    product, total = float(decimals[0]), step(math.log(float(decimals[0])))
    for text in decimals[1:]:
        product, total = step(product * float(text)), step(total + step(math.log(float(text))))
    assert status(problem, repr(product)) == "correct"
    assert status(problem, repr(step(math.exp(total)))) == "correct"


def test_a_route_that_misses_the_key_is_refused():
    with pytest.raises(ValueError, match="does not give the key"):
        single("real", F(1, 2), routes=["1/3"])


def test_a_mistake_that_could_round_to_the_key_is_not_listed():
    mistakes = {"near": 0.8004, "one-digit": F(5, 6), "far": F(3, 5), "again": 0.6, "none": None}
    (part,) = single("real", F(4, 5), mistakes=mistakes).parts
    assert [mistake.name for mistake in part.mistakes] == ["far"]


@pytest.mark.parametrize(("key", "typed"), [(0.519228, "51.9"), (0.519228, "52"), (0.009, "0.9")])
def test_times_100_only_where_the_part_allows_it(key, typed):
    assert status(single("real", key, times_100=True), typed) == "correct"
    assert status(single("real", key), typed) == "wrong"


def test_a_tolerance_widens_the_range_but_never_to_zero():
    def tolerant(typed, share):
        policy = Policy(tolerances={"x": share})
        return mark(single("real", F(-1, 2)), {"x": typed}, policy)["x"].status

    assert [tolerant(t, F(1, 10)) for t in ("-0.45", "-0.55")] == ["correct"] * 2
    assert [tolerant(t, F(1, 10)) for t in ("-0.449", "-0.551")] == ["wrong"] * 2
    assert tolerant("0", F(1)) == "wrong"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.67032, "0.670"),
        (F(4, 5), "0.8"),
        (F(-1235, 10000), "-0.124"),
        (0.9996, "1.00"),
        (1234.5, "1230"),
        (100, "100"),
        (0, "0"),
        (1.2345e-9, "1.23e-9"),
    ],
)
def test_significant_digits(value, text):
    assert significant(value) == text


def test_keys_and_marks_as_people_read_them():
    (sixths,) = single("real", F(5, 6), times_100=True).parts
    assert key_text(sixths) == "5/6 ≈ 0.833"
    assert key_text(sixths, "9/25") == "0.36"
    assert accepted_text(sixths) == "0.8328 to 0.8339, or 0.83 (also times 100)"
    assert accepted_text(single("count", 12).parts[0]) == "12"
    assert [format_marks(m) for m in (F(10), F(0), F(1, 8), F(2, 3))] == ["10", "0", "0.13", "0.67"]
