"""Finds the titles of films, books and the like, whose words are no subjects: 'Dune' is not about dunes."""

import re
from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from graphrec.annotation.lexicon import Match
from graphrec.annotation.senses import Sense
from graphrec.annotation.tokens import Token
from graphrec.words import STOP_WORDS, stems

_WORKS = frozenset(stems("film movie documentary trailer sequel remake season episode sitcom book novel memoir album"))
_QUOTED = re.compile(r"""(?<!\w)['"‘“] ?(\w[^\n"“”]{1,60}?)[,.]? ?['"’”](?!\w)""")


class Titles(NamedTuple):
    """Positions of words."""

    quoted: set[int]  # in quotes, with capitals
    capitalised: set[int]  # with a capital in mid-sentence, in a text that speaks of a work

    def hide(self, sense: Sense, match: Match) -> bool:
        """Whether the match is only a piece of a title. Places and longer names have capitals for other reasons too."""
        if sense.concept.kind not in ("topic", "place") or sense.spelling == "acronym":
            return False
        word = sense.spelling == "common" and len(sense.words) == 1
        return match.first in self.quoted or (word and match.first in self.capitalised)


def titles(tokens: list[Token]) -> Titles:
    of_work = any(token.stem in _WORKS for token in tokens)
    names = {token.word for token in tokens if token.proper and token.stem not in _WORKS} if of_work else set()
    found = Titles(set(), {at for at, token in enumerate(tokens) if token.word in names and token.capital})
    for quotation in _QUOTED.finditer(tokens[0].source) if tokens else ():
        span = range(*(bisect_left(tokens, at, key=attrgetter("start")) for at in quotation.span(1)))
        # In Title Case, every quotation has capitals.
        if span and (of_work or not tokens[span[0]].headline) and _has_capitals(tokens[span.start : span.stop]):
            found.quoted.update(span)
    return found


def _has_capitals(tokens: list[Token]) -> bool:
    return tokens[0].capital and all(token.capital or token.word in STOP_WORDS for token in tokens)
