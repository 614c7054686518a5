"""Turns a reader's mutes into what a query needs to leave their items out."""

from collections.abc import Sequence

from graphrec.model import Mute
from graphrec.models.cache import UserLoader
from graphrec.models.followed_stories import affair_of
from graphrec.models.selector import Selector, cache_key
from graphrec.models.user import Component
from graphrec.query.syntax import parse_or_words
from graphrec.query.tree import Expression, any_of
from graphrec.store import selection
from graphrec.store.node_sets import packed
from graphrec.store.retrieval import Muted


def in_force(user: UserLoader) -> tuple[Mute, ...]:
    """A rule whose effect is to hide is one of them."""
    stated = (mute for mute in user.history.mutes if mute.until is None or mute.until.timestamp() > user.now)
    rules = (rule for rule in user.history.rules if rule.enabled and rule.effect == "hide")
    return *stated, *(Mute("rule", rule.id, rule.sentence, expression=rule.expression) for rule in rules)


def hiding(user: UserLoader, mutes: Sequence[Mute]) -> Muted:
    stories = user.corpus.read_features(mute.target for mute in mutes if mute.kind == "story").values()
    keys = {key: True for item in stories for key in (item.id, affair_of(item, user.history.split))} or None
    if not (expressions := _expressions(mutes)):
        return Muted(stories=keys)
    saved = selection.last_saved(user.corpus.database)
    return Muted(packed(Selector(user).nodes(any_of(expressions))), saved, keys)


def _expressions(mutes: Sequence[Mute]) -> list[Expression]:
    return [parse_or_words(mute.expression) for mute in mutes if mute.expression]


def _inputs(user: UserLoader) -> object:
    mutes = in_force(user)
    stories = any(mute.kind == "story" for mute in mutes)
    return mutes, cache_key(user, _expressions(mutes)), stories and user.corpus.revisions


MUTED = Component[Muted](lambda user, _: hiding(user, in_force(user)), _inputs)
