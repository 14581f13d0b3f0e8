"""Files as text."""

from pathlib import Path

from quizgen.errors import QuizgenError


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise QuizgenError(f"cannot be read ({error.strerror})", "Check the path", path) from error
