"""The users who can log in."""

from dataclasses import dataclass, field

from graphrec.store.database import Database


@dataclass(frozen=True, slots=True)
class Account:
    """A user who can log in. A session lasts only while it holds the current `stamp`."""

    name: str
    admin: bool
    stamp: str = field(repr=False)


def create(database: Database, user: str, password_hash: str, admin: bool) -> Account | None:
    """None if an account has this name already, in any case."""
    rows = database.write("accounts/create", user=user, password=password_hash, admin=admin)
    return Account(*rows[0]) if rows else None


def get(database: Database, user: str) -> tuple[Account, str] | None:
    """The account and the encrypted hash of its password."""
    for name, admin, stamp, password_hash in database.read("accounts/get", user=user):
        return Account(name, admin, stamp), password_hash
    return None


def listed(database: Database) -> list[Account]:
    return [Account(*row) for row in database.read("accounts/list")]


def set_password(database: Database, user: str, password_hash: str) -> Account | None:
    rows = database.write("accounts/set_password", user=user, password=password_hash)
    return Account(*rows[0]) if rows else None


def remove(database: Database, user: str) -> bool | None:
    """False for the last administrator, who stays, and None if there is no such user."""
    rows = database.write("accounts/remove", user=user)
    return bool(rows[0]["removed"]) if rows else None
