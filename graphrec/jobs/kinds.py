"""The jobs that one process may do for another, which knows only their names."""

from collections.abc import Callable
from typing import NamedTuple

from graphrec.engine import ANNOTATING, Engine
from graphrec.jobs import additions
from graphrec.jobs.articles import fetch_articles
from graphrec.profiles.crowd.upkeep import current_crowd
from graphrec.profiles.rules.upkeep import theory_of
from graphrec.store import feeds


class Kind(NamedTuple):
    prefix: str  # of a job's name; the rest is its subject, such as a user
    perform: Callable[[Engine, str], object]
    fits_model: bool = False  # Whoever asked then runs its own job, which finds the model stored and takes it up.


def _enrich(engine: Engine, _: str) -> None:
    from graphrec.knowledge.enrichment import enrich

    if engine.settings.wikimedia_contact.strip():
        enrich(engine.database, engine.settings)


KINDS = (
    Kind(ANNOTATING, lambda engine, _: engine.annotate_changes()),
    Kind(additions.JOB, lambda engine, user: additions.Additions(engine).work_off(user)),
    Kind("fetching articles of ", lambda engine, url: fetch_articles(engine, url, feeds.login(engine.database, url))),
    Kind("wikimedia", _enrich),
    Kind("learning the rules of ", lambda engine, user: theory_of(engine.ranker.readers.get(user)), fits_model=True),
    Kind("community", lambda engine, _: current_crowd(engine.ranker.readers.get(None).collection), fits_model=True),
)


def kind_of(name: str) -> Kind | None:
    """None for a job that concerns only its own process, such as warming up."""
    return next((kind for kind in KINDS if name.startswith(kind.prefix)), None)
