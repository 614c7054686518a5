"""The base forms of words in other languages, from simplemma's dictionaries."""

import threading
from functools import lru_cache

from graphrec.query.analysis import dictionaries

_lock = threading.Lock()  # so that a dictionary is loaded once


@lru_cache(maxsize=20_000)
def lemma(word: str, language: str) -> str | None:
    """None if the language has no such word, or no dictionary."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    with _lock:
        return dictionaries().get_lemma(word, language) if language in SUPPORTED_LANGUAGES else None


def is_common_word(word: str, language: str) -> bool:
    """Whether the dictionary has it without a capital."""
    return (lemma(word.lower(), language) or "").islower()
