"""Shares deferred jobs among the processes on one graph. Whoever holds a job's lease does it."""

from functools import partial

from graphrec.background import Job, JobKind, Work
from graphrec.engine import Engine
from graphrec.jobs.handlers import HANDLERS


class JobQueue:
    """One process's end of the queue. A process that is not `working` only asks for jobs."""

    def __init__(self, engine: Engine, *, working: bool) -> None:
        self.working = working
        self.pending: set[Job] = set()
        self._engine = engine
        # Run when another process has fitted the model: the work then finds it stored, and loads it.
        self._awaited: dict[Job, Work] = {}

    def dispatch(self, job: Job, work: Work) -> None:
        """Do a job under its lease, or else leave it to whoever gets that."""
        # Every ranking asks for the collaborative model until it has come, so that is passed on only once.
        if job.kind is not JobKind.REFIT_COLLABORATIVE or job not in self._awaited:
            if self.working and self._attempt(job, work):
                return
            self._engine.leases.ask(job.lease)
            self.pending.add(job)
        if job.fits_model:
            self._awaited[job] = work

    def holds(self, job: Job) -> bool:
        return self._engine.leases.is_held(job.lease)

    def poll(self) -> None:
        """Load the models that others have fitted, and claim the jobs that nobody is doing."""
        engine, awaited = self._engine, self._awaited.copy()
        jobs = {job: free for name, free in engine.leases.unfinished().items() if (job := Job.of_lease(name))}
        self.pending = set(jobs)
        for job, work in awaited.items():
            if job not in jobs and self._awaited[job] is work:
                engine.background.submit(job, self._awaited.pop(job), "load")
        for job, free in jobs.items():
            if free and self.working:
                work = partial(HANDLERS[job.kind], engine, job.subject)
                engine.background.submit(job, partial(self._attempt, job, work, if_unfinished=True), "claim")

    def _attempt(self, job: Job, work: Work, *, if_unfinished: bool = False) -> bool:
        with self._engine.leases.hold_if_free(job.lease, if_unfinished=if_unfinished) as held:
            if held:
                work()
        return held
