"""Says how an item matched a search or an expression."""

from collections.abc import Iterable, Sequence

from graphrec.models.cache import UserLoader
from graphrec.models.features import Features
from graphrec.models.selector import Selector
from graphrec.query.analysis import Token, tokens
from graphrec.query.syntax import is_age
from graphrec.query.tree import Expression, Term

NAMED = 4  # words; a reason does not list more

_FIELDS = {
    "title": "has “{}” in the title",
    "summary": "has “{}” in the summary",
    "author": "is by {}",
    "tag": "is tagged “{}”",
    "source": "is from {}",
    "section": "is in the section {}",
    "lang": "is in the language “{}”",
    "about": "is about {}",
    "after": "is after {}",
    "before": "is before {}",
    "is": "is {}",
}


def has_words(words: Sequence[Term], item: Features, languages: Iterable[str], *, every: bool) -> str:
    """Names the words as the item has them. Its content is not at hand."""
    if every and len(words) > NAMED:
        return "Has all the words that you searched for"
    title = tokens(item.title)
    in_title = [_as_found(term, title, languages) for term in words]
    summary = [] if all(in_title) else tokens(" . ".join([item.summary, *item.authors, *item.tags]))
    found = [one or _as_found(term, summary, languages) for one, term in zip(in_title, words, strict=True)]
    if every:
        place = " in the title" if all(in_title) else "" if any(found) else " in its text"
        return f"Has {_listed(one or term.text for one, term in zip(found, words, strict=True))}{place}"
    if some := list(filter(None, found)):
        return f"Has {_listed(some[:NAMED])}" + ", but not all of your words" * (len(some) < len(words))
    return "Has some of your words in its text or its address"


def selected_for(user: UserLoader, selector: Selector, expression: Expression, item: Features) -> str:
    met = list(dict.fromkeys(selector.evidence(expression, item.node)))
    words = [term for term in met if term.field is None]
    clauses = [has_words(words[:NAMED], item, user.corpus.revisions.languages, every=True)] if words else []
    clauses += (_clause(user, term) for term in met if term.field)
    text = ", and ".join(clauses) or "has nothing that you ruled out"
    return text[0].upper() + text[1:]


def _clause(user: UserLoader, term: Term) -> str:
    if term.field in ("after", "before") and is_age(term.text):
        return f"is {'less' if term.field == 'after' else 'more'} than {term.text} old"
    label = user.corpus.usage([term.text])[term.text].label if term.field == "about" else ""
    return _FIELDS[term.field or ""].format(label or term.text)


def _as_found(term: Term, text: list[Token], languages: Iterable[str]) -> str | None:
    found = [text[start] for start in term.places(text, languages)] if term.tokens else []
    if not found or len(term.tokens) > 1:
        return term.text if found else None
    return max(found, key=lambda token: token.form == term.tokens[0].form).written


def _listed(words: Iterable[str]) -> str:
    *others, last = (f"“{word}”" for word in words)
    return f"{', '.join(others)} and {last}" if others else last
