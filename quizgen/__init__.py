"""Draw, solve, mark and render Week 8 problems."""

from typing import TYPE_CHECKING, Any

from quizgen.errors import QuizgenError

if TYPE_CHECKING:
    from quizgen.api import draw, mark, render, solve

__all__ = ["QuizgenError", "draw", "mark", "render", "solve"]


def __getattr__(name: str) -> Any:
    # Loaded on use, so that a command pays only for the packages it needs.
    if name in __all__:
        from quizgen import api

        return getattr(api, name)
    raise AttributeError(f"module 'quizgen' has no attribute {name!r}")
