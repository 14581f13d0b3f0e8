"""Time stamps, kept with all that they might mean, so that no order rests on a guess."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from quizgen.files.layout import DATE_ORDERS

_ISO = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d")
_YEAR_FIRST = re.compile(r"\D*\d{4}")
_CLOCK = re.compile(r"\d:\d\d(:\d\d)?|\dT\d{4}(\d\d)?|\d ?[ap]m\b", re.IGNORECASE)
_SERIAL = re.compile(r"[3-7]\d{4}([.,]\d+)?")  # Days, as a spreadsheet counts them.
_EPOCH = re.compile(r"[1-3]\d{9}(\d{3}|\.\d+)?")
# dateutil reads GMT+1 as POSIX does, an hour behind; Google Forms means an hour ahead.
_GMT_PREFIX = re.compile(r"\b(GMT|UTC) ?(?=[+-]\d)")
_HOUR = timedelta(hours=1)
_ZONES_SPAN = 14 * _HOUR
_LONGEST = 80


@dataclass(frozen=True, slots=True)
class Moment:
    """The time if days come first, and if months do. `span` is how coarse the stamp is.

    `zone` is "UTC" if the readings are in it, else the name on the stamp, or "" for none.
    """

    text: str
    day_first: datetime
    month_first: datetime
    span: timedelta
    zone: str = ""

    def __str__(self) -> str:
        return self.text

    def after(self, other: "Moment") -> bool:
        """Later on every reading. Stamps with no zone are taken to share one."""
        gap = min(self.day_first - other.day_first, self.month_first - other.month_first)
        return gap >= other.span + (timedelta() if self.zone == other.zone else _ZONES_SPAN)


def read_moments(texts: Iterable[str], order: str | None = None) -> dict[str, Moment]:
    """The readable stamps of one column, where a `25/01` settles what `02/01` means."""
    readings = {text: _readings(text) for text in set(texts) if 0 < len(text) <= _LONGEST}
    shown = {reading[1] for reading in readings.values() if reading and reading[1]}
    if order is None and len(shown) == 1:
        order = shown.pop()
    moments = {}
    for text, reading in readings.items():
        if reading:
            moment = reading[0]
            if order:
                time = moment.day_first if order == DATE_ORDERS[0] else moment.month_first
                moment = Moment(text, time, time, moment.span, moment.zone)
            moments[text] = moment
    return moments


def _readings(text: str) -> tuple[Moment, str] | None:
    """The moment, and the date order that the text itself proves, if any."""
    second = timedelta(seconds=1)
    try:
        if _ISO.fullmatch(text):
            time = datetime.fromisoformat(text)
            return Moment(text, time, time, second), ""
        if _SERIAL.fullmatch(text):
            days = float(text.replace(",", "."))
            time = datetime(1899, 12, 30) + round(days * 86400) * second
            return Moment(text, time, time, 24 * _HOUR if text.isdigit() else second), ""
        if _EPOCH.fullmatch(text):
            time = datetime(1970, 1, 1) + int(text[:10]) * second
            return Moment(text, time, time, second, "UTC"), ""
        return _spelt_out(text)
    except (ValueError, ArithmeticError):
        return None


def _spelt_out(text: str) -> tuple[Moment, str] | None:
    from dateutil.parser import parse

    zone = ""

    def note_zone(name: str | None, offset: int | None) -> timezone | None:
        nonlocal zone
        zone = (name or "") if offset is None else "UTC"
        return None if offset is None else timezone(timedelta(seconds=offset))

    def read(*, day_first: bool) -> datetime:
        # Year 4 stands for a missing year, which makes the stamp useless.
        plain = _GMT_PREFIX.sub("", " ".join(text.split()))
        time = parse(plain, default=datetime(4, 1, 1), dayfirst=day_first, tzinfos=note_zone)
        return time.replace(tzinfo=None) - (time.utcoffset() or timedelta())

    month_first = day_first = read(day_first=False)
    if month_first.year < 1990:
        return None
    proves = ""
    if not _YEAR_FIRST.match(text) and (figures := re.search(r"(\d\d?)[./-](\d\d?)[./-]\d", text)):
        first, then = int(figures[1]), int(figures[2])
        if max(first, then) > 12:
            proves = DATE_ORDERS[first < then]
        else:
            day_first = read(day_first=True)
    clock = _CLOCK.search(text)
    span = timedelta(seconds=86400 if not clock else 1 if clock[1] or clock[2] else 60)
    return Moment(text, day_first, month_first, span, zone), proves
