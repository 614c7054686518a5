"""The graph's version and its numbered migrations."""

import re

from graphrec.errors import DatabaseError
from graphrec.store import items
from graphrec.store.database import Database
from graphrec.store.queries import FOLDER

# What a migration leaves to Python, by the version that it makes.
AFTERWARDS = {8: items.reindex}


def migrations() -> list[str]:
    """The text of each migration; the first makes version 1."""
    scripts = sorted(FOLDER.joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def is_current(database: Database) -> bool:
    return bool(database.read("graph/version")[0]["version"] == len(migrations()))


def migrate(database: Database) -> None:
    """Bring the graph up to date. Statements are safe to repeat, so an interrupted migration is simply run again."""
    scripts = migrations()
    version = database.read("graph/version")[0]["version"]
    if version > len(scripts):
        raise DatabaseError(
            f"This graph has schema version {version}, and this graphrec knows only {len(scripts)}. Upgrade graphrec."
        )
    for number, script in enumerate(scripts[version:], version + 1):
        drop_half_made_constraints(database, script)
        for statement in filter(str.strip, script.split(";\n")):
            # One that changes many nodes takes some at a time, and says how many it `found`.
            while any(row.get("found") for row in database.run(f"CYPHER 5\n{statement}", {})):
                pass
        if number in AFTERWARDS:
            AFTERWARDS[number](database)
        database.write("graph/set_version", version=number)


def drop_half_made_constraints(database: Database, script: str) -> None:
    """A constraint is made in two steps. The index that the first leaves would stand in the way of another try."""
    unowned = {row["name"] for row in database.read("graph/unowned_indexes")}
    for name in unowned.intersection(re.findall(r"^CREATE CONSTRAINT (\w+)", script, re.M)):
        database.run(f"CYPHER 5\nDROP INDEX {name} IF EXISTS", {})


def counts(database: Database) -> dict[str, int]:
    return dict(database.read("graph/counts")[0])
