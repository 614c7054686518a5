"""What graphrec believes about a reader, in a form that can be shown to them."""

from collections.abc import Mapping
from dataclasses import dataclass

from graphrec.model import Interest
from graphrec.profiles.bayes.profile import TellingWord, telling_words
from graphrec.profiles.rules.theory import Rule
from graphrec.profiles.rules.upkeep import theory_of
from graphrec.signals import Request


@dataclass(frozen=True)
class Profile:
    interests: tuple[Interest, ...]
    context: tuple[Interest, ...]  # strongest first, with weights that fade
    words: Mapping[str, tuple[TellingWord, ...]]  # by slot, from the most liked to the most disliked
    rules: tuple[Rule, ...]  # the most precise first


def portrait(request: Request) -> Profile:
    reader = request.reader
    theory = theory_of(reader)
    return Profile(
        interests=(*reader.history.interests, *reader.learned),
        context=context_shown(request),
        words=telling_words(reader),
        rules=tuple(theory.rules.values()) if theory else (),
    )


def context_shown(request: Request) -> tuple[Interest, ...]:
    reader = request.reader
    strength = reader.context.strength(request.now, reader.settings)
    concepts = reader.context.concepts if strength else {}
    usage = reader.collection.usage(concepts)
    return tuple(Interest(usage[uri].label, strength * weight, uri, True) for uri, weight in concepts.items())
