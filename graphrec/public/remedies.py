"""The changes that might put an item on the front page."""

from collections.abc import Iterator, Sequence

from graphrec.models.cache import UserLoader
from graphrec.models.features import Features
from graphrec.models.rules.effects import COVERAGE, in_effect
from graphrec.models.rules.suggestions import Suggestion, main_subjects
from graphrec.public.changes import Change
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.explanation import explain
from graphrec.ranking.filters import view_of
from graphrec.ranking.pipeline import score_candidates
from graphrec.ranking.requester import Requester
from graphrec.ranking.rerank import STALE
from graphrec.ranking.updates import without_repeats
from graphrec.ranking.why import mutes_of
from graphrec.store.node_sets import contains
from graphrec.store.retrieval import View


def obstacles(user: UserLoader, item: Features) -> list[Change]:
    """What has to change whatever the item scores."""
    changes = [Change("unmute", mute.target) for mute in mutes_of(user, item.id)]
    is_unread = View(user.corpus.database, user.name).named([item.id], unread=True)
    return changes if is_unread else [*changes, Change("unread", item.id)]


def is_news(user: UserLoader, item: Features) -> bool:
    return bool(view_of(user).named([item.id], unread=True) and without_repeats(user, [item], [0]))


def attempts(
    requester: Requester, item: Features, suggested: Sequence[Suggestion], off: list[str]
) -> Iterator[tuple[Change, ...]]:
    """The mildest first: nothing, then to take back what holds the item down, then to ask for it.

    `off` names the signals that are switched off.
    """
    user, history = requester.user, requester.user.history
    view = View(user.corpus.database, user.name)
    candidates = Candidates.of(user.corpus, view, view.named([item.id]))
    scored = score_candidates(requester.for_news(), candidates)
    covering = (one.rule for one in in_effect(user[COVERAGE]) if contains(one.nodes, [item.node])[0])
    lowering = [Change("rule-off", rule.id) for rule in covering if rule.effect == "less"]
    against = " ".join(one.text for one in explain(candidates, scored, [0])[0].reasons if one.contribution < 0)
    unwanted = [one.uri or one.label for one in history.interests if one.weight < 0 and one.label in against]
    yield ()
    yield from ((change,) for change in lowering)
    yield from ((Change("unfollow", interest),) for interest in unwanted)
    yield from ((Change("signal-on", name),) for name in off)
    way = (*lowering, *([] if "rules" in requester.use else [Change("signal-on", "rules")]))
    scopes = {one.scope: one.expression for one in reversed(suggested)}
    narrow = [scopes[scope] for scope in ("source and subject", "subjects", "subject") if scope in scopes][:1]
    if scored.freshness[0] >= STALE:  # Age takes away whatever these would give.
        followed = {one.uri for one in history.interests if one.weight == 1}
        subjects = [one.uri for one in main_subjects(user.corpus, item)[:1] if one.uri not in followed]
        yield from ((Change("follow", uri),) for uri in subjects)
        yield from ((*way, Change("more", expression)) for expression in narrow)
    yield from ((*way, Change("top", one)) for one in (*narrow, scopes.get("headline")) if one)
