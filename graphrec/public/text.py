"""Items' text and addresses, made safe and short enough to show."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from markupsafe import Markup

from graphrec.model import Item
from graphrec.sources.addresses import may_hold_login, web_link, without_credentials
from graphrec.sources.nesting import MAX_VALUES, TooDeepError, is_too_deep
from graphrec.sources.text import sanitised
from graphrec.store.lucene import terms
from graphrec.words import WORD, bare, stem, stems

__all__ = ["is_too_deep", "may_hold_login", "web_link", "without_credentials"]  # besides what is defined here

EXCERPT = 240  # characters
TOO_DEEP = str(TooDeepError("The request", MAX_VALUES))


def headline(item: Item) -> str:
    return item.title or excerpt(item.summary or item.content, length=80) or "Untitled"


def article(item: Item) -> Markup:
    """The item's text. Its HTML is cleaned again here, because anyone's script may have written it to the graph."""
    if item.html:
        with suppress(TooDeepError):
            return Markup(sanitised(item.html, item.url or ""))
    return Markup().join(Markup("<p>{}</p>").format(line) for line in (item.content or item.summary).splitlines())


def excerpt(text: str, query: str = "", length: int = EXCERPT) -> str:
    """Whole words from the start of the text, or from just before its first match."""
    first, _ = next(iter(_matches(text, query)), (0, 0))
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
def _wanted(query: str) -> frozenset[str]:
    return frozenset(stems(" ".join(terms(query)[0])))


def _matches(text: str, query: str) -> Iterable[tuple[int, int]]:
    wanted = _wanted(query)
    return (word.span() for word in WORD.finditer(text) if stem(bare(word[0])) in wanted) if wanted else ()
