"""What an expression says, as a tree."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from graphrec.query.analysis import Token, tokens
from graphrec.words import STOP_WORDS

TEXT_FIELDS = ("title", "summary", "author", "tag")
FIELDS = (*TEXT_FIELDS, "source", "section", "lang", "about", "after", "before", "is")
LONGEST_NAME = 3  # words
STATES = ("unread", "read", "saved", "liked")

type Expression = Term | Not | And | Or


@dataclass(frozen=True)
class Term:
    text: str
    field: str | None = None
    exact: bool = False  # it was in quotes

    @cached_property
    def tokens(self) -> list[Token]:
        # In a sentence, what ends a word is no part of it.
        return tokens(self.text if self.exact else self.text.rstrip("?!;:…") or self.text)

    @property
    def words(self) -> list[Term]:
        """The parts of "self-driving" or of a phrase. Single characters, as Chinese has, are no use apart."""
        parts = [token for token in self.tokens if token.is_word]
        if len(parts) > 1 and all(len(token.form) <= 2 and not token.form.isascii() for token in parts):
            return [Term(self.text, exact=True)]
        return [Term(token.written) for token in parts]

    def places(self, text: Sequence[Token], languages: Iterable[str] = ()) -> list[int]:
        """Where it starts among a text's tokens. This finds what Lucene does, to show why an item matched."""
        forms, first = [token.form for token in self.tokens], self.tokens[0]
        if self.is_literal:
            starts = (start for start, token in enumerate(text) if token.form == first.form)
            found = [start for start in starts if [token.form for token in text[start : start + len(forms)]] == forms]
        else:
            starts = (start for start, token in enumerate(text) if token.form[0] == first.form[0])
            found = [start for start in starts if first.is_form_of(text[start], languages)]
        return [start for start in found if not self.is_case_sensitive or text[start].capitals == first.capitals]

    @property
    def is_literal(self) -> bool:
        """Whether only these very forms match it."""
        return self.exact or len(self.tokens) != 1 or self.tokens[0].is_name

    @property
    def is_case_sensitive(self) -> bool:
        return len(self.tokens) == 1 and self.tokens[0].is_acronym

    @property
    def is_bare(self) -> bool:
        return self.field is None and not self.exact

    @property
    def is_text(self) -> bool:
        return self.field is None or self.field in TEXT_FIELDS


@dataclass(frozen=True)
class Not:
    part: Expression


@dataclass(frozen=True)
class And:
    parts: tuple[Expression, ...]
    spelt_out: bool = False  # with the operator, which makes a filter of bare words


@dataclass(frozen=True)
class Or:
    parts: tuple[Expression, ...]


def all_of(parts: Sequence[Expression], spelt_out: bool = False) -> Expression:
    """Among other words, stop words and stray punctuation are not asked for."""
    telling = [part for place, part in enumerate(parts) if not _is_filler(part, parts, place)]
    kept = tuple(dict.fromkeys(telling if any(isinstance(one, Term) and one.is_text for one in telling) else parts))
    return kept[0] if len(kept) == 1 and not spelt_out else And(kept, spelt_out)


def _is_filler(part: Expression, among: Sequence[Expression], place: int) -> bool:
    if not (isinstance(part, Term) and part.is_bare):
        return False
    if all(unicodedata.category(character).startswith(("P", "Sm")) for character in part.text):
        return True
    # Will Smith and vitamin A have no stop word. "Why is" has, since any sentence starts with a capital.
    capital = [isinstance(one, Term) and one.text[0].isupper() for one in among]
    in_name = len(among) <= LONGEST_NAME and capital[place] and (place > 0 or all(capital[:2]))
    return not in_name and all(token.form in STOP_WORDS and not token.is_acronym for token in part.tokens)


def any_of(parts: Iterable[Expression]) -> Expression:
    flat = tuple(dict.fromkeys(one for part in parts for one in (part.parts if isinstance(part, Or) else [part])))
    return flat[0] if len(flat) == 1 else Or(flat)


def terms(expression: Expression, wanted: bool | None = True) -> Iterator[Term]:
    """Those that count for an item. With `wanted` false, those that count against it, and with None all."""
    match expression:
        case Term() if wanted is not False:
            yield expression
        case Not(part):
            yield from terms(part, None if wanted is None else not wanted)
        case And(parts) | Or(parts):
            for part in parts:
                yield from terms(part, wanted)


def bare_words(expression: Expression) -> list[Term]:
    """The words of an expression that has nothing else, which makes it a request rather than a filter."""
    parts = expression.parts if isinstance(expression, And) and not expression.spelt_out else (expression,)
    words = [part for part in parts if isinstance(part, Term) and part.is_bare]
    return words if len(words) == len(parts) else []
