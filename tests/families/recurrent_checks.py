"""What the tests of the recurrent families share."""

import ast
import contextlib
import io
import re

import pytest

from tests.families.checks import keys


def torch_lines(problem):
    (code,) = re.findall(r"```python\n(.*)\n```\Z", problem.closing, re.DOTALL)
    return code


def printed_by_torch_lines(problem):
    """By part name. A line is a name and a value; a list gives the parts r1, r2…"""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(torch_lines(problem), {})
    found = {}
    for line in output.getvalue().splitlines():
        words, text = re.fullmatch(r"([a-z ]+) (.+)", line).groups()
        name, value = words.replace(" ", "_"), ast.literal_eval(text)
        values = value if isinstance(value, list) else [value]
        found |= {name + str(n + 1) * (len(values) > 1): item for n, item in enumerate(values)}
    return found


def assert_torch_agrees(problem):
    """Both the oracle and the solution's own lines must give every key, and no other."""
    pytest.importorskip("torch").set_num_threads(1)  # more only wait, on tensors this small
    from quizgen.lab.oracles import compare, oracle_for

    for found in (oracle_for(problem).keys(problem.givens), printed_by_torch_lines(problem)):
        assert found.keys() == keys(problem).keys()
        assert compare(problem, found) == []
