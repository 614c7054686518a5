"""Splits a text into words, noting what their capitals can tell."""

import re
from dataclasses import dataclass, field
from typing import Literal

from graphrec.words import STOP_WORDS, WORD, bare, stem

# What may stand between two words of one name.
_NAME_GAP = re.compile(r"(?:['’][sS]?)?(?:\s+|[-‑–/.]|\s?&\s?)")
_SENTENCE_END = re.compile(r"[.!?:;\"“|(\n]|\s[-–—]|[-–—]\s|—")

type Case = Literal["sentence", "title", "upper", "lower"]


@dataclass(slots=True)
class Token:
    text: str
    start: int
    end: int
    word: str
    stem: str
    gap: str  # what stands between it and the word before
    joined: bool  # it can continue a name that the word before began
    starts_sentence: bool
    case: Case  # of its line
    source: str = field(repr=False)  # the whole text

    @property
    def capital(self) -> bool:
        return not self.text.islower()

    @property
    def headline(self) -> bool:
        """Whether its line gives every word a capital."""
        return self.case in ("title", "upper")

    @property
    def proper(self) -> bool:
        """Whether it has a capital that only being a name explains."""
        return self.text[0].isupper() and not self.starts_sentence and not self.headline


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    for line in re.finditer(r"[^\n]+", text):
        found = list(WORD.finditer(text, *line.span()))
        case = "lower" if line[0].islower() else _case([match[0] for match in found])
        before = None
        for match in found:
            gap = text[before.end : match.start()] if before else "\n"
            # A full stop after a short capitalised word is an abbreviation's: St. Louis, George W. Bush.
            abbreviated = gap == ". " and before is not None and len(before.text) <= 2 and before.text.istitle()
            joined = gap == " " or abbreviated or (gap != "\n" and bool(_NAME_GAP.fullmatch(gap)))
            starts = not joined and bool(_SENTENCE_END.search(gap))
            word = bare(match[0])
            before = Token(match[0], *match.span(), word, stem(word), gap, joined, starts, case, text)
            tokens.append(before)
    return tokens


def _case(words: list[str]) -> Case:
    content = [word for word in words if word[0].isalpha() and word.lower() not in STOP_WORDS]
    if len(content) < 2 or len(words) < 3:
        return "sentence"
    if sum(word.isupper() for word in words) >= 0.8 * sum(word[0].isalpha() for word in words):
        return "upper"
    # Title Case leaves only short words in lower case.
    prose = sum(word.islower() and len(word) > 4 for word in content) > 0.1 * len(content)
    enough = 2 if all(word[0].isupper() for word in words) else 3
    title_case = not prose and sum(word[0].isupper() for word in content) >= max(enough, 0.7 * len(content))
    return "title" if title_case else "sentence"
