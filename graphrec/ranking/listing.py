"""Lists items and sections, with nothing ranked or cut off."""

from collections.abc import Iterator

from graphrec import checks
from graphrec.model import Item
from graphrec.models.cache import UserLoader
from graphrec.models.user import Component
from graphrec.ranking.filters import Filters, Moment
from graphrec.store import lucene
from graphrec.store.retrieval import View


def listing(
    user: UserLoader, about: str | None, query: str | None, section: str | None, since: Moment, until: Moment
) -> Iterator[Item]:
    only = Filters(about=about, since=since, until=until).resolved(user)
    words = None if query is None else lucene.text_query(*lucene.terms(checks.text(query, "A query")))
    return iter(()) if words == "" else View(user.corpus.database, user.name, section, only=only).matching(words)


def _sections(user: UserLoader, _: object) -> list[str]:
    """Those of the items that the reader may see, and of their subscriptions."""
    found = {*View(user.corpus.database, user.name).sections(), *user.history.folders.values()}
    return sorted(sorted(found), key=str.lower)


SECTIONS = Component(_sections)
