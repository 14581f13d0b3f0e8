import pytest
from click.testing import CliRunner
from hypothesis import settings

from quizgen.cli import main

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs quizgen in a scratch folder and checks its exit code: `cli("list", code=0)`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0, typed=None):
        words = [str(argument) for argument in arguments]
        result = CliRunner().invoke(main, words, input=typed, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run
