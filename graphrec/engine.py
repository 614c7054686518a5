"""The parts that the public objects share, and the server that they run on."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from graphrec.background import Background, Job, JobKind
from graphrec.errors import DatabaseError, InputError, explaining
from graphrec.ingest.annotation_process import AnnotationProcess, Login
from graphrec.knowledge.library import Library
from graphrec.models.indexing import MAX_WAIT_ITEMS
from graphrec.ranking.preparing import Preparer
from graphrec.ranking.requester import Ranker
from graphrec.runtime.home_lock import HomeLock
from graphrec.runtime.server import PrivateServer
from graphrec.settings import Settings, home_folder
from graphrec.signals.custom import load_signals
from graphrec.store import restore, schema
from graphrec.store.database import Database
from graphrec.store.leases import Leases
from graphrec.store.passwords import Passwords

if TYPE_CHECKING:
    from graphrec.feeds.subscribing import Feeds
    from graphrec.ingest.annotating import Annotating

log = logging.getLogger(__name__)

ANNOTATE = Job(JobKind.ANNOTATE)
UNFINISHED = "A restore could not be finished, so this graph is not whole. Run it again, or restore another backup."

type Home = str | os.PathLike[str] | None


def locate(home: Home) -> tuple[Path, PrivateServer | None]:
    """The home's folder, and its private server unless NEO4J_URI applies. Nothing is made or started."""
    folder = home_folder(home)
    return folder, None if home is None and os.environ.get("NEO4J_URI") else PrivateServer(folder)


class Engine:
    def __init__(self, home: Home, settings: Settings) -> None:
        self.home, self.server = locate(home)
        self.settings = settings
        own_signals = load_signals(settings.signals)  # before the wait for a server
        with ExitStack() as resources:
            login = self._login(resources)
            self.database = Database(*login, self.server)
            resources.callback(self.database.close)
            self.home_lock = HomeLock(self.home)
            self.home_lock.acquire()
            resources.callback(self.home_lock.release)
            self.database.synchronise()
            self.background = Background()
            self._process = AnnotationProcess(login, bool(self.server), self.home, settings, self.background)
            resources.callback(self._process.end)
            resources.callback(self.background.close)
            self.leases = Leases(self.database, self.home, settings.lease_seconds)
            self.passwords = Passwords(self.database, self.home)
            self.library = Library(self.database, lambda: self.leases.hold("ontologies"))
            self.ranker = Ranker(self.database, settings, self.background, self.home)
            self.preparer = Preparer(self.ranker, self.background)
            for signal in own_signals:
                self.ranker.add_signal(*signal)
            if outdated := not schema.is_current(self.database):
                self.leases.prepare()
                with self.library.exclusive():
                    schema.migrate(self.database)
            if not self._finish_restore():
                log.warning(UNFINISHED)
            elif self.library.install_bundled() or outdated:
                self._catch_up(self._process)  # This may turn out to be a server.
                self._process.end()
            if self.keeps_keys:
                self.passwords.seal_all()
            self.resources = resources.pop_all()

    @property
    def keeps_keys(self) -> bool:
        """Whether people log in through this home. One that is only a client of NEO4J_URI may lack their key."""
        return bool(self.server) or (self.home / "session.key").exists()

    def _login(self, resources: ExitStack) -> Login:
        if self.server:
            address = self.server.acquire(self.settings.linger_seconds)
            resources.callback(self.server.release)
            return address.uri, address.username, address.password, "neo4j"
        with explaining(f"Cannot make {self.home}", "Set GRAPHREC_HOME to another folder."):
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        given = os.environ.get
        login = given("NEO4J_USERNAME") or "neo4j", given("NEO4J_PASSWORD") or ""
        return os.environ["NEO4J_URI"], *login, given("NEO4J_DATABASE") or None

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Have the graph to this process alone, or say who else uses it. On NEO4J_URI, others have their own homes."""
        with (
            self.home_lock.exclusive(),
            self.library.exclusive(),
            nullcontext() if self.server else self.leases.hold_alone(),
        ):
            yield

    def let_go(self) -> None:
        """Until `take_hold`, others may restore the graph or stop its server. The models stay."""
        self.home_lock.release()
        if self.server:
            self.server.release()

    def take_hold(self) -> None:
        if self.server:
            self.server.acquire(self.settings.linger_seconds)
        self.home_lock = HomeLock(self.home)  # The last may be that of a process which has forked.
        self.home_lock.acquire()

    def require_whole(self) -> None:
        if not self._finish_restore():
            raise InputError(UNFINISHED)

    def _finish_restore(self) -> bool:
        """Finish a restore that was interrupted, if there is one. Returns whether the graph is whole."""
        if not restore.state(self.database).restoring:
            return True
        with self.library.exclusive(), suppress(DatabaseError):
            restore.finish(self.database)
        return not restore.state(self.database).restoring

    def annotate_changes(self) -> None:
        """Take up all that is labelled Changed, whether an import or a user's own script wrote it."""
        self.background.run(ANNOTATE, self._catch_up)

    def mark_everything(self) -> None:
        """Label every item, concept and user Changed, for the sake of scripts that did not."""
        from graphrec.store import external

        external.mark_all(self.database)

    def _catch_up(self, annotator: AnnotationProcess | None = None) -> None:
        from graphrec.ingest.external import apply_external_writes

        if self._finish_restore():
            with self.leases.hold(ANNOTATE.lease):
                apply_external_writes(self.database, self.library, lambda: (annotator or self.annotator).catch_up())
            self.ranker.models.indexer.current(self.ranker.user(None).corpus, tolerance=MAX_WAIT_ITEMS)

    @property
    def annotator(self) -> Annotating | AnnotationProcess:
        """A server or a worker runs for long, so it keeps the models in a process that ends."""
        return self._process if self.background.queue else self.annotating

    @cached_property
    def annotating(self) -> Annotating:
        from graphrec.ingest.annotating import Annotating

        return Annotating(self.library, self.home, self.settings, self.background)

    @cached_property
    def feeds(self) -> Feeds:
        from graphrec.feeds.subscribing import Feeds

        return Feeds(self.database, self.settings, self.home)
