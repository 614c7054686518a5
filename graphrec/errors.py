"""Every error that a user can cause. Messages are one line: the cause, then the way out."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class GraphrecError(Exception):
    """The base of all of graphrec's errors."""


class InputError(GraphrecError, ValueError):
    """A file, an argument or a setting cannot be used as given."""


class NotFoundError(GraphrecError, LookupError):
    """The item, concept, feed or user that was named does not exist."""


class FetchError(GraphrecError):
    """An address could not be fetched."""


class SetupError(GraphrecError):
    """Something that graphrec runs on could not be downloaded or started."""


class DatabaseError(GraphrecError):
    """Neo4j cannot be reached, or refused the work."""


class QueryError(GraphrecError):
    """A user's own Cypher is wrong, not read-only, or past a limit."""


@contextmanager
def explaining(
    problem: str, advice: str = "Choose a home that you can write to.", kind: type[GraphrecError] = SetupError
) -> Iterator[None]:
    """Turn the system's errors into one line with the problem, its cause and the way out."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            advice = "Free some space, then try again."
        raise kind(f"{problem}: {error.strerror}. {advice}") from error


def home_has_gone(home: Path) -> str:
    return f"The home {home} was moved or deleted while in use. Put it back, or start again in its new place."
