"""Commands about what a user wants more of, less of, or none of."""

from graphrec.cli.console import table
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, USER, VIEWER, argument, words
from graphrec.cli.querying import item_line
from graphrec.cli.ranking import LIMIT, signals

INTEREST = words("interest", "a concept's name or URI, any words, or an expression")
MUTED = words("target", "a concept, a source, a feed's address, or an expression")


@COMMANDS.command(INTEREST, USER, argument("--weight", "from -1 to 1 (default: 1)", type=float, default=1.0))
def follow(ctx: Context, interest: str, weight: float) -> None:
    """Follow an interest. A weight below 0 asks for less of it."""
    followed = ctx.user.follow(interest, weight)
    meaning = followed.uri or ("as an expression" if followed.is_filter else "as words, since no concept has that name")
    ctx.show(followed, [f"{ctx.name} follows {followed.label} with weight {followed.weight:g} ({meaning})."])


COMMANDS.add("unfollow", "Stop following an interest.", INTEREST, USER).calls(
    lambda ctx: ctx.user.unfollow, "{user} no longer follows {interest}."
)


@COMMANDS.command(USER)
def profile(ctx: Context) -> None:
    """Show a user's interests and present context."""
    found = ctx.user.profile()
    rows = [
        *((one.label, f"{one.weight:+.2f}", "learned" if one.learned else "stated") for one in found.interests),
        *((one.label, f"{one.weight:+.2f}", "context") for one in found.context),
    ]
    ctx.show(found, table(["Interest", "Weight", "From"], rows), f"{ctx.name} has no interests yet.")


@COMMANDS.command(
    USER, argument("--set", "the signals to have on, or none", dest="use", type=signals, metavar="SIGNALS")
)
def toggles(ctx: Context, use: list[str] | None) -> None:
    """Show or set the signals that a user has on."""
    if use is not None:
        ctx.user.set_toggles(use)
    found = ctx.user.toggles()
    ctx.show(found, table(["Signal", "State"], ((name, "on" if on else "off") for name, on in found.items())))


@COMMANDS.command(
    USER,
    argument("--diversity", "how far a list is varied, from 0 to 1", type=float),
    argument("--exploration", "the share of a list that tries new things, from 0 to 1", type=float),
)
def variety(ctx: Context, **chosen: float | None) -> None:
    """Show or set how varied a user's recommendations are."""
    if any(value is not None for value in chosen.values()):
        ctx.user.set_variety(**chosen)
    found = ctx.user.variety()
    ctx.show(found, [f"Diversity {found.diversity:g}, exploration {found.exploration:g}"])


COMMANDS.add("clear-context", "Start a new reading session, and unlearn this one.", USER).calls(
    lambda ctx: ctx.user.clear_context, "{user} starts a new session."
)


@COMMANDS.command(MUTED, USER, argument("--until", "the last day or time (default: for good)", metavar="DATE"))
def mute(ctx: Context, target: str, until: str | None) -> None:
    """Hide a concept, a source, or what an expression matches."""
    muted = ctx.user.mute(target, until)
    ctx.show(muted, [f"{ctx.name} has muted the {muted.kind} {muted.label}."])


@COMMANDS.command(words("expression", "a name or an expression"), VIEWER, LIMIT)
def preview(ctx: Context, expression: str, limit: int) -> None:
    """Show what a mute or an alert would match."""
    found = ctx.user.preview(expression, limit)
    ctx.show(found, [f"{found.expression} matches {found.total:,}.", *map(item_line, found.items)])


COMMANDS.add("unmute", "Undo a mute.", MUTED, USER).calls(lambda ctx: ctx.user.unmute, "{user} sees {target} again.")


@COMMANDS.command(USER)
def mutes(ctx: Context) -> None:
    """List a user's mutes."""
    found = ctx.user.mutes.list()
    rows = ((one.label, one.kind, one.until) for one in found)
    ctx.show(found, table(["Muted", "Kind", "Until"], rows), f"{ctx.name} has muted nothing.")
