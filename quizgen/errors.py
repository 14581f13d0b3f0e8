"""The one error that bad input raises, and what its messages are made with."""

from collections.abc import Iterable, Sequence
from os import PathLike


class QuizgenError(Exception):
    """Bad input. Reads as ``file, place: problem. Remedy.``"""

    def __init__(
        self,
        problem: str,
        remedy: str = "",
        file: str | PathLike[str] | None = None,
        place: str | None = None,
    ) -> None:
        super().__init__(problem, remedy, file, place)
        self.problem, self.remedy, self.file, self.place = problem, remedy, file, place

    def __str__(self) -> str:
        where = ", ".join(str(item) for item in (self.file, self.place) if item)
        sentences = (text if text.endswith((".", "?")) else f"{text}." for text in self._texts())
        return (f"{where}: " if where else "") + " ".join(sentences)

    def _texts(self) -> list[str]:
        return [text for text in (self.problem, self.remedy) if text]

    def at(self, file: str | PathLike[str] | None, place: str | None = None) -> "QuizgenError":
        """The same error, located, unless it already names a file."""
        if self.file:
            return self
        places = ", ".join(item for item in (place, self.place) if item)
        return QuizgenError(self.problem, self.remedy, file, places or None)


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A remedy for an unknown name: the nearest known one, else `otherwise`, else all of them."""
    import difflib

    names = list(known)
    if close := difflib.get_close_matches(word[:80].lower(), names, n=1):
        return f"Did you mean {close[0]!r}?"
    return otherwise or f"Use one of: {', '.join(names)}"


def quoted(text: str, longest: int = 60) -> str:
    """A user's text in a message: short, and with no control characters."""
    return repr(text if len(text) <= longest else f"{text[: longest - 1]}…")


def abridged(names: Sequence[str], most: int = 10) -> str:
    """`a, b, c and 4 more`."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
