"""Commands that copy the whole graph, or one user's profile, out and in."""

from graphrec.cli.accounts import NAME, user
from graphrec.cli.console import tell
from graphrec.cli.context import Context
from graphrec.cli.importing import import_each
from graphrec.cli.parsing import COMMANDS, argument


@COMMANDS.command(argument("file", "the file to write"))
def backup(ctx: Context, file: str) -> None:
    """Write everything in the graph to a file. This works while serving."""
    from graphrec.backup import backup

    held = backup(ctx.graph.engine, file)
    ctx.show(held, [f"Wrote {held.nodes:,} nodes and {held.relationships:,} relationships to {file}"])
    if held.logins:
        tell(
            f"Feeds' logins and alerts' targets need {ctx.graph.home / 'feeds.key'}, which is not in the file. Keep it."
        )
    for name in held.locked_out:
        tell(f"The password of {name} is encrypted with another feeds.key than this home's. A restore will need that.")


@COMMANDS.command(
    argument("file", "a file that 'backup' wrote"),
    argument("--replace", "delete all that the graph now holds", action="store_true"),
    argument("--key", "feeds.key of the home that made the backup, for logins and targets", metavar="FILE"),
)
def restore(ctx: Context, file: str, replace: bool, key: str | None) -> None:
    """Make the graph what it was in a backup."""
    from graphrec.backup import restore

    held = restore(ctx.graph.engine, file, replace=replace, key=key)
    ctx.show(held, [f"Restored {held.nodes:,} nodes and {held.relationships:,} relationships of {held.created}"])
    for url in held.locked:
        tell(f"The login of {url} needs the old home's feeds.key. Restore with --key, or subscribe again.")
    for name in held.locked_targets:
        tell(f"The target {name} needs the old home's feeds.key. Restore with --key, or enter its address again.")
    for name in held.locked_out:
        tell(f"The password of {name} needs another feeds.key. Restore with --key, or set it with 'user password'.")


@user.command(NAME, argument("file", "the file to write (default: standard output)", nargs="?"))
def export(ctx: Context, name: str, file: str | None) -> None:
    """Export a user's whole profile as JSON."""
    from graphrec.backup import export_profile

    text = export_profile(ctx.graph.engine, name, file)
    if file is None:
        ctx.show_document(text, is_json=True)
    else:
        tell(f"Wrote the profile of {name} to {file}")


@user.command(NAME, argument("file", "a file that 'user export' wrote"), name="import")
def load(ctx: Context, name: str, file: str) -> None:
    """Add an exported profile to a user's own."""
    from graphrec.backup import import_profile

    import_each(ctx, [file], lambda source: import_profile(ctx.graph.engine, name, source))


@user.command(NAME)
def erase(ctx: Context, name: str) -> None:
    """Delete a user's whole profile, and keep their account."""
    from graphrec.backup import delete_profile

    delete_profile(ctx.graph.engine, name)
    tell(f"Deleted the profile of {name}.")
