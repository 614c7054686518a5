"""Named groups of users."""

from dataclasses import dataclass
from uuid import NAMESPACE_OID, uuid4, uuid5

from graphrec.store.database import Database


@dataclass(frozen=True, slots=True)
class Membership:
    """A group as one user knows it: `joined`, or only invited."""

    id: str
    name: str
    joined: bool
    members: tuple[str, ...]
    invited: tuple[str, ...]


def of_user(database: Database, user: str) -> list[Membership]:
    rows = database.read("groups/list", user=user)
    return [Membership(id, name, joined, tuple(members), tuple(invited)) for id, name, joined, members, invited in rows]


def create(database: Database, user: str, name: str, key: str | None) -> str:
    """Returns the group's id."""
    group = (uuid5(NAMESPACE_OID, ascii((user, name, key))) if key else uuid4()).hex
    database.write("groups/create", user=user, group=group, name=name)
    return group


def invite(database: Database, user: str, group: str, guest: str) -> bool:
    return bool(database.write("groups/invite", user=user, group=group, guest=guest))


def accept(database: Database, user: str, group: str) -> None:
    database.write("groups/accept", user=user, group=group)


def leave(database: Database, user: str, group: str) -> None:
    database.write("groups/leave", user=user, group=group)
