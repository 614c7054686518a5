"""Gives a reader's rules at once, and has them catch up with the reader's ratings."""

from dataclasses import dataclass
from functools import partial

from graphrec.background import Job, JobKind
from graphrec.index.hashing import HashedVector
from graphrec.models.cache import UserLoader
from graphrec.models.examples import EXAMPLES
from graphrec.models.rules.facts import MATCHES, Describer
from graphrec.models.rules.induction import Inducer, RatedItem, signature
from graphrec.models.rules.matching import requirements
from graphrec.models.rules.theory import Theory
from graphrec.models.selector import Selector, cache_key
from graphrec.models.user import Component, read_ancestors
from graphrec.query.syntax import parse_or_words
from graphrec.query.tree import Expression
from graphrec.store.rules import StoredTheory


@dataclass
class Latest:
    """The stored rules. Under `serve` they stand while the next are induced, and are then replaced here."""

    theory: StoredTheory


def _rated(user: UserLoader, _: object) -> list[RatedItem]:
    examples = [example for example in user[EXAMPLES] if example.explicit]
    items = user.corpus.rows([example.item for example in examples])
    user.corpus.read_ancestors(items, user.corpus.stats.vocabulary)
    return [RatedItem(item, one.preference > 0, one.item[1]) for one, item in zip(examples, items, strict=True)]


def _signature(user: UserLoader, rated: list[RatedItem]) -> str:
    return signature(rated, user.corpus.revisions.ontology, user.settings)


def _is_current(user: UserLoader, stored: StoredTheory) -> bool:
    return stored.examples == len(user[_RATED]) and (not stored.examples or stored.digest == user[_SIGNATURE])


def _latest(user: UserLoader, _: object) -> Latest:
    if user.name is None or user.corpus.revisions.user is None:
        return Latest(StoredTheory())
    latest = Latest(user.cache.feedback.theory(user.name))
    if not _is_current(user, latest.theory):
        user.cache.background.run(Job(JobKind.REFIT_RULES, user.name), partial(_induce, user, user.name, latest))
    return latest


def _induce(user: UserLoader, name: str, latest: Latest) -> None:
    cache, rated, vocabulary = user.cache, user[_RATED], user.corpus.stats.vocabulary
    describer = Describer(vocabulary.hierarchy, vocabulary.as_published)
    inducer = cache.inducers.one((name, describer), lambda: Inducer(describer, user.settings))
    with inducer.lock:
        latest.theory = stored = cache.feedback.theory(name)
        # A job that has waited may be older than the stored theory. The next ranking asks again.
        late = cache.background.deferring and cache.feedback.revisions(name).user != user.corpus.revisions.user
        if late or _is_current(user, stored):
            return
        if stored.digest == _signature(user, rated[: stored.examples]):
            inducer.resume(stored.rules, rated[: stored.examples])
        inducer.learn(rated)
        latest.theory = cache.feedback.save_theory(
            name, StoredTheory(inducer.rules(name), len(rated), user[_SIGNATURE])
        )


def _theory(user: UserLoader, _: object) -> Theory | None:
    """None for a reader who has neither rules nor ratings."""
    rules, rated, settings = user[_LATEST].theory.rules, user[_RATED], user.settings
    support = 1 if settings.as_published else settings.rule_support
    selector = Selector(user)
    selections = {fact: selector.nodes(expression) for fact, expression in _expressions(user).items()}
    return Theory(rules, rated, support, user.corpus.stats.vocabulary, selections) if rules or rated else None


def _expressions(user: UserLoader) -> dict[str, Expression]:
    """By fact, those that the reader's own rules have."""
    own = (requirements(rule.clause) for rule in user[_LATEST].theory.rules if rule.own)
    facts = (fact for needs, bans in own for fact in needs | bans)
    return {fact: parse_or_words(fact.partition(" ")[2]) for fact in facts if fact.startswith(f"{MATCHES} ")}


def _theory_inputs(user: UserLoader) -> object:
    selected = cache_key(user, _expressions(user).values())
    return user[_LATEST].theory, user[_RATED], user.corpus.stats.vocabulary, selected


def _concepts(user: UserLoader, _: object) -> HashedVector:
    """The concepts that the rules ask for, and those near them. Not all under them: a rule may ask for `entity`."""
    if (theory := user[RULES]) is None:
        return HashedVector.of({})
    asked = [
        (fact.removeprefix("about "), theory.scores[rule.id])
        for rule in theory.rules.values()
        for fact in sorted(requirements(theory.stored[rule.id].clause)[0])
        if rule.enabled and fact.startswith("about ")
    ]
    near, found = user.corpus.spreads({uri for uri, _ in asked}, "near"), dict[str, float]()
    for seed, score in asked:
        found |= {uri: max(score * share, found.get(uri, 0)) for uri, share in near[seed].values.items()}
    return HashedVector.of(found)


_RATED = Component(_rated, inputs=lambda user: (user.key, user.corpus.stats.vocabulary))
_SIGNATURE = Component[str](
    lambda user, _: _signature(user, user[_RATED]), inputs=lambda user: (user[_RATED], user.corpus.revisions.ontology)
)
_LATEST = Component(_latest)
RULES = Component(_theory, _theory_inputs, read_ancestors)
RULE_CONCEPTS = Component(_concepts, inputs=lambda user: user[RULES])
