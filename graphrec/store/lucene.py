"""What the full-text index holds of an item, and Lucene queries over that. Nothing a user types is read as syntax.

Lucene only splits at spaces, since none of its analysers serves several languages, exact forms and endings at once.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote

from graphrec.model import Item
from graphrec.query.analysis import LONGEST_ACRONYM, LONGEST_USUAL, Token, stem, tokens, word_tokens
from graphrec.query.tree import Term

type Languages = Sequence[str]  # those of the graph, besides English

MAX_LETTERS = 60  # of a word to complete; Lucene refuses the automaton of a very long one
MAX_PHRASE = 100  # tokens
MAX_RANKED, MAX_LANGUAGES = 24, 6  # words and languages: with these, no query passes Lucene's 1,024 clauses
KNOWN_WORDS = 40_000
GAP = " . "  # between two authors or tags. No phrase has this token, so none reaches across it.

# The properties with the forms of each field's tokens, in order.
FORMS = {"title": "_title", "summary": "_summary", "content": "_body", "author": "_authors", "tag": "_tags"}
PROPERTIES = (*FORMS.values(), "_lemmas", "_title_lemmas", "_capitals", "_source", "_address")

# What each kind of match adds to a score, where a lemma anywhere in the text counts 1.
TITLE, EXACT, CAPITALS, ADDRESS = 0.4, 0.4, 1.0, 0.2

_SEPARATORS = re.compile(r"[\W_]+")
_ADDRESS = re.compile(r"\w+://(?:[^/@]*@)?([^\s/:?#]*)[^/?#]*([^?#]*)")


class _Terms(NamedTuple):
    """What the index holds of some tokens. Each term has a space after it."""

    forms: str = ""
    lemmas: str = ""
    spelt_out: str = ""  # These come after all lemmas, so that they break no phrase.
    capitals: str = ""
    acronyms: str = ""

    @classmethod
    def of(cls, text: str) -> _Terms:
        return cls(*map("".join, zip(*map(_known.__getitem__, text.split()), strict=True)))


class _KnownWords(dict[str, _Terms]):
    """The terms of recent words. An article has thousands, so each must cost no more than a look-up."""

    def __missing__(self, word: str) -> _Terms:
        forms = lemmas = spelt_out = capitals = acronyms = ""
        for token in word_tokens(word):
            forms += f"{token.form} "
            lemmas += f"{token.lemma} "
            for lemma in () if word.isascii() else token.lemmas[1:]:
                spelt_out += f"{lemma} "
            if written := token.capitals:
                capitals += f"{written} "
                acronyms += f"{written} " * (len(written) <= LONGEST_ACRONYM and written.isupper())
        terms = _Terms(forms, forms if lemmas == forms else lemmas, spelt_out, capitals, acronyms)
        if len(self) >= KNOWN_WORDS:
            self.clear()
        return self.setdefault(word, terms) if len(word) <= LONGEST_USUAL else terms


_known = _KnownWords()


def indexed(item: Item) -> dict[str, str | None]:
    """The values of `PROPERTIES`."""
    texts = [item.title], [item.summary], [item.content], item.authors, item.tags
    fields = {field: [*map(_Terms.of, values)] for field, values in zip(FORMS, texts, strict=True)}
    every = _Terms(*map("".join, zip(*chain.from_iterable(fields.values()), strict=True)))
    acronyms = [
        f"{field}:{word}"
        for field in ("title", "summary", "author", "tag")
        for terms in fields[field]
        for word in terms.acronyms.split()
    ]
    address = "".join(parts.groups()) if (parts := _ADDRESS.match(item.url or "")) else ""
    values = {
        **{FORMS[field]: GAP.join([terms.forms[:-1] for terms in found]) for field, found in fields.items()},
        "_lemmas": _lemmas(every),
        "_title_lemmas": _lemmas(fields["title"][0]),
        "_capitals": (every.capitals + " ".join(acronyms)).rstrip(),
        "_source": (_Terms.of(item.source or "").forms + " ".join(domains(item))).strip(),
        "_address": _lemmas(_Terms.of(_SEPARATORS.sub(" ", unquote(address)))),
    }
    return {name: value or None for name, value in values.items()}


def domains(item: Item) -> list[str]:
    """The host of its address, and each domain above that."""
    labels = parts[1].lower().split(".") if (parts := _ADDRESS.match(item.url or "")) else []
    return [".".join(labels[start:]) for start in range(len(labels) - 1)]


def stems(item: Item, language: str) -> str:
    """The value of `_stems`, which waits for annotation to tell the language. English has its lemmas instead."""
    found = [f"lang:{language}"]
    if language != "en":
        for field, text in ("title:", item.title), ("", " ".join([item.title, item.summary, item.content])):
            found += (f"{field}{language}:{stem(token.form, language)}" for token in tokens(text) if token.is_word)
    return " ".join(found)


def _forms(found: Iterable[Token]) -> str:
    return " ".join(token.form for token in found)


def _lemmas(terms: _Terms) -> str:
    return (terms.lemmas + terms.spelt_out)[:-1]


def having(term: Term, languages: Languages) -> str:
    """Match exactly the items that have a word or a phrase."""
    found, field = term.tokens[:MAX_PHRASE], term.field
    if term.is_case_sensitive:
        return _any(["_capitals"], [f"{field}:{found[0].written}" if field else found[0].written])
    if not term.is_literal and field in (None, "title"):
        return _inflected(found[0], languages, title=bool(field))
    return _any([FORMS[field]] if field else FORMS.values(), [_forms(found)])


def having_all(wanted: Iterable[Term], languages: Languages) -> str:
    return " ".join(f"+{having(term, languages)}" for term in wanted if term.tokens)


def _inflected(token: Token, languages: Languages, *, title: bool = False) -> str:
    # The form itself stands for an acronym such as AIDS, which keeps its ending.
    english = _any(["_title_lemmas" if title else "_lemmas"], dict.fromkeys([*token.lemmas, token.form]))
    others = [f"{'title:' * title}{language}:{stem(token.form, language)}" for language in languages[:MAX_LANGUAGES]]
    # A word that matches in both ways must not score twice.
    return f"({english} (+{_any(['_stems'], others)} -{english}))" if others else english


def written_in(language: str) -> str:
    return _any(["_stems"], [f"lang:{language[:2].lower()}"])


def published_by(term: Term) -> str:
    """Match a source's name, or the domain of an item's address."""
    return _any(["_source"], {_forms(term.tokens[:MAX_PHRASE]), term.text.lower().removeprefix("www.")})


def mentioning(names: Iterable[str]) -> str:
    """Match the items that have any of these names, with any endings."""
    return _any(["_lemmas"], (" ".join(token.lemma for token in tokens(name)[:MAX_PHRASE]) for name in names))


def ranking(wanted: Sequence[Term], languages: Languages, *, every: bool) -> str:
    """Score the items that have every term, or any. An exact form, a title and the same capitals each count more."""
    if every:
        bonuses = (_bonus(term, len(wanted)) for term in wanted[:MAX_RANKED])
        return " ".join([having_all(wanted, languages), *bonuses])
    words = list(dict.fromkeys(word for term in wanted for word in term.words))[:MAX_RANKED]
    # "oil" for "OIL" is better than nothing.
    loose = (having(one, languages) if one.is_literal else _inflected(one.tokens[0], languages) for one in words)
    return " ".join([*loose, *(_bonus(word, len(words)) for word in words)])


def _bonus(term: Term, among: int) -> str:
    if term.is_literal:
        return f"{_any(['_title'], [_forms(term.tokens[:MAX_PHRASE])])}^{TITLE}"
    [token] = term.tokens
    clauses = [
        f"{_any(['_title_lemmas'], token.lemmas)}^{TITLE}",
        f"{_any(['_title', '_summary', '_body'], [token.form])}^{EXACT}",
        f"{_any(['_address'], [token.lemma])}^{ADDRESS}",
    ]
    # In a sentence, most capitals say nothing.
    if token.capitals and (token.is_acronym or among <= 2):
        clauses.append(f"{_any(['_capitals'], [token.capitals])}^{CAPITALS}")
    return " ".join(clauses)


def resembling(form: str, edits: int) -> str:
    """Match the items with a word that is within so many edits of this one."""
    return " ".join(f"{field}:{_escaped(form)}~{edits}" for field in ("_title", "_summary", "_body"))


def completing(wanted: Iterable[Term], start: str) -> str:
    """Match the items that have these terms, and a word in the title with this start."""
    return f"{having_all(wanted, ())} +_title:{_escaped(start)}*"


def _any(fields: Iterable[str], phrases: Iterable[str]) -> str:
    return f"({' '.join(f'{field}:{_quoted(phrase)}' for field in fields for phrase in phrases)})"


def _quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def _escaped(word: str) -> str:
    return re.sub(r"(\W)", r"\\\1", word[:MAX_LETTERS])


def key_query(key: str) -> str:
    """Match the concepts that have a name with this key."""
    return f"_keys:{_quoted(key)}"


def completion_query(words: list[str]) -> str:
    """Match the concepts whose names have these words, allowing for typing errors and an unfinished last word."""
    clauses = []
    for position, word in enumerate(words, 1):
        forms = [f"{_escaped(word)}^4"]
        if position == len(words):
            forms.append(f"{_escaped(word)}*^3")
        if len(word) > 3:
            forms.append(f"{_escaped(word)}~{1 if len(word) < 7 else 2}")
        clauses.append(f"+_words:({' '.join(forms)})")
    return " ".join(clauses)
