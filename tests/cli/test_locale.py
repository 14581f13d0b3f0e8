"""The commands in an ASCII locale, where any text read or written by its default would fail."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="file names are always Unicode")

ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.fixture
def run(tmp_path):
    (tmp_path / "exam.yaml").write_text("title: Épreuve α\nquestions: [bleu]", encoding="utf-8")

    def command(line, **settings):
        call = [sys.executable, "-m", "quizgen", *line.split()]
        env = os.environ | ASCII | settings
        return subprocess.run(call, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")

    return command


def test_names_and_answers_keep_their_letters(run, tmp_path):
    (tmp_path / "class.csv").write_text("id,name,1a\n1,Zoë 王,½ or ¼", encoding="utf-8")
    assert run("build exam.yaml --roster class.csv -o x").returncode == 0
    assert run("grade x class.csv").returncode == 0
    assert "½ or ¼" in run("review x --list").stdout
    for name in ("papers/1.md", "marks.csv", "feedback/1.html"):
        assert "Zoë 王" in (tmp_path / "x" / name).read_text(encoding="utf-8")


def test_an_id_that_the_locale_cannot_name_a_file_by(run, tmp_path):
    (tmp_path / "class.csv").write_text("id\nzoë", encoding="utf-8")
    build = "build exam.yaml --roster class.csv -o x"
    refused = run(build)
    assert (refused.returncode, "Set PYTHONUTF8=1" in refused.stderr) == (2, True)
    assert run(build, PYTHONUTF8="1").returncode == 0
