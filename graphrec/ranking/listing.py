"""Lists items, with nothing ranked or cut off."""

from collections.abc import Iterator

from graphrec import checks
from graphrec.model import ListedItem
from graphrec.models.cache import UserLoader
from graphrec.models.selector import Selector
from graphrec.query.syntax import parse_or_words
from graphrec.ranking.filters import Filters, Moment, Subjects, about_each
from graphrec.ranking.sections import section_named
from graphrec.ranking.selection import checked
from graphrec.store.retrieval import View


def listing(
    user: UserLoader, about: Subjects, query: str | None, section: str | None, since: Moment, until: Moment
) -> Iterator[ListedItem]:
    nodes = about_each(user, about)
    if query is not None:
        nodes &= Selector(user).nodes(checked(user, parse_or_words(checks.text(query, "A query"))))
    period = Filters(since=since, until=until).resolved(user)
    return View(user.corpus.database, user.name, section_named(user, section), only=period).listed(nodes)
