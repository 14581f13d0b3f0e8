import pytest
from jinja2 import Environment

_compiled = {}


@pytest.fixture(autouse=True)
def compile_each_template_once(monkeypatch):
    """Every build opens its own library, and compiling templates is most of a small one."""
    compile_template = Environment.compile

    def remembered(self, source, *names):
        key = (source, *names, self.finalize)
        if key not in _compiled:
            _compiled[key] = compile_template(self, source, *names)
        return _compiled[key]

    monkeypatch.setattr(Environment, "compile", remembered)
