"""The sessions of browsers that are logged in, each known by the hash of its secret."""

from graphrec.store.accounts import Account
from graphrec.store.database import Database


def begin(database: Database, account: Account, secret_hash: str, seconds: int) -> None:
    database.write("accounts/begin_session", stamp=account.stamp, hash=secret_hash, seconds=seconds)


def holder(database: Database, user: str, secret_hash: str, seconds: int) -> Account | None:
    for *account, idle in database.read("accounts/session_holder", user=user, hash=secret_hash, seconds=seconds):
        if idle:
            database.write("accounts/use_session", hash=secret_hash, seconds=seconds)
        return Account(*account)
    return None


def end(database: Database, secret_hash: str) -> None:
    database.write("accounts/end_session", hash=secret_hash)
