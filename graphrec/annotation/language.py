"""Tells English from other languages. A feed's own claim is too often a default to be trusted."""

from typing import Any

from graphrec.annotation.parallel import load_once
from graphrec.annotation.tokens import Token

# Frequent in English, and not words of its neighbours.
_ENGLISH = frozenset("the and with that this from has have are says after its been which you how why what".split())  # noqa: SIM905
_SAMPLE = 60


@load_once
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def language_of(tokens: list[Token]) -> str:
    """A two-letter code. Names prove nothing, so a text is English until its other words say otherwise."""
    sample = tokens[:_SAMPLE]
    if sum(token.word in _ENGLISH for token in sample) * 20 >= len(sample):
        return "en"
    ordinary = [token.text.lower() for token in sample if not token.proper and token.text.isalpha()]
    language, confidence = _identifier().classify(" ".join(ordinary))
    return str(language) if confidence > 0.5 else "en"
