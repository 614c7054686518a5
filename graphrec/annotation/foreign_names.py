"""Finds names in a text that is not in English, where they may be translated, inflected or joined to an article."""

import re
from dataclasses import replace

from graphrec.annotation import inflection
from graphrec.annotation.lexicon import Lexicon, Match
from graphrec.annotation.senses import ANY_LANGUAGE, Sense
from graphrec.annotation.tokens import Token
from graphrec.query import analysis
from graphrec.words import bare, stem

WELL_KNOWN = 0.5  # the prominence from which a place is likelier than another word with the same base form


def foreign_matches(lexicon: Lexicon, tokens: list[Token], language: str) -> list[Match]:
    """Every run of tokens that spells a name. One that does so as it is written is not read in other ways."""
    separate = list(map(_without_clitics, tokens))
    readings = (
        (tokens, _any),
        (separate, _any),
        ([_respelt(token, _base_form(token.text, language)) if token.capital else token for token in separate], _known),
        ([_respelt(token, analysis.stem(token.text.lower(), language)) for token in separate], _long),
    )
    found: dict[tuple[int, int], Match] = {}
    for reading, allows in readings:
        for first, last, senses in lexicon.matches(reading, language):
            if allowed := [_with_doubts(sense, reading[first], language) for sense in senses if allows(sense)]:
                found.setdefault((first, last), Match(first, last, allowed))
    for token in tokens:
        token.joined = False  # Only English words can tell where a longer, unknown name begins and ends.
    return list(found.values())


def _any(_: Sense) -> bool:
    return True


def _known(sense: Sense) -> bool:
    if sense.role == "ambiguous" or sense.spelling == "acronym":
        return False
    return sense.concept.kind != "place" or sense.concept.prominence >= WELL_KNOWN


def _long(sense: Sense) -> bool:
    """One stem may be that of many words. Several in a row leave little doubt."""
    return len(sense.words) > 1


def _with_doubts(sense: Sense, token: Token, language: str) -> Sense:
    """Names that were not chosen for this language need more evidence: German's `Über` is seldom Uber."""
    if sense.language == ANY_LANGUAGE:
        sense = sense._replace(role="name", spelling="proper")
    unchecked = sense.role == "name" and sense.spelling == "proper" and sense.origin != "own" and len(sense.words) == 1
    return sense._replace(role="ambiguous") if unchecked and inflection.is_common_word(token.text, language) else sense


def _without_clitics(token: Token) -> Token:
    """`Ukraine` for `l'Ukraine`, and `Trump` for `Trump'ın`."""
    names = [part for part in re.split("['’]", token.text) if part[:1].isupper()]
    return replace(_respelt(token, names[-1]), text=names[-1]) if names and names[-1] != token.text else token


def _base_form(word: str, language: str) -> str:
    """Dictionaries know that `Polsce` is `Polska`, but lack most people's names."""
    return inflection.lemma(word, language) or analysis.stem(word.lower(), language)


def _respelt(token: Token, spelling: str) -> Token:
    return replace(token, word=bare(spelling), stem=stem(bare(spelling)))
