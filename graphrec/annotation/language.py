"""Tells which language a text is in."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from graphrec.annotation.inflection import lemma
from graphrec.annotation.parallel import load_once
from graphrec.model import Item
from graphrec.runtime.derived import stored_array
from graphrec.runtime.downloads import cache_folder

# Frequent in English, and not words of its neighbours.
_ENGLISH = frozenset("the and with that this from has have are says after its been which you how why what".split())  # noqa: SIM905
SAMPLE = 400  # characters
# The log odds against English that a language needs. Names give a few English headlines in a hundred the lower ones.
MARGIN, DECLARED_MARGIN = 20, 5


@load_once
def _identifier() -> Any:
    """Its tables come packed, and take a second and 70 MB to unpack. So that is done once, and they are mapped."""
    from py3langid import __version__, langid, modelio

    folder = cache_folder() / f"py3langid-{__version__}"
    unpacked = cache(lambda: modelio.load_model(langid.MODEL_DIR / langid.MODEL_FILE))

    def table(number: int) -> Any:
        return stored_array(folder / f"{number}.npy", lambda: np.asarray(unpacked()[number]))

    weights, priors, languages, moves, rows, features = map(table, range(6))
    return langid.LanguageIdentifier(weights, priors, languages.tolist(), moves.data, features.data, tk_row=rows.data)


def _log_odds(text: str) -> dict[str, float]:
    """Of each language that has a two-letter code, against English."""
    scores = dict(_identifier().rank(text))
    return {language: score - scores["en"] for language, score in scores.items() if len(language) == 2}


@lru_cache(maxsize=2000)
def language_of(text: str, declared: str = "") -> str:
    """A two-letter code. A `declared` language is too often a default to be trusted, but it needs less proof."""
    words = re.findall(r"\w+", sample := text[:SAMPLE].lower())
    if sum(word in _ENGLISH for word in words) * 20 >= len(words):
        return "en"
    odds = _log_odds(sample)
    best = max(odds, key=odds.__getitem__)
    if odds.get(declared, 0) > max(DECLARED_MARGIN, odds[best] - DECLARED_MARGIN):
        return declared
    return best if odds[best] > MARGIN else "en"


def item_language(item: Item) -> str:
    text = "\n".join([item.title, item.summary[:SAMPLE], item.content[:SAMPLE]])
    return language_of(text[:SAMPLE], (item.language or "")[:2].lower())


def is_foreign(query: str, languages: Sequence[str]) -> bool:
    """Whether typed words are in one of these languages. They are often too few for `language_of`."""
    words = re.findall(r"[^\W\d_]+", query[:SAMPLE])
    unknown = [word for word in words if not lemma(word, "en")]
    if 2 * len(unknown) < len(words):
        return False
    return language_of(query) in languages or any(
        2 * sum(bool(lemma(word, language)) for word in unknown) >= len(words) > 0 for language in languages
    )
