"""Markdown for people to read as it stands."""

import re

_FIGURE_DATA = re.compile(r"^([ >]*`{3,})figure \S+\n[ >]*\{.*\n", re.MULTILINE)


def to_plain(markdown: str) -> str:
    """A diagram loses its data and keeps its text."""
    return _FIGURE_DATA.sub(r"\1text\n", markdown) if "`figure " in markdown else markdown
