"""Shares deferred jobs among the processes on one graph, so that each is done by one of them."""

from collections.abc import Iterable
from functools import partial

from graphrec.background import Job
from graphrec.engine import Engine
from graphrec.jobs.kinds import Kind, kind_of

ERRAND = "for the crew: "  # starts the names of the crew's own jobs, which are of no kind


class Crew:
    """One process's part in it. A process that is not `working` only asks for jobs."""

    def __init__(self, engine: Engine, *, working: bool) -> None:
        self.working = working
        self._engine = engine
        self._unfinished: set[str] = set()
        self._awaited: dict[str, Job] = {}

    def dispatch(self, name: str, job: Job) -> None:
        """Do a job under its lease, or else leave it to whoever gets that."""
        if not (kind := kind_of(name)):
            job()
            return
        # Every ranking asks for the model of all readers until it has come, so that is passed on only once.
        if name != kind.prefix or name not in self._awaited:
            if self.working and self._attempt(name, job):
                return
            self._engine.leases.ask(name)
            self._unfinished.add(name)
        if kind.fits_model:
            self._awaited[name] = job

    def is_doing(self, name: str) -> bool:
        return self._engine.leases.is_held(name)

    def can_wait(self, name: str) -> bool:
        kind = kind_of(name.removeprefix(ERRAND))
        return bool(kind and kind.fits_model)

    def busy(self, own: Iterable[str]) -> set[str]:
        """This process's jobs, and those of all others as of the last look."""
        return self._unfinished | {name for name in own if not name.startswith(ERRAND)}

    def look(self) -> None:
        """Take up the jobs that nobody is doing, and the models that others have fitted."""
        background, awaited = self._engine.background, self._awaited.copy()
        jobs = {name: free for name, free in self._engine.leases.unfinished().items() if kind_of(name)}
        self._unfinished = set(jobs)
        for name, job in awaited.items():
            if name not in jobs and self._awaited[name] is job:
                background.run(f"{ERRAND}collecting {name}", self._awaited.pop(name))
        for name, free in jobs.items():
            if free and self.working and (kind := kind_of(name)):
                background.run(ERRAND + name, partial(self._take_up, kind, name))

    def _take_up(self, kind: Kind, name: str) -> None:
        self._attempt(name, partial(kind.perform, self._engine, name.removeprefix(kind.prefix)), if_unfinished=True)

    def _attempt(self, name: str, job: Job, *, if_unfinished: bool = False) -> bool:
        with self._engine.leases.hold_if_free(name, if_unfinished=if_unfinished) as held:
            if held:
                job()
        return held
