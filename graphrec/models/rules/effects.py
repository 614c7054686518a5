"""The rules that a reader gave an effect, each with the items that it covers. Nothing about them is learned."""

from collections.abc import Hashable
from typing import NamedTuple

from graphrec.models.cache import UserLoader
from graphrec.models.rules.theory import Rule
from graphrec.models.selector import Selector, cache_key
from graphrec.models.user import Component
from graphrec.query.syntax import parse_or_words
from graphrec.query.tree import Expression
from graphrec.store.node_sets import NodeSet, contains
from graphrec.store.rules import StoredRule


class Coverage(NamedTuple):
    rule: StoredRule
    nodes: NodeSet
    key: Hashable  # while it stays the same, so do the nodes


def in_effect(coverage: list[Coverage]) -> list[Coverage]:
    """Those that change scores. One that hides is a mute."""
    return [one for one in coverage if one.rule.enabled and one.rule.effect != "hide"]


def with_effects(user: UserLoader) -> list[Rule]:
    """As they are listed, on or off."""
    if not user.history.rules:
        return []
    rated, found = user.history.rated, []
    nodes = [item.node for item in user.corpus.rows([one.item for one in rated])]
    for rule, covered, _ in user[COVERAGE]:
        examples = [one for one, holds in zip(rated, contains(covered, nodes), strict=True) if holds]
        liked, disliked = (tuple(one.item[0] for one in examples if (one.rating > 5.5) == way) for way in (True, False))
        texts = rule.id, rule.sentence, rule.datalog
        found.append(Rule(*texts, liked, disliked, rule.own, rule.enabled, rule.effect, rule.expression))
    return found


def _parsed(rule: StoredRule) -> Expression:
    return parse_or_words(rule.expression or "")


def _keys(user: UserLoader) -> dict[StoredRule, Hashable]:
    return {rule: (rule.expression, cache_key(user, [_parsed(rule)])) for rule in user.history.rules}


def _coverage(user: UserLoader, last: list[Coverage] | None) -> list[Coverage]:
    selector, known = Selector(user), {one.key: one.nodes for one in last or ()}
    return [
        Coverage(rule, known[key] if key in known else selector.nodes(_parsed(rule)), key)
        for rule, key in _keys(user).items()
    ]


COVERAGE = Component(_coverage, _keys)
