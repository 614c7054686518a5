"""Tells when a name is only a piece of a longer one, as `Paris` is in `Paris Hilton` and `Ohio` in `Ohio Edison`."""

from collections.abc import Collection
from itertools import takewhile

from graphrec.annotation.english import english
from graphrec.annotation.tokens import Token
from graphrec.model import Kind
from graphrec.words import STOP_WORDS


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Capitalised words that stand beside a name without making another of it.
_TITLES = _set(
    """president minister secretary chancellor premier governor gov senator sen rep representative congressman mayor
    king queen prince princess pope sir dame lord lady mr mrs ms dr prof professor gen general col capt sgt judge
    justice attorney ambassador chairman chairwoman chief ceo executive director spokesman spokeswoman coach leader
    speaker commissioner democrat republican"""
)
DATES = _set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
    september october november december jan feb aug sept oct nov dec"""
)
_LEGAL_FORMS = _set("inc corp corporation co company ltd plc llc ag sa nv group holdings fc")


def is_nested(tokens: list[Token], span: range, kind: Kind, names: Collection[int]) -> bool:
    """`names` has the positions of the other words that are known names by themselves."""
    first = tokens[span[0]]
    if first.headline or not first.capital:
        return False
    # A topic's word gets a capital only by being part of a name, even after a known one: `Shanghai Film`.
    known = () if kind == "topic" and first.proper and tokens[span[-1]].word not in _TITLES else names
    return _is_continued(tokens, span, kind, known) or _continues_a_name(tokens, span[0], known)


def _is_continued(tokens: list[Token], span: range, kind: Kind, names: Collection[int]) -> bool:
    following = range(span.stop, len(tokens))
    rest = list(takewhile(lambda at: _is_bound(tokens, at) and (tokens[at].proper or _is_of(tokens, at)), following))
    if not rest or any(tokens[at].word in _TITLES for at in rest) or tokens[span[-1]].word in _TITLES:
        return False
    after = tokens[rest[0]]
    if (
        after.word in DATES
        or after.word in ("i", "jr", "sr")
        or (kind == "organisation" and after.word in _LEGAL_FORMS)
    ):
        return False
    if after.word == "of":
        return kind == "topic" and tokens[span[0]].proper
    return not all(at in names for at in rest)


def _continues_a_name(tokens: list[Token], at: int, names: Collection[int]) -> bool:
    """Whether the words before this position begin a name that is not known."""
    if not (at and tokens[at].proper and _is_bound(tokens, at)):
        return False
    through_of = _is_of(tokens, at - 1) and _is_bound(tokens, at - 1)
    at -= 1 + through_of
    before = tokens[at]
    if through_of and before.word in _LEGAL_FORMS:  # Acme Ltd of Osaka
        return False
    if at in names or not before.text[0].isupper() or before.word in _TITLES or before.word in DATES:
        return False
    return not (before.starts_sentence and (before.word in STOP_WORDS or english().is_everyday(before)))


def _is_bound(tokens: list[Token], at: int) -> bool:
    """Whether only a space or an abbreviation's stop parts this word from the one before. A possessive parts them."""
    return tokens[at].joined and tokens[at].gap in (" ", ". ", " & ")


def _is_of(tokens: list[Token], at: int) -> bool:
    return tokens[at].text == "of" and at + 1 < len(tokens) and tokens[at + 1].proper
