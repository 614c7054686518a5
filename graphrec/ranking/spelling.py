"""Corrects and completes a query from the words of the items that a reader may see, and from no others."""

import re
from collections import Counter
from collections.abc import Iterable

from graphrec.knowledge import names
from graphrec.models.cache import UserLoader
from graphrec.models.selector import Selector
from graphrec.query.analysis import Token, is_english, tokens
from graphrec.query.syntax import parse_or_words, unquoted
from graphrec.query.tree import Expression, Term, bare_words, terms
from graphrec.ranking.matching import SENTENCE
from graphrec.store import lucene
from graphrec.store.retrieval import View

SHORTEST, LONG = 4, 8  # letters: a shorter word resembles too many, and a long one may have two errors
MAX_CORRECTIONS = 3
READ = 50  # items whose words are counted


def corrected(user: UserLoader, text: str, expression: Expression) -> str | None:
    """The text with a common spelling for each word that no item, concept or dictionary has.

    A sentence that finds nothing also loses its quotes, since those of a pasted headline are its author's.
    """
    view, better = View(user.corpus.database, user.name), text
    for term in [term for term in terms(expression) if _may_be_misspelt(term)][:MAX_CORRECTIONS]:
        [word] = term.tokens
        if view.search_whole(lucene.having(term, ()), 1):
            continue
        if not names.named(view.database, word.written, user.name) and (spelling := _nearest(view, word)):
            better = re.sub(rf"(?<!\w){re.escape(word.written)}(?!\w)", spelling, better)
    if _quotes_someone(text, expression) and not view.latest(Selector(user).nodes(parse_or_words(better)), 1):
        better = unquoted(better)
    return None if better == text else better


def suggestions(view: View, text: str, limit: int) -> list[str]:
    """Ways to finish the last word, from the titles that have the words before it. The commonest come first."""
    before, _, last = text.rpartition(" ")
    if len(start := tokens(last)) != 1 or len(last) < 2 or not last.isalnum():
        return []
    query = lucene.completing(bare_words(parse_or_words(before)) if before.strip() else [], start[0].form)
    words = (word for one in view.search_whole(query, READ).values() for word in tokens(one.card.title))
    found = _commonest(word for word in words if word.form.startswith(start[0].form))
    return [f"{before} {word}".lstrip() for word in found.values()][:limit]


def _quotes_someone(text: str, expression: Expression) -> bool:
    bare = [term.is_bare for term in terms(expression)]
    return sum(bare) >= SENTENCE and not all(bare) and bool(bare_words(parse_or_words(unquoted(text))))


def _may_be_misspelt(term: Term) -> bool:
    if term.exact or term.field not in (None, "title") or len(term.tokens) != 1:
        return False
    [word] = term.tokens
    return len(word.form) >= SHORTEST and word.form.isalpha() and not is_english(word.form)


def _nearest(view: View, word: Token) -> str | None:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    edits = 1 if len(word.form) < LONG else 2
    items = (one.card for one in view.search_whole(lucene.resembling(word.form, edits), READ).values())
    known = _commonest(token for item in items for token in tokens(f"{item.title} {item.summary} {item.content}"))
    found = process.extractOne(word.form, list(known), scorer=OSA.distance, score_cutoff=edits)
    return known[found[0]] if found and found[0].isalpha() and found[0] != word.form else None


def _commonest(words: Iterable[Token]) -> dict[str, str]:
    """By form, how each word is written: in lower case, unless it never is."""
    counts, written = Counter[str](), dict[str, str]()
    for word in words:
        counts[word.form] += 1
        if word.form not in written or word.written.islower():
            written[word.form] = word.written
    return {form: written[form] for form, _ in counts.most_common()}
