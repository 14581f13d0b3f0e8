"""Draw and solve: a family's output becomes a finished problem."""

from quizgen.compose.library import Library, default_library

__all__ = ["Library", "default_library"]
