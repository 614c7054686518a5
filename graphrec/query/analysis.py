"""Cuts text into the tokens that the full-text index holds. Items, queries and snippets all go through here.

What is known of scripts comes from Unicode's properties, and what is known of languages from libraries.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import regex
import Stemmer

from graphrec.words import fold

if TYPE_CHECKING:
    from simplemma.strategies import DictionaryLookupStrategy

MAX_LETTERS = 100  # Lucene would cut a much longer token in two
LONGEST_USUAL = 30  # characters of a word that is worth caching
LONGEST_ACRONYM = 3  # capitals up to this length keep their case: US is not us, nor WHO who

# Scripts that have no spaces, or join particles to words. Each character is a token, so a word is found as a phrase.
_UNSPACED = r"[\p{lb=ID}\p{lb=SA}\p{lb=H2}\p{lb=H3}\p{lb=CJ}\p{Han}\p{Hiragana}\p{Katakana}]"
TOKEN = regex.compile(
    rf"""(?<![\w.]) (?:[A-Za-z]\.)+ [A-Za-z] \b                   # a dotted abbreviation
       | (?: (?<![^\s(]) \.(?=[A-Za-z]) )? [\w--_--{_UNSPACED}]+   # or a word, with the dot of .NET,
         (?: \+\+ | \#(?!\w) | ['’][stST]\b )?                     # the end of C++ or C#, or an 's or 't
       | \.\.\.
       | [^\s\p{{C}}\p{{Quotation_Mark}}\p{{Hyphen}}.,] \p{{M}}*   # or any other character that says something""",
    regex.VERSION1 | regex.VERBOSE,
)
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{ARABIC TATWEEL}]")
_OPTIONAL_MARKS = regex.compile(r"[\p{Mn}&&[\p{scx=Arabic}\p{scx=Hebrew}]]", regex.VERSION1)
_POSSESSIVE = re.compile(r"['’][sS]$")
_PLAIN_WORD = re.compile(r"([A-Za-z0-9]+)[.,]?")  # most words, for which TOKEN is needlessly slow


class Token(NamedTuple):
    written: str
    form: str  # without case or accents
    lemma: str  # without its English ending too

    @property
    def is_word(self) -> bool:
        return any(map(str.isalnum, self.form))

    @property
    def is_acronym(self) -> bool:
        return self.written.isupper() and self.written.isalpha() and 1 < len(self.written) <= LONGEST_ACRONYM

    @property
    def is_name(self) -> bool:
        """As Manning and Downing are, which only look like forms of verbs."""
        return self.written.istitle() and self.form.endswith(("ed", "ing")) and self.lemma != self.form

    @property
    def capitals(self) -> str | None:
        """How a word with capitals is written, without its ending."""
        return self.written[: len(self.lemma)] if self.written != self.written.lower() else None

    @property
    def lemmas(self) -> tuple[str, ...]:
        """The lemma, and how it is spelt out where accents cannot be typed, if that differs: Schroeder for Schröder."""
        if self.written.isascii() or not self.form.isascii():
            return (self.lemma,)
        import translitcodec

        return tuple(dict.fromkeys([self.lemma, lemma(fold(translitcodec.long_encode(self.written)[0]))]))

    def is_form_of(self, other: Token, languages: Iterable[str]) -> bool:
        """Whether they are one word, in English or in any of these languages."""
        return not {self.form, *self.lemmas}.isdisjoint(other.lemmas) or any(
            stem(self.form, language) == stem(other.form, language) for language in languages
        )


def tokens(text: str) -> list[Token]:
    words = text.split()
    usual = max(map(len, words), default=0) <= LONGEST_USUAL
    return list(chain.from_iterable(map(_usual_tokens if usual else _any_tokens, words)))


def _any_tokens(word: str) -> tuple[Token, ...]:
    return (word_tokens if len(word) > LONGEST_USUAL else _usual_tokens)(word)


def word_tokens(word: str) -> tuple[Token, ...]:
    """The tokens of a text that has no white space."""
    if plain := _PLAIN_WORD.fullmatch(word):
        return (token_of(plain[1]),)
    return tuple(map(token_of, TOKEN.findall(unicodedata.normalize("NFKC", _INVISIBLE.sub("", word)))))


_usual_tokens = lru_cache(maxsize=30_000)(word_tokens)


@lru_cache(maxsize=10_000)
def token_of(match: str) -> Token:
    """`match` is one of TOKEN."""
    written = _POSSESSIVE.sub("", match[:MAX_LETTERS])
    written = written if written.startswith(".") else written.replace(".", "")
    form = fold(written if written.isascii() else _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", written)))
    form = form or written
    return Token(written, form, form if written.isupper() and len(written) <= 4 else lemma(form))  # AIDS is not aid


def lemma(form: str) -> str:
    """A dictionary takes off endings alone, where a stemmer would make one word of Federer and federal."""
    # Most words have no such ending, and a command that meets none need not load the dictionary.
    if len(form) < 3 or not form.endswith(("s", "ed", "ing")):
        return form
    if (found := dictionaries().get_lemma(form, "en")) is None:
        return form.removesuffix("s")
    # An irregular form is too often another word: Fed is not feed.
    found = found.lower()
    return found if 1 < len(found) < len(form) and found.isalpha() and form.startswith(found[:-2] or found) else form


@lru_cache(maxsize=30_000)
def stem(form: str, language: str) -> str:
    """For languages other than English, whose dictionaries would each take a second and 100 MB to load."""
    try:
        return str(Stemmer.Stemmer(language).stemWord(form))
    except KeyError:
        return form


def is_english(form: str) -> bool:
    return dictionaries().get_lemma(form, "en") is not None


@cache
def dictionaries() -> DictionaryLookupStrategy:
    from simplemma.strategies import DictionaryLookupStrategy
    from simplemma.strategies.dictionaries.stream_dictionary_factory import StreamDictionaryFactory

    return DictionaryLookupStrategy(StreamDictionaryFactory())  # Polish takes 50 MB so, and 360 MB otherwise.
