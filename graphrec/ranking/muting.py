"""Turns a reader's mutes into what a query needs to leave their items out."""

from collections.abc import Sequence
from typing import NamedTuple

from graphrec.model import Mute
from graphrec.models.cache import UserLoader
from graphrec.models.followed_stories import affair_of
from graphrec.models.selector import Selector, cache_key, one_of_each_kind
from graphrec.models.user import Component
from graphrec.query.syntax import parse_or_words
from graphrec.query.tree import Expression, Term, any_of
from graphrec.store import selection
from graphrec.store.node_sets import packed
from graphrec.store.retrieval import Muted


class _InForce(NamedTuple):
    """With what it takes to tell, for each request, whether a thousand mutes still hide the same items."""

    mutes: tuple[Mute, ...]
    kinds: list[Term]
    has_stories: bool


def in_force(user: UserLoader) -> tuple[Mute, ...]:
    """A rule whose effect is to hide is one of them."""
    return user[_IN_FORCE].mutes


def hiding(user: UserLoader, mutes: Sequence[Mute]) -> Muted:
    stories = user.corpus.read_features(mute.target for mute in mutes if mute.kind == "story").values()
    keys = {key: True for item in stories for key in (item.id, affair_of(item, user.history.split))} or None
    if not (expressions := _expressions(mutes)):
        return Muted(stories=keys)
    saved = selection.last_saved(user.corpus.database)
    return Muted(packed(Selector(user).nodes(any_of(expressions))), saved, keys)


def _expressions(mutes: Sequence[Mute]) -> list[Expression]:
    return [parse_or_words(mute.expression) for mute in mutes if mute.expression]


def _in_force(user: UserLoader, _: object) -> _InForce:
    ended = _ended(user)
    stated = (mute for mute in user.history.mutes if mute not in ended)
    rules = (rule for rule in user.history.rules if rule.enabled and rule.effect == "hide")
    mutes = *stated, *(Mute("rule", rule.id, rule.sentence, expression=rule.expression) for rule in rules)
    return _InForce(mutes, one_of_each_kind(_expressions(mutes)), any(mute.kind == "story" for mute in mutes))


def _ended(user: UserLoader) -> set[Mute]:
    return {mute for mute in user.history.mutes if mute.until and mute.until.timestamp() <= user.now}


def _inputs(user: UserLoader) -> object:
    mutes, kinds, stories = user[_IN_FORCE]
    return mutes, cache_key(user, kinds), stories and user.corpus.revisions


_IN_FORCE = Component(_in_force, lambda user: (user.history.mutes, user.history.rules, _ended(user)))
MUTED = Component[Muted](lambda user, _: hiding(user, in_force(user)), _inputs)
