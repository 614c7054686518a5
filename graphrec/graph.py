"""The graph, as programs use it. When a method returns, its work is done."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from graphrec import checks
from graphrec.annotation.embeddings import embed
from graphrec.engine import Engine
from graphrec.errors import InputError
from graphrec.ingest.feedback import import_feedback
from graphrec.ingest.items import import_items
from graphrec.knowledge import names
from graphrec.model import Concept, ListedItem, Mention, OntologyReport, Report
from graphrec.public.groups import Group
from graphrec.public.health import Health
from graphrec.public.ontologies import OntologyEditor
from graphrec.ranking.filters import Subjects
from graphrec.ranking.listing import listing
from graphrec.signals import Signal, SignalFunction, SignalInfo
from graphrec.store import items, schema
from graphrec.store.database import Database
from graphrec.store.rows import digest
from graphrec.user import User

if TYPE_CHECKING:
    from graphrec.public.explorer import Explorer
    from graphrec.public.jobs import Jobs
    from graphrec.public.weights import FittedWeights
    from graphrec.sources.records import Hints

__all__ = ["Graph", "SignalInfo"]

type Source = str | Path | Iterable[Mapping[str, Any]]


class Graph:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.settings = engine.settings
        self.home = engine.home
        self.ontologies = OntologyEditor(engine)
        self.health = Health(engine)

    @property
    def jobs(self) -> Jobs:
        from graphrec.public.jobs import Jobs

        return Jobs(self.engine)

    @property
    def weights(self) -> FittedWeights:
        from graphrec.public.weights import FittedWeights

        return FittedWeights(self.engine)

    @property
    def explorer(self) -> Explorer:
        from graphrec.public.explorer import Explorer

        return Explorer(self.engine.database, self.settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect, and stop a private server that no other process uses."""
        self.engine.resources.close()

    def user(self, name: str | None) -> User:
        """The user of this name, who is created on first write. None is a visitor, who can only read."""
        return User(self.engine, name)

    def group(self, names: Iterable[str]) -> Group:
        """Several users, who search and get recommendations together."""
        return Group(self.engine, names)

    def import_feed(self, path_or_url: str | Path, *, public: bool = False) -> Report:
        """Import an RSS, Atom or JSON feed, or the one that a site names, for everyone to see.

        An address with a login or a secret is refused, unless `public` says that this is meant.
        """
        return self._annotated(self.engine.feeds.publish(path_or_url, secret_too=public))

    def import_opml(self, path: str | Path, user: str | None = None, *, public: bool = False) -> Report:
        """Import each feed of a subscription list: as the user's subscriptions, or for everyone if `public`."""
        from graphrec.sources.documents import load
        from graphrec.sources.opml import read_opml

        if (user is not None) == bool(public):
            raise InputError("Say who is to see these feeds: either one user (user=NAME), or everyone (public=True).")
        name = None if user is None else checks.user_name(user)
        return self._annotated(self.engine.feeds.add_list(read_opml(load(path)), name))

    def import_items(
        self,
        source: Source,
        prefix: str = "",
        *,
        overwrite: bool = False,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
    ) -> Report:
        """Import a table or mappings of items. With `overwrite`, unrelated items may replace stored ones.

        `columns` maps fields to the columns that hold them. A `dry_run` gives the report and stores nothing.
        """
        from graphrec.sources.records import read_items

        report = Report()
        rows = read_items(source, report.skipped, prefix, self._hints(columns, encoding))
        import_items(self._target(dry_run), rows, report, overwrite=overwrite)
        return report if dry_run else self._annotated(report)

    def import_sample(self) -> Report:
        """Import some two hundred made-up news items."""
        from graphrec.sources.sample import read_sample

        report, now = Report(), checks.instant(None).replace(microsecond=0)
        # The sample is dated once, so that importing it again changes nothing.
        first = next(read_sample(now))
        stored = items.by_id(self.engine.database, [first.id]).get(first.id, first)
        shift = stored.published - first.published if stored.published and first.published else timedelta()
        import_items(self.engine.database, read_sample(now + shift), report)
        return self._annotated(report)

    def import_ontology(
        self, path_or_url: str | Path, name: str | None = None, *, replace: bool = False, dry_run: bool = False
    ) -> OntologyReport:
        """Import an ontology or a taxonomy, or add to one and update it. `iptc` gets IPTC's Media Topics.

        With `replace`, what the file lacks is removed. A `dry_run` gives the report and stores nothing.
        """
        return self.ontologies.add(path_or_url, name, replace=replace, dry_run=dry_run)

    def import_ratings(
        self,
        source: Source,
        scale: tuple[float, float] | None = None,
        *,
        user: str | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
    ) -> Report:
        """Import ratings. `user` stands in for that column.

        The `scale` is needed unless they are MovieLens's or Goodreads', or show that they are from 1 to 10.
        """
        from graphrec.sources.records import read_ratings

        report = Report()
        rows = read_ratings(source, report.skipped, scale, self._hints(columns, encoding, user))
        import_feedback(self._target(dry_run), rows, report)
        return report

    def import_events(
        self,
        source: Source,
        *,
        user: str | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
    ) -> Report:
        """Import clicks, skips, likes and dislikes."""
        from graphrec.sources.records import read_events

        report = Report()
        rows = read_events(source, report.skipped, self._hints(columns, encoding, user))
        import_feedback(self._target(dry_run), rows, report)
        return report

    def refresh(self, *, due: bool = False, reannotate: bool = False) -> Report:
        """Read every feed on the web again, or only those that are `due`. Those that fail are listed as skipped.

        With `reannotate`, every item is annotated again, which covers what a script wrote without the label Changed.
        Then the alerts that are due are sent.
        """
        from graphrec.alerts.delivery import send_due
        from graphrec.jobs import refresh

        report = refresh(self.engine, due=due)
        if reannotate:
            self.engine.mark_everything()
        self.engine.annotate_changes()
        send_due(self.engine)
        return report

    def annotate(self, text: str) -> list[Mention]:
        """Where the text names concepts. Stores nothing."""
        return self.user(None).annotate(text)

    def find_concepts(self, text: str, limit: int = 10) -> list[Concept]:
        """Concepts by name, best first, forgiving typing errors."""
        return names.complete(self.engine.database, text, limit)

    def items(
        self,
        about: Subjects = None,
        query: str | None = None,
        section: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> Iterator[ListedItem]:
        """Every public item that matches, newest first. `pandas.DataFrame(graph.items())` makes a frame of them."""
        return listing(self.engine.ranker.user(None), about, query, section, since, until)

    def add_signal(self, name: str, signal: SignalFunction | Signal, weight: float | None = None) -> None:
        """Rank with a scorer of your own too, while this graph is open. A function's weight is 1 by default."""
        self.engine.ranker.add_signal(name, signal, weight)

    def signals(self) -> dict[str, SignalInfo]:
        """Each name that `weights` takes and a reason may have, with its label, description and default weight."""
        return self.engine.ranker.described()

    def cypher(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """The rows of a read-only query. Past a limit it raises, and never truncates."""
        from graphrec.store.explorer import explore

        return explore(self.engine.database, self.settings, query, parameters)

    def counts(self) -> dict[str, int]:
        """How many items, feeds, concepts, annotations and users the graph holds."""
        return schema.counts(self.engine.database)

    def lock(self, name: str) -> AbstractContextManager[object]:
        """For a `with` block that only one thread of one process on this graph is in at a time."""
        return self.engine.leases.hold(f"lock {digest(name)}")

    def warm_up(self, user: str | None = None) -> None:
        """Load the models and have Neo4j plan the queries, so that later calls wait for neither."""
        self.engine.ranker.user(user).corpus.read_concepts()
        self.user(user).recommend()
        self.user(user).search("world weather")
        self.user(user).find_concepts("weather")
        embed("weather")
        if not self.engine.background.queue:  # A server annotates in a process that would only end again.
            self.annotate("The weather in Paris")

    def _hints(self, columns: Mapping[str, str] | None, encoding: str | None, user: str | None = None) -> Hints:
        from graphrec.sources.records import Hints

        return Hints(columns, encoding, user, partial(items.ids_in_use, self.engine.database))

    def _target(self, dry_run: bool) -> Database:
        return self.engine.database.dry_run() if dry_run else self.engine.database

    def _annotated(self, report: Report) -> Report:
        self.engine.annotate_changes()
        return report
