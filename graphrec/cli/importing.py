"""Commands that bring feeds, items, feedback and ontologies in."""

import argparse
import re
from collections.abc import Callable, Iterator
from typing import Any

from graphrec.cli.console import tell
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, USER, argument, assignment
from graphrec.errors import FetchError, InputError
from graphrec.export import jsonable
from graphrec.model import OntologyReport, Report

LISTED_SKIPS = 20

FILES = argument("sources", "files", nargs="+", metavar="FILE")
SOURCES = argument("sources", "files or web addresses", nargs="+", metavar="SOURCE")
DRY_RUN = argument("--dry-run", "report what would happen, and store nothing", action="store_true")
OWNER = argument("--user", "whose they are, if the table does not say", metavar="NAME")
COLUMNS = argument(
    "--map",
    "the column that holds a field, such as title=Headline; may be repeated",
    type=assignment,
    action="append",
    metavar="FIELD=COLUMN",
)
TABLES = (FILES, COLUMNS, argument("--encoding", "the files' encoding (default: found from each)"), DRY_RUN)


def rating_scale(text: str) -> tuple[float, float]:
    if ends := re.fullmatch(r"(-?\d*\.?\d+) *(?:-|,|:|\.\.) *(-?\d*\.?\d+)", text):
        return float(ends[1]), float(ends[2])
    raise argparse.ArgumentTypeError(f"{text!r} is not a scale, such as 1-5")


imports = COMMANDS.add("import", "Import feeds, items, feedback, ontologies or the sample.")


@imports.command(SOURCES, argument("--public", "even if an address holds a login or a secret", action="store_true"))
def feed(ctx: Context, sources: list[str], public: bool) -> None:
    """Import RSS, Atom or JSON feeds, for everyone to see."""
    import_each(ctx, sources, lambda source: ctx.graph.import_feed(source, public=public))


@imports.command(
    FILES,
    argument("--user", "subscribe this user", metavar="NAME"),
    argument("--public", "or let everyone see the feeds", action="store_true"),
)
def opml(ctx: Context, sources: list[str], user: str | None, public: bool) -> None:
    """Import the feeds of subscription lists."""
    if (user is not None) == public:
        raise InputError("Say who is to see these feeds: either one user (--user NAME), or everyone (--public).")
    import_each(ctx, sources, lambda source: ctx.graph.import_opml(source, user, public=public))
    if user and (failing := sum(bool(feed.error) for feed in ctx.graph.user(user).feeds.list())):
        tell(f"{failing:,} of the feeds of {user} cannot be read for now. 'graphrec subscriptions' says why.")


@imports.command(
    SOURCES,
    argument("--name", "the ontology to make, or to add to (default: the file's name)"),
    argument("--replace", "also remove what the file lacks, and list it", action="store_true"),
    DRY_RUN,
)
def ontology(ctx: Context, sources: list[str], **options: Any) -> None:
    """Import ontologies or taxonomies, or add to them and update them. 'iptc' gets IPTC's Media Topics."""
    if options["replace"] and options["name"] and len(sources) > 1:
        raise InputError("These sources would replace each other. Give --replace with the first, then add the rest.")
    _import_files(ctx, sources, ctx.graph.import_ontology, options)


@imports.command(
    *TABLES,
    argument("--prefix", "put this before each id", default=""),
    argument("--overwrite", "let unrelated items replace stored ones of the same id", action="store_true"),
)
def items(ctx: Context, sources: list[str], **options: Any) -> None:
    """Import tables of items."""
    _import_files(ctx, sources, ctx.graph.import_items, options)


@imports.command(*TABLES, OWNER, argument("--scale", "the lowest and highest rating, such as 1-5", type=rating_scale))
def ratings(ctx: Context, sources: list[str], **options: Any) -> None:
    """Import tables of user, item, rating and time. MovieLens and Goodreads have their own scales."""
    _import_files(ctx, sources, ctx.graph.import_ratings, options)


@imports.command(*TABLES, OWNER)
def events(ctx: Context, sources: list[str], **options: Any) -> None:
    """Import tables of user, item, kind and time."""
    _import_files(ctx, sources, ctx.graph.import_events, options)


@imports.command(FILES, USER)
def starred(ctx: Context, sources: list[str]) -> None:
    """Import another reader's starred items, as saved and liked."""
    import_each(ctx, sources, ctx.user.feeds.import_starred)


@imports.command()
def sample(ctx: Context) -> None:
    """Import some two hundred made-up news items."""
    import_each(ctx, ["sample"], lambda _: ctx.graph.import_sample())


@COMMANDS.command(
    argument("--due", "only the feeds whose time has come", action="store_true"),
    argument("--all", "take up everything, labelled Changed or not", dest="everything", action="store_true"),
)
def refresh(ctx: Context, due: bool, everything: bool) -> None:
    """Read every feed again, take up what your own scripts have labelled Changed, and send alerts."""
    report = ctx.graph.refresh(due=due, reannotate=everything)
    ctx.show(report, _report_lines("Feeds", report))


def _import_files(ctx: Context, sources: list[str], read: Callable[..., Report], options: dict[str, Any]) -> None:
    if columns := options.pop("map", None):
        options["columns"] = dict(columns)
    import_each(ctx, sources, lambda source: read(source, **options))
    if options["dry_run"]:
        tell("That was a dry run: nothing was stored.")


def import_each(ctx: Context, sources: list[str], read: Callable[[str], Report]) -> None:
    """Import each source. One that fails is reported, and the others go on."""
    from graphrec.public.text import without_credentials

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
        if not ctx.json and (report.skipped or not problem):
            ctx.show(report, _report_lines(name, report))
        if problem:
            ctx.fail(problem if name in problem else f"{name}: {problem}")
        total.include(report)
        outcomes.append({"source": name, **jsonable(report), "error": problem})
    ctx.show({**jsonable(total), "sources": outcomes}, ())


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
