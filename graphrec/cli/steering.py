"""Commands that try a change on a user's front page, and tell what their feedback taught."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from graphrec.cli.console import bold, tell
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, ITEM, SECTION, USER, argument, words
from graphrec.cli.ranking import LIMIT, headline

if TYPE_CHECKING:
    from graphrec.public.steering import Action, PagePreview

ACTIONS = "top, more, less, hide, rule-off, follow, unfollow, mute, unmute, signal-on, signal-off, unread"
SAVE = argument("--save", "make the change", action="store_true")


@COMMANDS.command(
    argument("action", f"one of {ACTIONS}"),
    words("target", "a rule, an interest, a mute, a signal's name, or an id"),
    argument("--weight", "for follow, from -1 to 1 (default: 1)", type=float, default=1.0),
    *(USER, SECTION, LIMIT, SAVE),
    name="try",
)
def try_change(ctx: Context, action: Action, target: str, weight: float, save: bool, **page: Any) -> None:
    """Show which stories a change would bring to the front page, and which would go."""
    preview = ctx.user.steering.preview(action, target, weight, **page)
    ctx.show(preview, _preview_lines(preview))
    if save:
        ctx.user.steering.apply(action, target, weight)
        tell("The change is saved.")


@COMMANDS.command(ITEM, USER, SECTION, LIMIT, SAVE)
def why_not(ctx: Context, item: str, save: bool, **page: Any) -> None:
    """Name the change that would put an item on the front page."""
    remedy = ctx.user.steering.remedy(item, **page)
    ctx.show(remedy, [remedy.text, *([f"It would then be number {remedy.place}."] if remedy.changes else [])])
    if save and remedy.changes:
        for change in remedy.changes:
            ctx.user.steering.apply(*change)
        tell("The change is saved.")


@COMMANDS.command(ITEM, USER)
def learned(ctx: Context, item: str) -> None:
    """Say what a user's rating, saving or opening of an item has taught."""
    found = ctx.user.steering.learned(item)
    ctx.show(found, [found.text])


def _preview_lines(preview: PagePreview) -> Iterator[str]:
    yield bold(preview.text)
    for sign, hits, page in (("+", preview.comes, preview.after), ("-", preview.goes, preview.before)):
        yield from (f"{sign} {page.index(hit) + 1:>2}. {headline(hit.item)}" for hit in hits)
    if not (preview.comes or preview.goes):
        moved = [hit.item.id for hit in preview.before] != [hit.item.id for hit in preview.after]
        yield "The same stories, in another order." if moved else "The page would not change."
