"""Reads dates and times. What one value leaves open is settled by its whole column, or refused."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from email.utils import parsedate_to_datetime
from typing import Literal, NamedTuple
from unicodedata import normalize

from graphrec.errors import InputError
from graphrec.sources.values import is_placeholder, shown
from graphrec.sources.zones import zone_of

_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?!\d)")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_COMPACT_DATE = re.compile(r"(?:19|20)\d\d[01]\d[0-3]\d(?:\d{6})?")
_DATE = re.compile(r"\d{4}|\d[./-] ?\w+[./-] ?\d")
_TIME_OF_DAY = re.compile(r"(?<![\d:+])(?!00:00)\d\d?:\d\d")
_RFC_822 = re.compile(r"\d\d? [A-Z][a-z]{2} 2\d{3} \d\d:\d\d:\d\d (?:GMT|[+-]\d{4})")
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_RECENT = datetime(1990, 1, 1, tzinfo=UTC)

# What a value looks like: a date with or without a time of day, or a number, by its size. Unix time is large.
type Form = Literal["time", "date", "large", "days", "year", "other"]
_FORMS: tuple[Form, ...] = ("time", "date", "large", "days", "year")


class TimeStyle(NamedTuple):
    """How a column writes its times."""

    day_first: bool = False
    usual: Form = "other"
    forms: frozenset[Form] = frozenset()
    any_zone: bool = False  # A time that is some hours out is better than none.

    def read(self, value: object) -> datetime | None:
        """The time in UTC, which is also what a time without a zone is taken to be."""
        if is_placeholder(value):
            return None
        try:
            moment = value if isinstance(value, datetime) else self._parsed(normalize("NFKC", str(value)).strip())
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        except InputError:
            raise
        except (ValueError, ArithmeticError) as error:
            raise InputError(f"{shown(value)} is not a date; write it as 2024-04-03 or 2024-04-03T14:30Z") from error

    def _parsed(self, text: str) -> datetime:
        if (number := _number(text)) is not None:
            return self._counted(number)
        if not text.isdigit():
            with suppress(ValueError):
                return parsedate_to_datetime(text) if _RFC_822.fullmatch(text) else datetime.fromisoformat(text)
        return _spelt_out(text, self.day_first and bool(_DAY_AND_MONTH.search(text)), self.any_zone)

    def _counted(self, number: float) -> datetime:
        """A number unlike the rest of its column must be a likely time in itself, or it strayed there."""
        form = "large" if self.usual == "other" else _size(number)
        if form == "year" and (self.usual == "year" or "date" in self.forms):
            return datetime(int(number), 1, 1, tzinfo=UTC)
        if form == "days" and self.usual != "large":
            moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
        else:
            per_second = next((unit for unit in (1, 10**3, 10**6) if abs(number) < unit * 10**11), 10**9)
            moment = _UNIX_EPOCH + timedelta(seconds=number / per_second)
        if self.usual not in (form, "other") and not _RECENT <= moment <= datetime.now(UTC) + timedelta(days=366):
            raise ValueError("unlike the other times")
        return moment


def infer_time_style(column: Iterable[tuple[str, object]], name: str) -> TimeStyle:
    """The style of a column, given as places and values."""
    examples: dict[str, str] = {}
    forms: Counter[Form] = Counter()
    spans_1970 = False
    for place, value in column:
        text = "" if value is None else str(value).strip()
        if (number := _number(text)) is not None:
            forms[_size(number)] += 1
            spans_1970 = spans_1970 or (number < 0 and _size(number) == "large")
        elif _DATE.search(text):
            forms["time" if _TIME_OF_DAY.search(text) else "date"] += 1
            if not isinstance(value, date) and (match := _DAY_AND_MONTH.search(text)):
                examples.setdefault(_order(int(match[1]), match[2], int(match[3])), f"{shown(text)} on {place}")
    if "day first" in examples and "month first" in examples:
        both = f"day first ({examples['day first']}) and month first ({examples['month first']})"
        raise InputError(f"{name} has dates both {both}; write them as 2024-04-03")
    if "either" in examples and not examples.keys() & {"day first", "month first"}:
        raise InputError(f"In {name}, {examples['either']} may be day first or month first; write dates as 2024-04-03")
    usual = max(_FORMS, key=forms.__getitem__)
    # Small numbers are Unix time too in a column that reaches back before 1970, or that is mostly made of them.
    small = forms["other"] > forms[usual] and not forms.keys() & {"time", "date", "large"}
    unix = small or (spans_1970 and usual == "large")
    return TimeStyle("month first" not in examples, "other" if unix else usual, frozenset(forms))


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) and not _COMPACT_DATE.fullmatch(text) else None


def _size(number: float) -> Form:
    if abs(number) >= 10**8:
        return "large"
    return "year" if 1000 <= number < 2200 else "days" if 10_000 <= number < 80_000 else "other"


def _order(first: int, separator: str, second: int) -> str:
    if second <= 12 < first <= 31:
        return "day first"
    if first <= 12 < second <= 31:
        return "month first"
    # Dates with dots are day first wherever they are the custom.
    return "either" if first != second and max(first, second) <= 12 and separator != "." else "no evidence"


def _spelt_out(text: str, day_first: bool, any_zone: bool) -> datetime:
    from dateutil import parser

    def offset(zone: str | None, seconds: int | None) -> tzinfo | int:
        return zone_of(zone or "UTC", guess=any_zone) if seconds is None else seconds

    # dateutil reads "GMT+2" the POSIX way, as two hours behind, and fills what is missing from `default`.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text[:100])
    moment: datetime = parser.parse(text, default=datetime.min.replace(tzinfo=UTC), dayfirst=day_first, tzinfos=offset)
    if moment.year == 1:
        raise ValueError("no year")
    return moment
