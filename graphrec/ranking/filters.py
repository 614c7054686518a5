"""Narrows what a reader may see to what they asked for, less what they muted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Literal

from graphrec import checks
from graphrec.checks import MAX_IDS
from graphrec.errors import InputError
from graphrec.knowledge import names
from graphrec.models.cache import UserLoader
from graphrec.models.selector import Selector
from graphrec.query.tree import Term
from graphrec.ranking.muting import MUTED
from graphrec.ranking.sections import section_named
from graphrec.store.node_sets import EVERY, NodeSet, packed
from graphrec.store.retrieval import Only, View

type Moment = date | str | None
type Subjects = str | Sequence[str] | None  # concepts, all of which an item must be about


@dataclass(frozen=True)
class Filters:
    """Both ends of the period count: a day given as `until` is included whole."""

    source: str | None = None
    about: Subjects = None
    since: Moment = None
    until: Moment = None
    exclude: Iterable[str] = ()
    include_read: bool = False  # in recommendations; a search always has them
    order: Literal["rank", "date"] = "rank"  # of a search
    correct: bool = True  # whether a search puts a misspelt word right

    def __post_init__(self) -> None:
        if self.order not in ("rank", "date"):
            raise InputError(f"The order is rank or date, not {self.order!r}.")

    def resolved(self, user: UserLoader) -> Only:
        renamed = (feed for feed, name in user.history.feed_names.items() if name == self.source)
        return Only(
            sources=[self.source, *renamed] if self.source else None,
            since=moment(self.since, time.min),
            until=moment(self.until, time.max),
            shown=dict.fromkeys(item_ids(self.exclude), True) or None,
            nodes=None if self.about is None else packed(about_each(user, self.about)),
            unread=dict.fromkeys(user.history.unread, True) or None,
        )


UNFILTERED = Filters()


def view_of(user: UserLoader, section: str | None = None, filters: Filters = UNFILTERED) -> View:
    section = section_named(user, section)
    return View(user.corpus.database, user.name, section, user[MUTED], filters.resolved(user), filters.include_read)


def about_each(user: UserLoader, subjects: Subjects) -> NodeSet:
    nodes, selector = EVERY, Selector(user)
    for subject in [subjects] if isinstance(subjects, str) else subjects or ():
        concept = names.required(user.corpus.database, checks.text(subject, "A concept's name"), user.name)
        nodes &= selector.nodes(Term(concept.uri, "about"))
    return nodes


def item_ids(given: Iterable[str]) -> list[str]:
    """One id, or several, each once."""
    ids = [str(given)] if isinstance(given, str | int) else list(dict.fromkeys(map(str, given or ())))
    if len(ids) > MAX_IDS:
        raise InputError(f"At most {MAX_IDS:,} item ids can be given at once, not {len(ids):,}.")
    return ids


def moment(given: Moment, time_of_day: time) -> datetime | None:
    """A time in UTC. `time_of_day` completes a bare date."""
    try:
        if isinstance(given, str):
            given = (datetime if len(given) > len("2027-01-31") else date).fromisoformat(given)
        if given is None:
            return None
        found = given if isinstance(given, datetime) else datetime.combine(given, time_of_day)
        return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{given!r} is not a date. Write it as 2027-01-31, or 2027-01-31T08:00+01:00.") from error
