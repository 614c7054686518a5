"""Items' text and addresses, made safe and short enough to show."""

from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from graphrec.model import Item
from graphrec.query.analysis import TOKEN, token_of
from graphrec.query.syntax import parse_or_words
from graphrec.query.tree import Term, terms
from graphrec.sources.addresses import may_hold_login, web_link, without_credentials, without_tracking
from graphrec.sources.nesting import MAX_VALUES, TooDeepError, is_too_deep

__all__ = [
    "is_too_deep",
    "may_hold_login",
    "web_link",
    "without_credentials",
    "without_tracking",
]  # besides what is defined here

EXCERPT = 240  # characters
SEARCHED = 20_000  # characters of a text in which matches are marked
TOO_DEEP = str(TooDeepError("The request", MAX_VALUES))


def headline(item: Item) -> str:
    return item.title or excerpt(item.summary or item.content, length=80) or "Untitled"


def snippet(item: Item, query: str = "") -> str:
    """From the summary, unless only the content has a match to show."""
    texts = [text for text in (item.summary, item.content) if text] or [""]
    shown = (text for text in texts if len(texts) > 1 and any(_matches(text, query)))
    return excerpt(texts[0] if any(_matches(item.title, query)) else next(shown, texts[0]), query)


def excerpt(text: str, query: str = "", length: int = EXCERPT) -> str:
    """Whole words from the start of the text, or from just before its first match."""
    first, _ = next(_matches(text, query), (0, 0))
    if first > length * 0.8:
        text = "… " + text[first - length // 4 :].split(" ", 1)[-1]
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + " …"


def highlighted(text: str, query: str) -> Markup:
    parts, done = [], 0
    for start, end in _matches(text, query):
        parts += [text[done:start], Markup("<mark>{}</mark>").format(text[start:end])]
        done = end
    return Markup().join([*parts, text[done:]])


@lru_cache(maxsize=100)
def _wanted(query: str) -> list[Term]:
    found = [term for term in terms(parse_or_words(query)) if term.is_text and term.tokens]
    return list(dict.fromkeys([*found, *(word for term in found if term.is_bare for word in term.words)]))


def _matches(text: str, query: str) -> Iterator[tuple[int, int]]:
    """Where the text has the query's words and phrases."""
    if not (wanted := _wanted(query)):
        return
    places = list(TOKEN.finditer(text[:SEARCHED]))
    found, free = [token_of(place[0]) for place in places], 0
    for start, length in sorted((start, -len(term.tokens)) for term in wanted for start in term.places(found)):
        if start >= free:
            free = start - length
            yield places[start].start(), places[free - 1].end()
