"""Backs up and restores a whole graph."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import IO
from uuid import uuid4

from graphrec.backup import archive
from graphrec.backup.archive import Archive, Header
from graphrec.backup.files import private_file
from graphrec.backup.keys import Rekeying
from graphrec.engine import Engine
from graphrec.errors import DatabaseError, InputError
from graphrec.runtime.progress import progress
from graphrec.store import restore as store
from graphrec.store import schema
from graphrec.store.backup import Entity, dump
from graphrec.store.database import Database


@dataclass
class Contents:
    """What a backup holds. `logins` counts those of feeds and of alerts' targets.

    This home cannot decrypt those of `locked` feeds and `locked_targets`, or `locked_out` users' passwords.
    """

    created: str
    nodes: int = 0
    relationships: int = 0
    logins: int = 0
    locked: list[str] = field(default_factory=list)
    locked_out: list[str] = field(default_factory=list)
    locked_targets: list[str] = field(default_factory=list)

    def counted(self, entities: Iterable[Entity], advance: Callable[[int], None]) -> Iterator[Entity]:
        for entity in entities:
            self.nodes += entity.is_node
            self.relationships += not entity.is_node
            self.logins += "_login" in entity.properties or "_secret" in entity.properties
            advance(1)
            yield entity


def backup(engine: Engine, path: str | Path) -> Contents:
    """Write everything in the graph to a file, in place of an earlier backup. Others may use the graph meanwhile."""
    path = Path(path).expanduser()
    with engine.library.exclusive(), private_file(path) as file, progress("Backing up") as advance:
        if path.exists() and path.stat().st_size and not archive.is_backup(path):
            raise InputError(f"{path} exists and is not a backup. Choose another name, or delete it first.")
        engine.require_whole()
        state, keys = store.state(engine.database), Rekeying(engine)
        contents = Contents(datetime.now(UTC).isoformat(timespec="seconds"), locked_out=keys.locked_out)
        header = Header(str(uuid4()), contents.created, state.version, state.ontology)
        with closing(dump(engine.database)) as entities:
            archive.write(file, header, contents.counted(map(keys.for_backup, entities), advance))
    return contents


def restore(engine: Engine, path: str | Path, *, replace: bool = False, key: str | Path | None = None) -> Contents:
    """Make the graph what it was in a backup. One that holds anybody's data is refused, unless it is to be replaced.

    No other process may have the graph open. `key` is the file feeds.key of the home that made the backup,
    if that was another and any feed has a login or any user has alerts.
    """
    database, keys = engine.database, Rekeying(engine, Path(key).expanduser() if key else None)
    with _opened(Path(path).expanduser()) as file, engine.exclusive():
        source = Archive(file, str(path))
        contents = _examine(source, keys)
        this_restore = source.header.id + (" with a key" if key else "")
        # Opening the graph may have finished what an interrupted run of this command began.
        if replace or store.state(database).unreported != this_restore:
            _replace_graph(database, source, keys, contents, this_restore, replace)
    engine.library.install_bundled()
    engine.annotate_changes()
    store.acknowledge(database)
    return contents


def _replace_graph(
    database: Database, source: Archive, keys: Rekeying, contents: Contents, this_restore: str, replace: bool
) -> None:
    _require_room(database, replace)
    try:
        with progress("Restoring", contents.nodes + contents.relationships) as advance:
            store.stage(database, _rekeyed(source, keys, advance))
        _require_room(database, replace)  # A script may have written meanwhile.
    except DatabaseError, InputError:
        with suppress(DatabaseError):
            store.discard_staged(database)
        raise
    with progress("Replacing the graph"):
        try:
            store.commit(database, this_restore, source.header.schema, source.header.ontology)
            store.finish(database)
        except DatabaseError as error:
            raise DatabaseError(f"{str(error).rstrip('.')}. Run the same restore again to finish it.") from error


def _opened(path: Path) -> IO[bytes]:
    try:
        if path.is_file():
            return path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    raise InputError(f"There is no file {path}. Check the name.")


def _examine(source: Archive, keys: Rekeying) -> Contents:
    """Read the whole file, so that a bad one is refused before anything is written."""
    if source.header.schema > len(schema.migrations()):
        raise source.too_new()
    contents = Contents(
        source.header.created, locked=keys.locked, locked_out=keys.locked_out, locked_targets=keys.locked_targets
    )
    with progress("Checking the backup") as advance:
        for batch in source.batches():
            for entity in contents.counted(batch, advance):
                keys.examine(entity)
    keys.check()
    return contents


def _require_room(database: Database, replace: bool) -> None:
    if not replace and not store.state(database).restoring and store.is_occupied(database):
        raise InputError(
            "This graph already holds data, all of which a restore would delete. "
            "Restore into a new home, or ask to replace it (--replace)."
        )


def _rekeyed(source: Archive, keys: Rekeying, advance: Callable[[int], None]) -> Iterator[list[Entity]]:
    for batch in source.batches():
        yield [keys.for_home(entity) for entity in batch]
        advance(len(batch))
