"""What graphrec believes about a reader, in a form that can be shown to them."""

from collections.abc import Mapping
from dataclasses import dataclass

from graphrec.model import Interest, Step
from graphrec.models.bayes.profile import TellingWord, telling_words
from graphrec.models.cache import UserLoader
from graphrec.models.collaborative.fold_in import LAYER_VIEWS
from graphrec.models.context import CONTEXT
from graphrec.models.learned import LEARNED
from graphrec.models.rules.effects import with_effects
from graphrec.models.rules.profile import RULES
from graphrec.models.rules.theory import Rule


@dataclass(frozen=True)
class Profile:
    interests: tuple[Interest, ...]
    context: tuple[Interest, ...]  # strongest first, with weights that fade
    words: Mapping[str, tuple[TellingWord, ...]]  # by slot, from the most liked to the most disliked
    rules: tuple[Rule, ...]  # those with an effect, and then the most precise first


@dataclass(frozen=True, slots=True)
class Community:
    """A community of interest, named by the concepts that the user shares with it."""

    concepts: tuple[Step, ...]
    share: float  # of the user's preferences, from 0 to 1
    members: int  # other than the user


def profile_of(user: UserLoader) -> Profile:
    return Profile(
        interests=(*user.history.interests, *user[LEARNED]),
        context=context_of(user),
        words=telling_words(user),
        rules=tuple(rules_of(user)),
    )


def rules_of(user: UserLoader) -> list[Rule]:
    theory = user[RULES]
    return [*with_effects(user), *(theory.rules.values() if theory else ())]


def context_of(user: UserLoader) -> tuple[Interest, ...]:
    session, _, concepts = user[CONTEXT]
    strength, usage = session.strength(user.now, user.settings), user.corpus.usage(concepts)
    return tuple(Interest(usage[uri].label, strength * weight, uri, True) for uri, weight in concepts.items())


def communities_of(user: UserLoader) -> list[Community]:
    usage = user.corpus.usage(uri for facet in user[LAYER_VIEWS] for uri in facet.own)
    return [
        Community(tuple(Step(uri, usage[uri].label) for uri in facet.own), facet.share, facet.members)
        for facet in user[LAYER_VIEWS]
    ]
