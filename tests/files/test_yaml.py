from typing import Literal

import pytest
from pydantic import Field, field_validator

from quizgen.errors import QuizgenError
from quizgen.files.yaml import Model, load_yaml, parse_yaml, place_of, validate


class Item(Model):
    name: str
    level: Literal["easy", "hard"] = "easy"
    marks: int = Field(1, ge=1)

    @field_validator("name")
    @classmethod
    def _check(cls, name):
        if name == "x":
            raise ValueError("x is taken. Choose another")
        return name


class Paper(Model):
    items: list[Item] = Field(min_length=1, max_length=2)
    pair: tuple[int, int] | None = None


def test_scalars_stay_as_typed():
    assert parse_yaml("a: [007, no, 0.10, ~]\non:\n", "f") == {
        "a": ["007", "no", "0.10", "~"],
        "on": "",
    }


def test_aliases_merges_and_pasted_spaces():
    text = "a:\xa0&x {p: 1, q: 2}\nb:\n\xa0\xa0<<: *x\n\xa0\xa0q: 3\xa0m\n---\n"
    assert parse_yaml(text, "f")["b"] == {"p": "1", "q": "3\xa0m"}


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
ITEM = "items:\n  - name: a\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "f: is empty. It needs items."),
        (
            ITEM + "  - nmae: b\n",
            "f, line 3, items[2].nmae: unknown key 'nmae'. Did you mean 'name'?",
        ),
        (ITEM + "    zzz: 1\n", "Use one of: name, level, marks"),
        (ITEM + "  - marks: 2\n", "f, line 3, items[2]: 'name' is missing. Add 'name: …'."),
        (ITEM + "    level: Hard\n", "level: 'Hard' is not a choice here. Did you mean 'hard'?"),
        (ITEM + "    marks: two\n", "line 3, items[1].marks: should be a whole number, not 'two'."),
        (ITEM + "    marks: 0\n", "should be at least 1 (it is '0')"),
        (ITEM + "pair: [1]\n", "line 3, pair: has too few items"),
        ("items:\n  - name: x\n", "f, line 2, items[1].name: x is taken. Choose another."),
        ("items: a\n", "should be a list, not 'a'"),
        ("items: []\n", "items: is empty"),
        (ITEM + "  - name: b\n" * 2, "over the limit of 2 items"),
        ("- a\n", "should be keys with values, not a list"),
        (ITEM + "    name: b\n", "line 3: the key 'name' is already on line 2"),
        ("items:\n\t- name: a\n", "line 2: is indented with a tab"),
        ("a: 1\nb: Week 8: quiz\n", "line 2: is not valid YAML (mapping values"),
        ("a: 'open\nb: 2\nc: 3\n", "line 1: is not valid YAML (found unexpected end of stream)"),
        ('a: "\\sqrt"\n', "Use single quotes"),
        ("```yaml\na: 1\n", "line 1: is a code fence"),
        ("a: 1\nb: \x07\n", "line 2: holds a control character"),
        ("a: 1\n---\nb: 2\n", "line 3: a second document starts"),
        ("a: {{ x }}\n", "a key is a list or a mapping"),
        ("a: &a [*a]\n", "*a refers to nothing above it"),
        pytest.param(LAUGHS, "limit of 30,000 YAML values", id="laughs"),
        pytest.param(
            "a: &a x\nb: [" + "*a, " * 201 + "]", "limit of 200 YAML aliases", id="aliases"
        ),
        pytest.param("[" * 5000, "limit of 30 levels", id="depth"),
        pytest.param("#" * 500_001, "limit of 500,000 characters", id="length"),
    ],
)
def test_errors_name_the_place_and_the_remedy(text, message):
    with pytest.raises(QuizgenError) as raised:
        load_yaml(Paper, text, "f")
    assert message in str(raised.value)


def test_places():
    assert place_of(ITEM + "  - name: b\n", ("items", 1, "level")) == "line 3, items[2].level"
    with pytest.raises(QuizgenError, match=r"^items\[1\]: 'name' is missing"):
        validate(Paper, {"items": [{}]})
