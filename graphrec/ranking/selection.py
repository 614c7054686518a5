"""Expressions as they are typed and stored: what a bare name stands for, and what an expression selects."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from graphrec import checks
from graphrec.annotation.embeddings import embed_interest, pack
from graphrec.errors import NotFoundError
from graphrec.knowledge import names
from graphrec.model import Concept, Interest, Item
from graphrec.models.cache import UserLoader
from graphrec.models.features import Features
from graphrec.models.selector import Selector
from graphrec.query.syntax import parse, parse_or_words, quoted
from graphrec.query.tree import Expression, Term, bare_words
from graphrec.ranking.match_reasons import selected_for
from graphrec.store import concepts, lucene, selection
from graphrec.store.mutes import about
from graphrec.store.retrieval import View
from graphrec.words import WORD, fold

SAMPLED = 20  # items, to tell whether a text is a source's whole name


@dataclass(frozen=True)
class Selected:
    """What an expression selects of all that a user may see."""

    expression: str
    total: int
    items: list[Item]  # the newest


def checked(user: UserLoader, expression: Expression) -> Expression:
    return names.checked(user.corpus.database, expression, user.name)


def meaning(user: UserLoader, text: str) -> tuple[Concept | None, str | None]:
    """The concept that a text names, and an expression for its words and for any source that it names."""
    if ":" in text and (concept := concepts.get(user.corpus.database, text, user.name)):
        return concept, None
    if not bare_words(checked(user, parse(text))) or not _could_be_a_name(text):
        return None, text
    concept, source = names.named(user.corpus.database, text, user.name), _is_source(user, text)
    # A name is not a form of some word: Windows is not window.
    words = quoted(text) if source or (concept and (" " in text or concept.kind != "topic")) else text
    return concept, f"source:{quoted(text)} OR {words}" if source else words


def followed(user: UserLoader, text: str) -> tuple[Concept | None, bool]:
    """The concept that an interest names, and whether it is a filter instead."""
    concept = names.named(user.corpus.database, text, user.name)
    if concept and text in (concept.uri, concept.label):
        return concept, False
    if any(one.label == text and not (one.uri or one.is_filter) for one in user.history.interests):
        return concept, False  # It was stored as plain words, and only its weight changes.
    return (concept, False) if bare_words(checked(user, parse(text))) else (None, True)


def stated_interest(user: UserLoader, text: str, weight: float) -> tuple[Interest, Interest, bytes | None]:
    """An interest as it is listed, the same with the words that were typed as its label, and its embedding."""
    text, weight = checks.short_text(text, "An interest"), checks.number(weight, "A weight", -1, 1)
    concept, is_filter = followed(user, text)
    typed = Interest(text, weight, concept.uri if concept else None, is_filter=is_filter)
    embedding = None if is_filter else pack(embed_interest(text, concept, user.corpus.revisions.languages))
    return replace(typed, label=concept.label) if concept else typed, typed, embedding


def resolved(user: UserLoader, text: str) -> str:
    """The expression to store for what a user typed."""
    concept, words = meaning(user, checks.short_text(text, "An expression"))
    return about(concept.uri, words) if concept else words or text


def selected(user: UserLoader, expression: str, limit: int) -> Selected:
    count, refs = View(user.corpus.database, user.name).counted(Selector(user).nodes(parse_or_words(expression)), limit)
    return Selected(expression, count, list(user.corpus.cards(refs, user.name).values()))


def visible_item(user: UserLoader, item_id: str) -> Features:
    for item in user.corpus.features(View(user.corpus.database, user.name).named([str(item_id)])).values():
        return item
    raise NotFoundError(f"There is no item with the id {item_id!r}.")


def matching(user: UserLoader, expression: str, ids: Iterable[str]) -> dict[str, str]:
    """Those of these items that the user may see and an expression selects, each with the reason."""
    tree, selector = parse_or_words(expression), Selector(user)
    refs = View(user.corpus.database, user.name).among(selector.nodes(tree)).named(ids)
    return {id: selected_for(user, selector, tree, item) for id, item in user.corpus.features(refs).items()}


def _could_be_a_name(text: str) -> bool:
    """With a symbol at an end, as `[review]` has, a text is meant letter for letter."""
    words = WORD.findall(text)
    return bool(words) and text.startswith(words[0]) and text.endswith(words[-1])


def _is_source(user: UserLoader, text: str) -> bool:
    database, name = user.corpus.database, fold(text)
    if any(fold(title) == name for feed in selection.feed_names(database, user.name) for title in feed.titles):
        return True
    found = View(database, user.name).search_whole(lucene.published_by(Term(text)), SAMPLED).values()
    return any(fold(one.card.source or "") == name or name in lucene.domains(one.card) for one in found)
