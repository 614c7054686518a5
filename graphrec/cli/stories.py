"""Commands about stories, each named by the id of any of its items, and the briefing."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from graphrec.cli.console import bold, dim, tell
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, DATES, ITEM, UNDO, USER, VIEWER
from graphrec.cli.ranking import headline, hit_lines
from graphrec.model import Item

if TYPE_CHECKING:
    from graphrec.public.stories import Story


@COMMANDS.command(VIEWER, *DATES)
def briefing(ctx: Context, since: str | None, until: str | None) -> None:
    """Show the main events, then the best on each interest."""
    found = ctx.user.briefing(since, until)
    lines = [line for part in found.parts for line in ("", bold(part.title.upper()), "", *hit_lines(part.hits))]
    ctx.show(found, lines[1:], f"Nothing unread has been published since {found.since:%Y-%m-%d %H:%M}.")


stories = COMMANDS.add("story", "Show, follow, mute and split stories.")


@stories.command(ITEM, VIEWER)
def show(ctx: Context, item: str) -> None:
    """Show the reports of an item's event, and what came before and after."""
    story = ctx.user.stories.get(item)
    ctx.show(story, _story_lines(story))


@stories.command(USER, name="list")
def listing(ctx: Context) -> None:
    """List the stories that a user follows."""
    followed = ctx.user.stories.followed()
    ctx.show(followed, map(_line, followed), f"{ctx.name} follows no story.")


@stories.command(ITEM, USER, UNDO)
def follow(ctx: Context, item: str, undo: bool) -> None:
    """Put a story's developments high on the front page."""
    (ctx.user.stories.unfollow if undo else ctx.user.stories.follow)(item)
    tell(f"{ctx.name} {'no longer ' * undo}follows the story of {item}.")


@stories.command(ITEM, USER, UNDO)
def mute(ctx: Context, item: str, undo: bool) -> None:
    """Hide a story, with its earlier and later events."""
    (ctx.user.stories.unmute if undo else ctx.user.stories.mute)(item)
    tell(f"The story of {item} is {'not ' * undo}muted.")


@stories.command(ITEM, USER, UNDO)
def split(ctx: Context, item: str, undo: bool) -> None:
    """Take an item out of the story that it was wrongly put in."""
    (ctx.user.stories.rejoin if undo else ctx.user.stories.split)(item)
    tell(f"The item {item} is {'back in its story' if undo else 'a story by itself'}.")


def _story_lines(story: Story) -> Iterator[str]:
    names = {"People": story.people, "Organisations": story.organisations, "Places": story.places}
    yield from _part("Reports", story.reports)
    if story.sources:
        yield f"{bold('Covered by')} {', '.join(story.sources)}"
    yield from (f"{bold(kind)} {', '.join(name.label for name in found)}" for kind, found in names.items() if found)
    yield from _part("Earlier", (event.item for event in story.earlier))
    yield from _part("Later", (event.item for event in story.later))


def _part(title: str, items: Iterable[Item]) -> list[str]:
    lines = [f"  {_line(item)}" for item in items]
    return [bold(title), *lines] if lines else []


def _line(item: Item) -> str:
    facts = [item.source, item.published and f"{item.published:%Y-%m-%d %H:%M}", f"id {item.id}"]
    return f"{headline(item)}  {dim(' · '.join(str(fact) for fact in facts if fact))}"
