"""Commands that rank items, and say why."""

import argparse
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from graphrec.cli.parsing import ABOUT, DATES, ITEM, SECTION, USER, VIEWER, argument, assignment, command, words
from graphrec.cli.session import Session
from graphrec.cli.terminal import bold, dim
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
QUERY = words("query", "what to look for")
SCORING = (
    argument("--use", "the signals to rank by, such as profile,expansion, or none", type=signals, metavar="SIGNALS"),
    argument("--weights", "signals' weights, such as profile=0.5,context=1", type=weights),
    SECTION,
)
RANKING = (*SCORING, LIMIT)
FILTERS = (argument("--source", "only this source or feed"), ABOUT, *DATES)


@command(QUERY, VIEWER, *RANKING, *FILTERS)
def search(session: Session, query: str, user: str | None, **options: Any) -> None:
    """Search the items, ranked for a user."""
    hits = session.graph.user(user).search(query, **options)
    session.show(hits, hit_lines(hits), "Nothing matches.")


@command(USER, *RANKING)
def recommend(session: Session, user: str, **options: Any) -> None:
    """Show a user's best unread items."""
    hits = session.graph.user(user).recommend(**options)
    session.show(hits, hit_lines(hits), "There is nothing unread. Import a feed, or try 'graphrec import sample'.")


@command(ITEM, VIEWER, argument("--query", "among this search's matches (default: the recommendations)"), *SCORING)
def why(session: Session, item: str, user: str | None, **options: Any) -> None:
    """Show where an item stands, and what hides it."""
    standing = session.graph.user(user).why(item, **options)
    session.show(standing, _standing_lines(standing))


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


def hit_lines(hits: Iterable[Hit], first: int = 1) -> Iterator[str]:
    for position, hit in enumerate(hits, first):
        item = hit.item
        day = item.published.date().isoformat() if item.published else None
        if position > first:
            yield ""
        yield bold(f"{position:>2}. {headline(item)}")
        facts = [f"score {hit.score:.2f}", item.source, hit.also_text, day, f"id {item.id}"]
        yield dim("    " + " · ".join(filter(None, facts)))
        if item.url:
            yield dim(f"    {item.url}")
        for reason in hit.reasons:
            yield f"    {reason.contribution:+.2f}  {reason.text}"


def headline(item: Item) -> str:
    return item.title or (item.summary or item.content)[:HEADLINE]
