"""What one piece of feedback taught, found by comparing the reader's models with it and without it."""

from dataclasses import dataclass, replace

import numpy as np

from graphrec.model import Step
from graphrec.models.bayes.model import FAINT
from graphrec.models.bayes.profile import NAIVE_BAYES
from graphrec.models.cache import UserLoader
from graphrec.models.examples import EXAMPLES
from graphrec.models.features import Features
from graphrec.models.learned import LEARNED
from graphrec.models.rules.suggestions import main_subjects
from graphrec.models.terms import word_terms
from graphrec.ranking.requester import Requester
from graphrec.store.users import History

NAMED = 2  # subjects or words, in one line


@dataclass(frozen=True)
class Learned:
    """`subjects` and `words` are those that the text names."""

    text: str
    subjects: tuple[Step, ...] = ()
    words: tuple[str, ...] = ()


def learned_from(requester: Requester, item: Features) -> Learned:
    """Only the signals that are on count, since the text says what will happen."""
    user = requester.user
    before = user.supposing(_without(user.history, item.id))  # first, while the cached models are still those
    if not (example := next((one for one in user[EXAMPLES] if one.item[0] == item.id), None)):
        return Learned("You have not rated, saved or opened this story, so nothing was learned from it.")
    sign, way = (1, "higher") if example.preference > 0 else (-1, "lower")
    subjects = main_subjects(user.corpus, item)
    old, new = (_interests(one) if "profile" in requester.use else {} for one in (before, user))
    if added := tuple(one for one in subjects if one.uri not in old and sign * new.get(one.uri, 0) > 0)[:NAMED]:
        verb = "like" if sign > 0 else "dislike"
        return Learned(f"Learned that you {verb} stories about {_listed(added)}: they will rank {way}.", added)
    gains = _gains(before, user, item) if "bayes" in requester.use else {}

    def moved(uri: str) -> bool:
        changes = sign * (new.get(uri, 0) - old.get(uri, 0)), sign * gains.get(uri, 0)
        return min(changes) > -FAINT and max(changes) > FAINT

    if named := tuple(one for one in subjects if moved(one.uri))[:NAMED]:
        return Learned(f"Stories about {_listed(named)} will rank {way}.", named)
    telling = {word: gain for stem, word in word_terms(item.title) if (gain := sign * gains.get(stem, 0)) > FAINT}
    if words := tuple(sorted(telling, key=lambda word: -telling[word])[:NAMED]):
        return Learned(f"Headlines with “{'” or “'.join(words)}” will rank {way}.", words=words)
    if requester.use.isdisjoint({"profile", "bayes"}):
        return Learned("The signals that learn subjects and words are switched off.")
    return Learned("That tells little that is new about any subject or word.")


def _without(history: History, item: str) -> History:
    """If it is rated, an open of it stays, as it would if the rating were withdrawn."""
    rated, opened, skipped = (
        [one for one in events if one.item[0] != item] for events in (history.rated, history.opened, history.skipped)
    )
    return replace(history, rated=rated) if rated != history.rated else replace(history, opened=opened, skipped=skipped)


def _interests(user: UserLoader) -> dict[str | None, float]:
    return {one.uri: one.weight for one in user[LEARNED]}


def _gains(before: UserLoader, after: UserLoader, item: Features) -> dict[str, float]:
    """How much Bayes's weight has grown, for each of the item's concepts and each stem of its title."""
    vocabulary = after.corpus.stats.vocabulary
    tokens = {uri: vocabulary.number("concepts", uri) for uri in item.concepts}
    tokens |= {stem: vocabulary.number("title", stem) for stem, _ in word_terms(item.title)}
    old, new = (
        model.weights_of(np.array([*tokens.values()], np.intp)) if model else np.zeros(len(tokens))
        for model in (before[NAIVE_BAYES], after[NAIVE_BAYES])
    )
    return dict(zip(tokens, (new - old).tolist(), strict=True))


def _listed(subjects: tuple[Step, ...]) -> str:
    return " and about ".join(one.label for one in subjects)
