"""The tokens that programs, reading apps and feed readers present in place of a password."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Literal

from graphrec.store.accounts import Account
from graphrec.store.database import Database

Scope = Literal["feeds", "app", "api"]


@dataclass(frozen=True, slots=True)
class Token:
    """A token, without its secret. `used` is right to within an hour."""

    id: str
    name: str
    scope: Scope
    created: datetime
    used: datetime | None = None


def add(database: Database, account: Account, token: Token, secret_hash: str, request: str) -> str | None:
    """The id of the token that this request made, now or before. None if the account is no longer as given."""
    stored = asdict(token) | {"_hash": secret_hash}
    rows = database.write("accounts/add_token", user=account.name, stamp=account.stamp, token=stored, request=request)
    return rows[0]["id"] if rows else None


def listed(database: Database, user: str) -> list[Token]:
    return [
        Token(id, name, scope, created.to_native(), used and used.to_native())
        for id, name, scope, created, used in database.read("accounts/tokens", user=user)
    ]


def holder(database: Database, secret_hash: str, scope: Scope) -> Account | None:
    for name, admin, stamp, idle in database.read("accounts/token_holder", hash=secret_hash, scope=scope):
        if idle:
            database.write("accounts/use_token", hash=secret_hash)
        return Account(name, admin, stamp)
    return None


def revoke(database: Database, user: str, token_id: str) -> bool:
    return bool(database.write("accounts/revoke_token", user=user, id=token_id)[0]["revoked"])
