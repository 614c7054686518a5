"""Values as pages and feeds show them. Each public function here is a filter in the templates."""

from collections.abc import Iterable
from datetime import UTC, datetime
from hashlib import blake2s
from itertools import chain

from graphrec.graph import SignalInfo
from graphrec.model import Hit, Item, OtherReport, Reason, Report
from graphrec.public.feeds import RefreshProgress
from graphrec.public.inbox import Folder, unread_stories
from graphrec.public.jobs import JobKind
from graphrec.public.text import web_link, without_tracking
from graphrec.server.responses import external_url
from graphrec.server.state import signals

SLIGHT = 0.1  # as a contribution
READING_SPEED = 1400  # characters in a minute: about 240 words of English
JOBS = {
    JobKind.ANNOTATE: "Working out what new stories are about",
    JobKind.WARM_UP: "Warming up",
    JobKind.ADD_FEEDS: "Adding feeds",
    JobKind.REFRESH_FEEDS: "Refreshing feeds",
    JobKind.FETCH_ARTICLES: "Fetching full articles",
    JobKind.REFIT_RULES: "Learning rules",
    JobKind.FIT_WEIGHTS: "Tuning the ranking to its readers",
    JobKind.ENRICH_CONCEPTS: "Looking up new names",
    JobKind.SEND_ALERTS: "Checking for alerts",
}


def job_name(kind: JobKind) -> str:
    return JOBS.get(kind, "Maintenance")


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


def clock(seconds: int) -> str:
    """As a player shows it: 4:05, or 1:04:05."""
    minutes, rest = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def anchor(key: str) -> str:
    """An HTML id for something whose own may be any text."""
    return "i" + blake2s(key.encode(), digest_size=6).hexdigest()


def top_reason(hit: Hit) -> Reason | None:
    """The strongest firm reason that is about the reader, unless it is slight and there is a match to tell of."""
    firm = [one for one in hit.reasons if significant(one) and not one.weak]
    personal = [one for one in firm if not signal(one.signal).generic]
    matches = [one for one in firm if signal(one.signal).generic and not signal(one.signal).momentary]
    return next(chain((one for one in personal if abs(one.contribution) >= SLIGHT), matches, personal), None)


def reason(hit: Hit) -> str:
    """The strongest thing to be said for a story, about the reader if possible."""
    favouring = [one for one in (top_reason(hit), *hit.reasons) if one and one.contribution > 0 and not one.weak]
    return favouring[0].text if favouring else "Among the newest on this list"


def unread(folders: Iterable[Folder]) -> int:
    return unread_stories([feed for folder in folders for feed in folder.feeds])


def link(item: Item | OtherReport) -> str:
    """The publisher's page, or else ours."""
    return web_link(item.url) or external_url("/item", id=item.id)


def original(url: str | None) -> str:
    """Empty if it is no web address."""
    return without_tracking(web_link(url) or "")


def reading_minutes(item: Item) -> int:
    return round(len(item.content) / READING_SPEED)


def refreshed(refresh: RefreshProgress) -> str:
    news = f"{counted(refresh.added, 'new story', 'new stories')}." if refresh.added else "Nothing new."
    if not refresh.failures:
        return news
    if refresh.total == 1:
        return f"The feed could not be read: {refresh.failures[0].reason}"
    return f"{news} {counted(len(refresh.failures), 'feed')} could not be read: see the Feeds page."


def left_out(report: Report) -> str:
    return f" Left out {len(report.skipped):,}: {report.skipped[0].reason}" if report.skipped else ""


def significant(reason: Reason) -> bool:
    """Whether it shows in two decimal places."""
    return round(reason.contribution, 2) != 0


def signed(number: float) -> str:
    return f"{number:+.2f}".replace("-", "−") if round(number, 2) else "0.00"


def percent(share: float) -> str:
    return f"{share:.0%}"
