"""Commands that rank items and say why, and saved searches."""

import argparse
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from graphrec.cli.console import bold, dim, table, tell
from graphrec.cli.context import Context
from graphrec.cli.parsing import ABOUT, COMMANDS, DATES, ITEM, SECTION, USER, VIEWER, argument, assignment, words
from graphrec.model import Hit, Item

if TYPE_CHECKING:
    from graphrec.user import Standing

HEADLINE = 100  # characters of its text that stand in for an item's missing title


def signals(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    return [] if names == ["none"] else names


def weights(text: str) -> dict[str, float]:
    try:
        return {name: float(value) for name, value in map(assignment, text.split(","))}
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not written as profile=0.5,context=1") from None


LIMIT = argument("--limit", "how many items (default: 20)", type=int, default=20, metavar="N")
NAME = argument("name", "the search's name")
QUERY = words("query", "words or an expression")
SCORING = (
    argument("--use", "the signals to rank by, such as profile,expansion, or none", type=signals, metavar="SIGNALS"),
    argument("--weights", "signals' weights, such as profile=0.5,context=1", type=weights),
    SECTION,
)
RANKING = (*SCORING, LIMIT)
FILTERS = (argument("--source", "only this source or feed"), ABOUT, *DATES)
SEARCHING = (
    argument("--order", "rank (the default) or date", choices=("rank", "date"), default="rank"),
    argument("--as-typed", "do not correct the spelling", dest="correct", action="store_false"),
)


@COMMANDS.command(QUERY, VIEWER, *RANKING, *FILTERS, *SEARCHING)
def search(ctx: Context, query: str, **options: Any) -> None:
    """Search the items, ranked for a user."""
    show_hits(ctx, ctx.hits("search", query=query, **options))


@COMMANDS.command(USER, *RANKING)
def recommend(ctx: Context, **options: Any) -> None:
    """Show a user's best unread items."""
    hits = ctx.hits("recommend", **options)
    show_hits(ctx, hits, "There is nothing unread. Import a feed, or try 'graphrec import sample'.")


@COMMANDS.command(
    ITEM, VIEWER, argument("--query", "among this search's matches (default: the recommendations)"), *SCORING
)
def why(ctx: Context, item: str, **options: Any) -> None:
    """Show where an item stands, and what hides it."""
    standing = ctx.user.why(item, **options)
    ctx.show(standing, _standing_lines(standing))


searches = COMMANDS.add("searches", "Save searches, and run them again.", USER)


@searches.command(name="list")
def listing(ctx: Context) -> None:
    """List the saved searches."""
    found = ctx.user.inbox.searches.list()
    rows = ((one.name, one.query, one.options) for one in found)
    ctx.show(found, table(["Name", "Query", "Options"], rows), f"{ctx.name} has saved no search.")


@searches.command(NAME, QUERY, *SCORING, *FILTERS, *SEARCHING)
def save(ctx: Context, name: str, query: str, **options: Any) -> None:
    """Save a search, in place of any other of its name."""
    saved = ctx.user.inbox.searches.save(name, query, **options)
    ctx.show(saved, [f"Saved the search {saved.name}."])


@searches.command(NAME, LIMIT)
def run(ctx: Context, name: str, limit: int) -> None:
    """Run a saved search."""
    saved = ctx.user.inbox.searches.get(name)
    show_hits(ctx, ctx.user.search(saved.query, limit, **saved.options))


searches.add("remove", "Forget a saved search.", NAME).calls(
    lambda ctx: ctx.user.inbox.searches.remove, "Removed the search {name}."
)


def _standing_lines(standing: Standing) -> Iterator[str]:
    yield from hit_lines([standing.hit], standing.place)
    yield f"It {'would be' if standing.hidden else 'is'} number {standing.place:,} of {standing.among:,} candidates."
    for mute in standing.mutes:
        yield f"It is hidden by the mute on the {mute.kind} {mute.label}."
    if standing.read:
        yield "It is left out, since it or its story was read, rated or saved."
    if standing.folded_into:
        yield f"It is folded into {headline(standing.folded_into)} (id {standing.folded_into.id})."
    if standing.silent:
        yield f"Signals that gave it nothing: {', '.join(standing.silent)}."
    if standing.switched_off:
        yield f"Signals that are off: {', '.join(standing.switched_off)}."


def show_hits(ctx: Context, hits: list[Hit], otherwise: str = "Nothing matches.") -> None:
    if hits and hits[0].corrected_query:
        tell(f"Showing items for “{hits[0].corrected_query}”. To insist on what you typed, add --as-typed.")
    ctx.show(hits, hit_lines(hits), otherwise)


def hit_lines(hits: Iterable[Hit], first: int = 1) -> Iterator[str]:
    for position, hit in enumerate(hits, first):
        item = hit.item
        day = item.published.date().isoformat() if item.published else None
        if position > first:
            yield ""
        yield bold(f"{position:>2}. {headline(item)}")
        facts = [f"score {hit.score:.2f}", item.source, hit.also_text, day, "new" * hit.new, f"id {item.id}"]
        yield dim("    " + " · ".join(filter(None, facts)))
        if hit.update_of:
            yield f"    An update to “{hit.update_of.title}”, which you read"
        if item.url:
            yield dim(f"    {item.url}")
        for reason in hit.reasons:
            yield f"    {reason.contribution:+.2f}  {reason.text}"


def headline(item: Item) -> str:
    return item.title or (item.summary or item.content)[:HEADLINE]
