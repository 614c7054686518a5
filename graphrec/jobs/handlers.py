"""How a process does a job that another has asked for, from its kind and subject alone."""

from collections.abc import Callable

from graphrec.background import JobKind
from graphrec.engine import Engine
from graphrec.feeds.full_text import fetch_articles
from graphrec.fitting.weights import fit_weights
from graphrec.jobs import refresh_queue, subscription_queue
from graphrec.models.rules.profile import RULES


def _enrich(engine: Engine, _: str) -> None:
    from graphrec.knowledge.enrichment import enrich

    if engine.settings.wikimedia_contact.strip():
        enrich(engine.database, engine.settings)


HANDLERS: dict[JobKind, Callable[[Engine, str], object]] = {
    JobKind.ANNOTATE: lambda engine, _: engine.annotate_changes(),
    JobKind.ADD_FEEDS: lambda engine, user: subscription_queue.SubscriptionQueue(engine).process(user),
    JobKind.REFRESH_FEEDS: lambda engine, user: refresh_queue.RefreshQueue(engine, user).process(),
    JobKind.FETCH_ARTICLES: lambda engine, url: fetch_articles(engine.feeds, url),
    JobKind.ENRICH_CONCEPTS: _enrich,
    JobKind.REFIT_RULES: lambda engine, user: engine.ranker.user(user)[RULES],
    JobKind.REFIT_COLLABORATIVE: lambda engine, _: engine.ranker.user(None).collaborative,
    JobKind.FIT_WEIGHTS: lambda engine, _: fit_weights(engine),
}
