"""Many downloads at once, but few from any one host, and none from one that has asked for a pause."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from queue import Empty, SimpleQueue
from threading import Event

from graphrec.errors import FetchError
from graphrec.feeds import schedule
from graphrec.runtime.threads import in_thread
from graphrec.sources.addresses import UnreachableError
from graphrec.sources.fetch import StatusError, web_address
from graphrec.store import feeds
from graphrec.store.database import Database

AT_ONCE = 16
PER_HOST = 4


class HostPausedError(UnreachableError):
    """The address was not asked for, as its host wants a pause."""


class HostPauses:
    """The pauses that hosts have lately asked for. They are kept in the graph, for later rounds and other processes."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._until = feeds.host_pauses(database)

    def at_once(self, host: str) -> int:
        """Requests side by side would race for the few that a host with a rate limit grants."""
        return 1 if host in self._until else PER_HOST

    def check(self, address: str) -> None:
        host = _host(address)
        if (until := self._until.get(host)) and until > datetime.now(UTC):
            time = f"{until:%Y-%m-%d %H:%M:%S} UTC"
            raise HostPausedError(f"{host} was asked too often, so it is left alone until {time}")

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Around a request, whose answer may ask for a pause."""
        try:
            yield
        except StatusError as error:
            if until := schedule.pause_asked(error, datetime.now(UTC)):
                host = _host(error.final_url)
                self._until[host] = max(until, self._until.get(host, until))
                feeds.pause_host(self._database, host, self._until[host])
            raise


def politely[T, R](
    get: Callable[[T], R], tasks: Iterable[tuple[str, T]], pauses: HostPauses, stopping: Event | None = None
) -> Iterator[tuple[T, Future[R]]]:
    """Call `get` for each task, which comes with its address, and yield them as they finish."""
    waiting: dict[str, deque[tuple[str, T]]] = defaultdict(deque)
    for address, task in tasks:
        waiting[_host(address)].append((address, task))
    turns = deque(host for turn in range(PER_HOST) for host in waiting if turn < pauses.at_once(host))
    finished: SimpleQueue[tuple[str, T, Future[R]]] = SimpleQueue()

    def start(host: str, address: str, task: T) -> None:
        def ask() -> R:
            pauses.check(address)
            with pauses.recording():
                return get(task)

        # A pool's threads would keep the program from exiting until the slowest server had answered.
        in_thread(ask).add_done_callback(lambda outcome: finished.put((host, task, outcome)))

    running = 0
    while not (stopping and stopping.is_set()):
        while turns and running < AT_ONCE:
            if waiting[host := turns.popleft()]:
                start(host, *waiting[host].popleft())
                running += 1
        if not running:
            return
        with suppress(Empty):
            host, task, outcome = finished.get(timeout=0.2)
            running -= 1
            turns.append(host)
            yield task, outcome


def _host(address: str) -> str:
    """With its port, since another port is another server."""
    with suppress(FetchError):
        return web_address(address).netloc.decode()
    return ""
