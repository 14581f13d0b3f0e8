from itertools import combinations

import pytest

from quizgen.errors import QuizgenError
from quizgen.exam.codes import MAX_VARIANTS, parse_code, variant_codes


def slips(code):
    for place in range(len(code)):
        yield from (code[:place] + digit + code[place + 1 :] for digit in "0123456789")
    for first, second in combinations(range(len(code)), 2):
        digits = list(code)
        digits[first], digits[second] = digits[second], digits[first]
        yield "".join(digits)


def test_no_wrong_digit_or_swap_gives_another_code():
    codes = set(variant_codes("exam", MAX_VARIANTS))
    assert len(codes) == MAX_VARIANTS
    assert not any(code.startswith("0") for code in codes)
    assert all(slip == code or slip not in codes for code in codes for slip in slips(code))


def test_more_variants_keep_the_earlier_codes():
    assert variant_codes("exam", 900)[:8] == variant_codes("exam", 8)
    assert variant_codes("exam", 8) != variant_codes("another", 8)


# By hand: 1·1 + 2·2 + 3·2 + 4·0 = 11.
@pytest.mark.parametrize(
    "typed",
    ["1220", " 12 20", "12-20", "Variant 1220", "variant-1220", "1220.0", "1,220", "１２２０"],
)
def test_codes_are_read_as_typed(typed):
    assert parse_code(typed) == "1220"


@pytest.mark.parametrize("typed", [*sorted(set(slips("1220")) - {"1220"}), "", "122", "abc"])
def test_a_mistyped_code_is_refused(typed):
    with pytest.raises(QuizgenError, match="is mistyped"):
        parse_code(typed)
