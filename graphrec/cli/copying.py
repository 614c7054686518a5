"""Commands that copy the whole graph, or one user's profile, out and in."""

from graphrec.cli.accounts import NAME
from graphrec.cli.importing import import_each
from graphrec.cli.parsing import argument, command
from graphrec.cli.session import Session
from graphrec.cli.terminal import tell


@command(argument("file", "the file to write"))
def backup(session: Session, file: str) -> None:
    """Write everything in the graph to a file. This works while serving."""
    from graphrec.backup import backup

    engine = session.graph.engine
    held = backup(engine, file)
    session.show(held, [f"Wrote {held.nodes:,} nodes and {held.relationships:,} relationships to {file}"])
    if held.logins:
        tell(f"Feeds' logins are encrypted with {engine.home / 'feeds.key'}, which is not in the file. Keep it too.")
    for name in held.locked_out:
        tell(f"The password of {name} is encrypted with another feeds.key than this home's. A restore will need that.")


@command(
    argument("file", "a file that 'backup' wrote"),
    argument("--replace", "delete all that the graph now holds", action="store_true"),
    argument("--key", "feeds.key of the home that made the backup, for feeds with a login", metavar="FILE"),
)
def restore(session: Session, file: str, replace: bool, key: str | None) -> None:
    """Make the graph what it was in a backup."""
    from graphrec.backup import restore

    held = restore(session.graph.engine, file, replace=replace, key=key)
    session.show(held, [f"Restored {held.nodes:,} nodes and {held.relationships:,} relationships of {held.created}"])
    for url in held.locked:
        tell(f"The login of {url} needs the old home's feeds.key. Restore with --key, or subscribe again.")
    for name in held.locked_out:
        tell(f"The password of {name} needs another feeds.key. Restore with --key, or set it with 'user password'.")


@command(NAME, argument("file", "the file to write (default: standard output)", nargs="?"))
def export(session: Session, name: str, file: str | None) -> None:
    """Export a user's whole profile as JSON."""
    from graphrec.backup import export_profile

    text = export_profile(session.graph.engine, name, file)
    if file is None:
        session.show_document(text, is_json=True)
    else:
        tell(f"Wrote the profile of {name} to {file}")


@command(NAME, argument("file", "a file that 'user export' wrote"))
def load(session: Session, name: str, file: str) -> None:
    """Add an exported profile to a user's own."""
    from graphrec.backup import import_profile

    import_each(session, [file], lambda source: import_profile(session.graph.engine, name, source))


@command(NAME)
def erase(session: Session, name: str) -> None:
    """Delete a user's whole profile, and keep their account."""
    from graphrec.backup import delete_profile

    delete_profile(session.graph.engine, name)
    tell(f"Deleted the profile of {name}.")
