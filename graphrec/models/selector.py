"""Which items an expression selects. Searches, exports, mutes, follows and alerts all ask here."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property, reduce
from operator import and_, or_

from graphrec import folders
from graphrec.knowledge import names
from graphrec.models.cache import UserLoader
from graphrec.query.analysis import tokens
from graphrec.query.syntax import is_age, moment_of
from graphrec.query.tree import And, Expression, Not, Or, Term, terms
from graphrec.store import lucene, selection
from graphrec.store.node_sets import NodeSet, contains
from graphrec.store.retrieval import View
from graphrec.words import fold


class Selector:
    """Its sets hold others' private items too, so only a `View` may turn them into anything that a user sees."""

    def __init__(self, user: UserLoader) -> None:
        self._user, self._database = user, user.corpus.database
        self._known: dict[Expression, NodeSet] = {}

    def nodes(self, expression: Expression) -> NodeSet:
        if expression not in self._known:
            self._known[expression] = self._select(expression)
        return self._known[expression]

    def evidence(self, expression: Expression, node: int) -> Iterator[Term]:
        """The terms that an item meets, and that it is selected for."""
        if contains(self.nodes(expression), [node])[0]:
            match expression:
                case Term():
                    yield expression
                case And(parts) | Or(parts):
                    for part in parts:
                        yield from self.evidence(part, node)

    def _select(self, expression: Expression) -> NodeSet:
        match expression:
            case Term():
                return self._any([expression])
            case Not(part):
                return ~self.nodes(part)
            case And(parts):
                return reduce(and_, map(self.nodes, parts))
            case Or(parts):  # A thousand mutes are one of these.
                others = (self.nodes(part) for part in parts if not isinstance(part, Term))
                return reduce(or_, others, self._any(part for part in parts if isinstance(part, Term)))

    def _any(self, wanted: Iterable[Term]) -> NodeSet:
        user, database, found = self._user, self._database, 0
        queries: list[str] = []
        links = defaultdict[str, list[str]](list)
        for term in filter(lambda term: term.tokens, wanted):
            value = fold(term.text)
            if term.is_text:
                queries.append(lucene.having(term, user.corpus.revisions.languages))
            match term.field:
                case "lang":
                    queries.append(lucene.written_in(value))
                case "source":
                    queries.append(lucene.published_by(term))
                    links["feeds"] += (feed.url for feed in self._feeds if _names_feed(feed, term))
                case "tag":
                    links["tags"] += (tag for tag in user.history.tags if fold(tag) == value)
                case "section":
                    links["sections"] += (one for one in View(database, user.name).sections() if fold(one) == value)
                    links["feeds"] += (feed for feed, one in user.history.folders.items() if _is_in(one, value))
                case "about":
                    links["concepts"] += self._concept(term.text)
                case "is":
                    marked = selection.marked(database, user.name, value.removeprefix("un"))
                    found |= ~marked if value == "unread" else marked
                case "after" | "before":
                    moment = moment_of(term.text, datetime.fromtimestamp(user.now, UTC))
                    found |= selection.dated(database, **{"start" if term.field == "after" else "end": moment})
        if any(links.values()):
            links["concepts"] = list(user.corpus.under(links["concepts"]))
            found |= selection.linked(database, user.name, **links)
        return found | selection.with_words(database, user.name, queries) if queries else found

    def _concept(self, text: str) -> list[str]:
        """One that has gone since its name was stored selects nothing."""
        if ":" in text and " " not in text:
            return [text]
        return [concept.uri] if (concept := names.named(self._database, text, self._user.name)) else []

    @cached_property
    def _feeds(self) -> list[selection.FeedNames]:
        return selection.feed_names(self._database, self._user.name)


def one_of_each_kind(expressions: Iterable[Expression]) -> list[Term]:
    """A few terms that have the same `cache_key` as all of these."""
    used = (term for one in expressions for term in terms(one, wanted=None))
    return list({(term.field, is_age(term.text)): term for term in used}.values())


def cache_key(user: UserLoader, expressions: Iterable[Expression]) -> Hashable:
    """While it stays the same, so does what these select. Most do not depend on what the reader has just clicked."""
    revisions, used = user.corpus.revisions, [term for one in expressions for term in terms(one, wanted=None)]
    personal = any(term.field in ("is", "tag", "section") for term in used)
    feeds = any(term.field == "source" for term in used) and user.history.feeds
    aging = any(term.field in ("after", "before") and is_age(term.text) for term in used)
    shared = revisions.lineage, revisions.items, revisions.names, revisions.ontology, user.history.articles
    return (*shared, personal and revisions.user, feeds, aging and user.now // 60) if used else None


def _is_in(path: str, section: str) -> bool:
    """Whether a folder, or one around it, has this path or this name of its own."""
    return any(section in (fold(one), fold(folders.label(one))) for one in folders.lineage(path))


def _names_feed(feed: selection.FeedNames, term: Term) -> bool:
    name = Term(term.text, exact=True)
    return term.text in (feed.url, feed.address) or any(name.places(tokens(title)) for title in feed.titles)
