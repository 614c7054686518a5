"""Commands about a user's alerts, and the targets that they go to."""

import sys
from getpass import getpass
from typing import TYPE_CHECKING

from graphrec.cli.console import read, table
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, USER, argument, words
from graphrec.cli.ranking import headline

if TYPE_CHECKING:
    from graphrec.public.alerts import Alert, Target

NAME = argument("name", "the target's name, such as phone")

alerts = COMMANDS.add("alert", "Be told of new stories, at once or in a daily briefing.", USER)


@alerts.command(
    words("text", "an expression, or an interest that the user follows"),
    argument("--target", "where to send it (default: the only target)", metavar="NAME"),
    argument("--hour", "send a daily briefing at this hour, from 0 to 23 (default: at once)", type=int),
    argument("--zone", "its time zone, such as Europe/Berlin (default: that of other briefings, or this machine's)"),
)
def add(ctx: Context, text: str, target: str | None, hour: int | None, zone: str | None) -> None:
    """Add an alert, or change its time."""
    alert = ctx.user.alerts.add(text, target, hour, zone)
    ctx.show(alert, [f"New stories on “{alert.text}” go to {alert.target} {_when(alert)}."])


@alerts.command(name="list")
def listing(ctx: Context) -> None:
    """List a user's alerts."""
    found = ctx.user.alerts.list()
    rows = ((alert.id, alert.text, alert.target, _when(alert)) for alert in found)
    ctx.show(found, table(["Id", "Alert", "Target", "When"], rows), f"{ctx.name} has no alerts.")


alerts.add("remove", "End an alert.", words("alert", "its id or its text")).calls(
    lambda ctx: ctx.user.alerts.remove, "{user} no longer has that alert."
)


@alerts.command()
def send(ctx: Context) -> None:
    """Send what is due, and try again what has failed."""
    count = ctx.user.alerts.send()
    ctx.show({"stories": count}, [f"Sent {count:,} {'story' if count == 1 else 'stories'}."])
    for target in ctx.user.alerts.targets():
        if target.waiting:
            ctx.fail(f"{target.name}: {target.error}")


@alerts.command(argument("--limit", "how many to list", type=int, default=20))
def sent(ctx: Context, limit: int) -> None:
    """List the stories that were sent lately."""
    found = ctx.user.alerts.sent(limit)
    rows = ((f"{one.at:%Y-%m-%d %H:%M}", one.target, headline(one.item), one.reason) for one in found)
    ctx.show(found, table(["Sent", "Target", "Story", "Reason"], rows), f"Nothing was sent to {ctx.name} lately.")


targets = COMMANDS.add("target", "Say where a user's alerts go: mail, ntfy, a chat or a webhook.", USER)


@targets.command(
    NAME, argument("address", "an Apprise address (default: asked for, or standard input)", nargs="?"), name="add"
)
def add_target(ctx: Context, name: str, address: str | None) -> None:
    """Add a target, or give one a new address."""
    target = ctx.user.alerts.add_target(name, address or (getpass("Address: ") if sys.stdin.isatty() else read()))
    ctx.show(target, [f"{ctx.name} can now send alerts to {target.name} ({target.service})."])


@targets.command(name="list")
def list_targets(ctx: Context) -> None:
    """List a user's targets, and what has failed."""
    found = ctx.user.alerts.targets()
    rows = ((target.name, target.service, target.waiting, _problem(target)) for target in found)
    ctx.show(found, table(["Target", "Service", "Waiting", "Problem"], rows), f"{ctx.name} has no targets.")


targets.add("test", "Send a test message.", NAME).calls(lambda ctx: ctx.user.alerts.test, "Sent a test to {name}.")
targets.add("remove", "Remove a target, with its alerts.", NAME).calls(
    lambda ctx: ctx.user.alerts.remove_target, "Removed {name}, with its alerts."
)


def _when(alert: Alert) -> str:
    return "at once" if alert.hour is None else f"daily at {alert.hour:02}:00, {alert.zone}"


def _problem(target: Target) -> str | None:
    return target.error if target.service else "It has no address yet. Give one with 'target add'."
