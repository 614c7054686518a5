"""Values as pages show them."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import blake2s

from markupsafe import Markup

from graphrec.background import Job, JobKind
from graphrec.model import Hit, Item, Reason
from graphrec.server.site import signals
from graphrec.signals import SignalInfo
from graphrec.sources.nesting import TooDeepError
from graphrec.sources.text import sanitised
from graphrec.store.lucene import terms
from graphrec.words import WORD, bare, stem, stems

EXCERPT = 240  # characters
# A job's subject is never shown, since it may be another user's name or feed.
JOBS = {
    JobKind.ANNOTATE: "Working out what new stories are about",
    JobKind.WARM_UP: "Warming up",
    JobKind.ADD_FEEDS: "Adding feeds",
    JobKind.FETCH_ARTICLES: "Fetching full articles",
    JobKind.REFIT_RULES: "Learning rules",
    JobKind.ENRICH_CONCEPTS: "Looking up new names",
}


def job_name(job: Job) -> str:
    return JOBS.get(job.kind, "Upkeep")


def signal(name: str) -> SignalInfo:
    """A group's reasons may name something that is no signal."""
    return signals().get(name) or SignalInfo()


def age(moment: datetime, now: datetime | None = None) -> str:
    minutes = int(((now or datetime.now(UTC)).timestamp() - moment.timestamp()) / 60)
    if minutes >= 14 * 24 * 60:
        return day(moment)
    return f"{_period(minutes)} ago" if minutes > 0 else "just now"


def wait(moment: datetime) -> str:
    minutes = int((moment - datetime.now(UTC)).total_seconds() / 60)
    return f"in {_period(minutes)}" if minutes > 0 else "now"


def _period(minutes: int) -> str:
    length, unit = next(pair for pair in ((24 * 60, "day"), (60, "hour"), (1, "minute")) if minutes >= pair[0])
    return counted(minutes // length, unit)


def day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def anchor(key: str) -> str:
    """An HTML id for something whose own may be any text."""
    return "i" + blake2s(key.encode(), digest_size=6).hexdigest()


def headline(item: Item) -> str:
    return item.title or excerpt(item.summary or item.content, length=80) or "Untitled"


def top_reason(hit: Hit) -> Reason | None:
    """The strongest reason that is about the reader, and not the words or the date."""
    return next((reason for reason in hit.reasons if telling(reason) and not signal(reason.signal).generic), None)


def telling(reason: Reason) -> bool:
    """Whether it shows in two decimal places."""
    return round(reason.contribution, 2) != 0


def signed(number: float) -> str:
    return f"{number:+.2f}".replace("-", "−") if round(number, 2) else "0.00"


def article(item: Item) -> Markup:
    """The item's text. Its HTML is cleaned again here, because anyone's script may have written it to the graph."""
    if item.html:
        with suppress(TooDeepError):
            return Markup(sanitised(item.html, item.url or ""))
    return Markup().join(Markup("<p>{}</p>").format(line) for line in (item.content or item.summary).splitlines())


def excerpt(text: str, query: str = "", length: int = EXCERPT) -> str:
    """Whole words from the start of the text, or from just before its first match."""
    first, _ = next(iter(_matches(text, query)), (0, 0))
    if first > length * 0.8:
        text = "… " + text[first - length // 4 :].split(" ", 1)[-1]
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + " …"


def highlighted(text: str, query: str) -> Markup:
    parts, done = [], 0
    for start, end in _matches(text, query):
        parts += [text[done:start], Markup("<mark>{}</mark>").format(text[start:end])]
        done = end
    return Markup().join([*parts, text[done:]])


@lru_cache(maxsize=100)
def _wanted(query: str) -> frozenset[str]:
    return frozenset(stems(" ".join(terms(query)[0])))


def _matches(text: str, query: str) -> Iterable[tuple[int, int]]:
    wanted = _wanted(query)
    return (word.span() for word in WORD.finditer(text) if stem(bare(word[0])) in wanted) if wanted else ()
