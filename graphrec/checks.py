"""Checks of the arguments that users pass."""

from datetime import UTC, datetime

from graphrec.errors import InputError

MAX_IDS = 100_000  # item ids in one call


def instant(at: datetime | None) -> datetime:
    """The given time in UTC, or the clock's."""
    if at is None:
        return datetime.now(UTC)
    if not isinstance(at, datetime) or at.utcoffset() is None:
        raise InputError(f"A time must be a datetime with a time zone, such as datetime.now(UTC), not {at!r}.")
    try:
        return at.astimezone(UTC)
    except OverflowError as error:
        raise InputError(f"The time {at} lies outside the calendar. Give one between the years 1 and 9999.") from error


def number(value: float, what: str, low: float, high: float) -> float:
    try:
        if low <= value <= high:
            return float(value)
    except TypeError:
        pass
    raise InputError(f"{what} must be a number from {low} to {high}, not {value!r}.")


def text(value: str, what: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be a text, not {repr(value)[:60]}.")
    return value


def short_text(value: str, what: str, limit: int = 500) -> str:
    """The text with its white space tidied."""
    if not isinstance(value, str) or not value.strip() or len(value) > limit:
        raise InputError(f"{what} must be a text of 1 to {limit} characters, not {repr(value)[:60]}.")
    return " ".join(value.split())


def user_name(name: str | int | None) -> str:
    if name is None:
        raise InputError("This needs a user. Give a name.")
    if isinstance(name, int):
        return str(name)
    short_text(name, "A user's name", 1000)
    return name.strip()
