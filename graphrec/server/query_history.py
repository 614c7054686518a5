"""What this user last ran in the explorer, whether or not it worked."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from graphrec.errors import NotFoundError
from graphrec.server.formatting import anchor
from graphrec.server.state import user

KEY = "explorer history"
LENGTH = 50
CHARACTERS = 500_000  # in all
SECONDS = 90 * 24 * 3600  # since the last query


class Question(NamedTuple):
    """What is in the editor."""

    query: str = ""
    parameters: str = ""


class Run(NamedTuple):
    question: Question
    at: datetime

    @property
    def id(self) -> str:
        return anchor(ascii(self.question))


def runs() -> list[Run]:
    """The newest first."""
    return [Run(Question(*texts), datetime.fromtimestamp(at, UTC)) for texts, at in user().transients.get(KEY) or ()]


def find(id: str) -> Question:
    for run in runs():
        if run.id == id:
            return run.question
    raise NotFoundError(f"That query has left the history, which holds the last {LENGTH}. Save those that you need.")


def record(question: Question) -> None:
    if question.query.strip():
        latest = [Run(question, datetime.now(UTC)), *(run for run in runs() if run.question != question)]
        user().transients.set(KEY, [(run.question, run.at.timestamp()) for run in _fitting(latest)], SECONDS)


def clear() -> None:
    user().transients.set(KEY, [], 0)


def _fitting(latest: list[Run]) -> Iterator[Run]:
    room = CHARACTERS
    for run in latest[:LENGTH]:
        if room > 0:
            yield run
        room -= sum(map(len, run.question))
