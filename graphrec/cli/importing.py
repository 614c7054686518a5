"""Commands that bring feeds, items, feedback and ontologies in."""

import argparse
import re
from collections.abc import Callable, Iterator
from typing import Any

from graphrec.cli.parsing import USER, argument, assignment, command
from graphrec.cli.session import Session
from graphrec.cli.terminal import tell
from graphrec.errors import FetchError, InputError
from graphrec.export import jsonable
from graphrec.model import OntologyReport, Report

LISTED_SKIPS = 20

FILES = argument("sources", "files", nargs="+", metavar="FILE")
SOURCES = argument("sources", "files or web addresses", nargs="+", metavar="SOURCE")
DRY_RUN = argument("--dry-run", "report what would happen, and store nothing", action="store_true")
OWNER = argument("--user", "whose they are, if the table does not say", metavar="NAME")


class _Map(argparse.Action):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        namespace.columns = dict([*(namespace.columns or {}).items(), values])


TABLES = (
    FILES,
    argument(
        "--map",
        "the column that holds a field, such as title=Headline; may be repeated",
        dest="columns",
        type=assignment,
        action=_Map,
        metavar="FIELD=COLUMN",
    ),
    argument("--encoding", "the files' encoding (default: found from each)"),
    DRY_RUN,
)


def rating_scale(text: str) -> tuple[float, float]:
    if ends := re.fullmatch(r"(-?\d*\.?\d+) *(?:-|,|:|\.\.) *(-?\d*\.?\d+)", text):
        return float(ends[1]), float(ends[2])
    raise argparse.ArgumentTypeError(f"{text!r} is not a scale, such as 1-5")


@command(SOURCES, argument("--public", "even if an address holds a login or a secret", action="store_true"))
def feed(session: Session, sources: list[str], public: bool) -> None:
    """Import RSS, Atom or JSON feeds, for everyone to see."""
    import_each(session, sources, lambda source: session.graph.import_feed(source, public=public))


@command(
    FILES,
    argument("--user", "subscribe this user", metavar="NAME"),
    argument("--public", "or let everyone see the feeds", action="store_true"),
)
def opml(session: Session, sources: list[str], user: str | None, public: bool) -> None:
    """Import the feeds of subscription lists."""
    if (user is not None) == public:
        raise InputError("Say who is to see these feeds: either one user (--user NAME), or everyone (--public).")
    import_each(session, sources, lambda source: session.graph.import_opml(source, user, public=public))
    if user and (failing := sum(bool(feed.error) for feed in session.graph.user(user).feeds.list())):
        tell(f"{failing:,} of the feeds of {user} cannot be read for now. 'graphrec subscriptions' says why.")


@command(
    SOURCES,
    argument("--name", "the ontology to make, or to add to (default: the file's name)"),
    argument("--replace", "also remove what the file lacks, and list it", action="store_true"),
    DRY_RUN,
)
def ontology(session: Session, sources: list[str], **options: Any) -> None:
    """Import ontologies or taxonomies, or add to them and update them. 'iptc' gets IPTC's Media Topics."""
    if options["replace"] and options["name"] and len(sources) > 1:
        raise InputError("These sources would replace each other. Give --replace with the first, then add the rest.")
    _import_files(session, sources, session.graph.import_ontology, options)


@command(
    *TABLES,
    argument("--prefix", "put this before each id", default=""),
    argument("--overwrite", "let unrelated items replace stored ones of the same id", action="store_true"),
)
def items(session: Session, sources: list[str], **options: Any) -> None:
    """Import tables of items."""
    _import_files(session, sources, session.graph.import_items, options)


@command(*TABLES, OWNER, argument("--scale", "the lowest and highest rating, such as 1-5", type=rating_scale))
def ratings(session: Session, sources: list[str], **options: Any) -> None:
    """Import tables of user, item, rating and time. MovieLens and Goodreads have their own scales."""
    _import_files(session, sources, session.graph.import_ratings, options)


@command(*TABLES, OWNER)
def events(session: Session, sources: list[str], **options: Any) -> None:
    """Import tables of user, item, kind and time."""
    _import_files(session, sources, session.graph.import_events, options)


@command(FILES, USER)
def starred(session: Session, sources: list[str], user: str) -> None:
    """Import another reader's starred items, as saved and liked."""
    import_each(session, sources, session.graph.user(user).feeds.import_starred)


@command()
def sample(session: Session) -> None:
    """Import some two hundred made-up news items."""
    import_each(session, ["sample"], lambda _: session.graph.import_sample())


@command(
    argument("--due", "only the feeds whose time has come", action="store_true"),
    argument("--all", "take up everything, labelled Changed or not", dest="everything", action="store_true"),
)
def refresh(session: Session, due: bool, everything: bool) -> None:
    """Read every feed again, and take up what your own scripts have labelled Changed."""
    if everything:
        session.graph.engine.mark_everything()
    report = session.graph.refresh(due=due)
    session.show(report, _report_lines("Feeds", report))


def _import_files(session: Session, sources: list[str], read: Callable[..., Report], options: dict[str, Any]) -> None:
    import_each(session, sources, lambda source: read(source, **options))
    if options["dry_run"]:
        tell("That was a dry run: nothing was stored.")


def import_each(session: Session, sources: list[str], read: Callable[[str], Report]) -> None:
    """Import each source. One that fails is reported, and the others go on."""
    from graphrec.sources.addresses import without_credentials

    total = Report()
    outcomes: list[dict[str, Any]] = []
    for source in sources:
        name, report, problem = without_credentials(source), Report(), None
        try:
            report = read(source)
        except (FetchError, InputError) as error:
            problem = str(error)
        if report.skipped and not (report.added or report.updated or report.unchanged):
            problem = "Everything in it was skipped. The report says why."
        if not session.json and (report.skipped or not problem):
            session.show(report, _report_lines(name, report))
        if problem:
            session.fail(problem if name in problem else f"{name}: {problem}")
        total.include(report)
        outcomes.append({"source": name, **jsonable(report), "error": problem})
    session.show({**jsonable(total), "sources": outcomes}, ())


def _report_lines(name: str, report: Report) -> Iterator[str]:
    counts = f"{report.added:,} added, {report.updated:,} updated, {report.unchanged:,} unchanged"
    yield f"{name}: {counts}, {len(report.skipped):,} skipped"
    for place, reason in report.skipped[:LISTED_SKIPS]:
        yield f"  {place}: {reason}"
    if len(report.skipped) > LISTED_SKIPS:
        yield f"  and {len(report.skipped) - LISTED_SKIPS:,} more, which --json lists"
    if isinstance(report, OntologyReport):
        if report.kept:
            yield f"{report.ontology} keeps {report.kept:,} more that the file lacks. --replace removes them."
        if report.removed:
            yield f"{report.ontology} loses:"
            yield from (f"  the {kind} {text}" for kind, _, text in report.removed)
