"""Reads expressions. docs/search.md describes them for users.

any  = all {"OR" all}
all  = one {["AND"] one}
one  = ("NOT" | "-") one | [field ":"] (word | phrase | "(" any ")")
"""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NoReturn

from graphrec.errors import InputError
from graphrec.query.analysis import tokens
from graphrec.query.tree import FIELDS, STATES, Expression, Not, Term, all_of, any_of

MAX_TERMS = 64
MAX_DEPTH = 30
OPERATORS = ("AND", "OR", "NOT")

_QUOTES = '"“”„‟«»'
_FIELD = rf"(?i:{'|'.join(FIELDS)}):"
_LEXEME = re.compile(
    rf"""(?P<minus> -(?=[^\s)-]) ) | (?P<field> {_FIELD} ) | (?P<open> \( ) | (?P<close> \) )
       | (?P<phrase> [{_QUOTES}] [^{_QUOTES}]* [{_QUOTES}] ) | (?P<quote> [{_QUOTES}] )
       | (?P<operator> (?:AND|OR|NOT)(?=\() )
       | (?P<word> (?: [^\s(){_QUOTES}] | (?<=\w) \( [^\s(){_QUOTES}]* \) )+ )""",
    re.VERBOSE,
)
_PLAIN = re.compile(r'(-?)"([^"]+)"|(?<!\S)(-?)(\S+)')
_EDGES = re.compile(r"^[^\w.#]+|[^\w+#]+$")  # what is around a word, and no part of .NET or C++
_AGE = re.compile(r"(\d{1,5})([hdwmy])")
_HOURS = {"h": 1, "d": 24, "w": 7 * 24, "m": 30 * 24, "y": 365 * 24}


@lru_cache(maxsize=2000)
def parse(text: str) -> Expression:
    """Raises an error that gives the place of any fault."""
    parser = _Parser(text)
    expression = parser.any_of(None, 0)
    if parser.lexemes:
        parser.fail("closes a bracket that was never opened", parser.lexemes[-1])
    return expression


def parse_or_words(text: str) -> Expression:
    """For what is not stored: a text that is no expression is read as words. One without any selects nothing."""
    for reading in (text, as_words(text)):
        with suppress(InputError):
            return parse(reading)
    return Term("")


def as_words(text: str) -> str:
    """An expression for a text whose only syntax is straight quotes and a minus before a word."""
    parts = []
    for match in _PLAIN.finditer(text):
        minus = match[1] or match[3] or ""
        word = _EDGES.sub("", match[4] or "")
        word = word + ")" if word.count("(") > word.count(")") and f"{word})" in match[0] else word
        word = word.lower() if word in OPERATORS else word
        if match[2] and tokens(match[2]):
            parts.append(minus + quoted(match[2]))
        elif word:
            is_word = (lexeme := _LEXEME.fullmatch(word)) and lexeme.lastgroup == "word" and not re.match(_FIELD, word)
            parts.append(minus + (word if is_word else quoted(word)))
    return " ".join(list(dict.fromkeys(parts))[:MAX_TERMS])


def quoted(text: str) -> str:
    return '"' + re.sub(f"[{_QUOTES}]", " ", text) + '"'


def unquoted(text: str) -> str:
    return re.sub(f"[{_QUOTES}]", "", text)


def is_age(text: str) -> bool:
    return bool(_AGE.fullmatch(text))


def moment_of(text: str, now: datetime) -> datetime:
    """The start of a day in UTC, a time, or an age such as `7d`."""
    if age := _AGE.fullmatch(text):
        return now - timedelta(hours=int(age[1]) * _HOURS[age[2]])
    found = datetime.fromisoformat(text)
    return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.terms = text, 0
        self.lexemes = list(_LEXEME.finditer(text))[::-1]  # the next one is last
        self.last: re.Match[str] | None = None

    def any_of(self, field: str | None, depth: int) -> Expression:
        parts = [self.all_of(field, depth)]
        while self.skip("OR"):
            parts.append(self.all_of(field, depth))
        return any_of(parts)

    def all_of(self, field: str | None, depth: int) -> Expression:
        parts, spelt_out = [self.one(field, depth)], False
        while self.lexemes and self.lexemes[-1][0] not in ("OR", ")"):
            spelt_out |= self.skip("AND")
            parts.append(self.one(field, depth))
        return all_of(parts, spelt_out)

    def one(self, field: str | None, depth: int) -> Expression:
        if not self.lexemes:
            self.fail("needs a word or a phrase after it", self.last)
        lexeme = self.last = self.lexemes.pop()
        if depth > MAX_DEPTH:
            self.fail(f"is nested more than {MAX_DEPTH} deep", lexeme)
        match lexeme.lastgroup, lexeme[0]:
            case ("minus", _) | (_, "NOT"):
                return Not(self.one(field, depth + 1))
            case "field", name if self.lexemes and self.lexemes[-1].start() == lexeme.end():
                return self.one(name[:-1].lower(), depth + 1)
            case "field", name:
                self.fail("needs a value straight after it", lexeme)
            case "open", _:
                inner = self.any_of(field, depth + 1)
                return inner if self.skip(")") else self.fail("opens a bracket that is never closed", lexeme)
            case "quote", _:
                self.fail("opens a quotation that is never closed", lexeme)
            case ("close", _) | (_, "AND" | "OR"):
                self.fail("needs a word or a phrase before it", lexeme)
        exact = lexeme.lastgroup == "phrase"
        return self.checked(Term(lexeme[0][1:-1].strip() if exact else lexeme[0], field, exact), lexeme)

    def checked(self, term: Term, lexeme: re.Match[str]) -> Term:
        self.terms += 1
        if self.terms > MAX_TERMS:
            self.fail(f"is past the limit of {MAX_TERMS} words and phrases", lexeme)
        if not term.is_bare and not term.tokens:
            self.fail("has nothing to look for", lexeme)
        if term.field == "is" and term.text.lower() not in STATES:
            self.fail(f"is not one of {', '.join(STATES)}", lexeme)
        if term.field == "lang" and not re.fullmatch(r"[A-Za-z]{2}(-\w+)?", term.text):
            self.fail("is not a language's two-letter code, such as de", lexeme)
        if term.field in ("after", "before"):
            try:
                moment_of(term.text, datetime.now(UTC))
            except ValueError, OverflowError:
                self.fail("is not a date such as 2027-01-31, or an age such as 12h, 7d or 2w", lexeme)
        return term

    def skip(self, text: str) -> bool:
        if found := bool(self.lexemes) and self.lexemes[-1][0] == text:
            self.last = self.lexemes.pop()
        return found

    def fail(self, fault: str, lexeme: re.Match[str] | None) -> NoReturn:
        if lexeme is None:
            raise InputError("The expression is empty. Give a word or a phrase.")
        place = f"{lexeme[0][:40]!r} at character {lexeme.start() + 1}"
        raise InputError(f"In the expression, {place} {fault}. Correct it, or put text in double quotes.")
