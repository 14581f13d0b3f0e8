"""What a user says about a table that does not explain itself."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from quizgen.errors import QuizgenError

DATE_ORDERS = ("day-first", "month-first")


@dataclass(frozen=True)
class Layout:
    """`columns` maps a role (`id`, `email`, `1a`) to a heading, or to `#3` for the third column."""

    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    dates: str | None = None

    @classmethod
    def parse(
        cls, column: Iterable[str] = (), sheet: str | None = None, dates: str | None = None
    ) -> "Layout":
        """From the options `--column ROLE=HEADER`, `--sheet` and `--dates`."""
        columns = {}
        for choice in column:
            role, _, heading = (text.strip() for text in choice.partition("="))
            if not role or not heading:
                raise QuizgenError(
                    f"--column {choice!r} is not ROLE=HEADER",
                    'Write it like --column "id=Student number"',
                )
            columns[role.lower()] = heading
        if dates and dates not in DATE_ORDERS:
            raise QuizgenError(f"--dates {dates!r} is unknown", f"Use {' or '.join(DATE_ORDERS)}")
        return cls(columns, sheet, dates)


NO_OPTIONS = Layout()
