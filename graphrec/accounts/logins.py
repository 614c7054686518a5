"""Accounts and their passwords, which are stored only as scrypt hashes, encrypted."""

from werkzeug.security import check_password_hash, generate_password_hash

from graphrec import checks
from graphrec.engine import Engine
from graphrec.errors import InputError, NotFoundError, SetupError
from graphrec.store import accounts, subscription_queue
from graphrec.store.accounts import Account
from graphrec.store.passwords import KEY

MAX_NAME = 100
MIN_PASSWORD, MAX_PASSWORD = 8, 1000


class Accounts:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._database = engine, engine.database

    def create(self, name: str, password: str, admin: bool = False) -> Account:
        """Let a user log in. One who so far has only interests or feedback keeps them."""
        name = checks.user_name(name)
        if len(name) > MAX_NAME or not name.isprintable():
            raise InputError(f"An account's name is one line of at most {MAX_NAME} characters.")
        if account := accounts.create(self._database, name, self._sealed(password), bool(admin)):
            return account
        raise InputError(f"There is already an account called {name!r}, capitals aside. Choose another name.")

    def set_password(self, name: str, password: str) -> Account:
        """Replace a password, which ends all of that user's sessions and revokes all their tokens."""
        if account := accounts.set_password(self._database, checks.user_name(name), self._sealed(password)):
            return account
        raise NotFoundError(f"There is no account called {name!r}. Add it first.")

    def remove(self, name: str) -> None:
        """Delete a user with their interests and history, and the private feeds that nobody else reads."""
        removed = accounts.remove(self._database, checks.user_name(name))
        if removed is None:
            raise NotFoundError(f"There is no user called {name!r}.")
        if not removed:
            raise InputError(f"{name} is the last administrator. Add another one first.")
        subscription_queue.forget(self._database, checks.user_name(name))

    def list(self) -> list[Account]:
        return accounts.listed(self._database)

    def get(self, name: str) -> Account | None:
        """Capitals count only between accounts that differ in nothing else, which older graphs may have."""
        name = name.strip()
        alike = {account.name: account for account in self.list() if account.name.lower() == name.lower()}
        return alike.popitem()[1] if len(alike) == 1 else alike.get(name)

    def verify(self, name: str, password: str) -> Account | None:
        """The account, if this is its password."""
        if len(name) > MAX_NAME or not _usable(password):
            return None
        named = self.get(name)
        if not (found := accounts.get(self._database, named.name if named else name)):
            _hashed(password)  # The time that an answer takes must not tell which names exist.
            return None
        account, stored = found
        if not (password_hash := self._engine.passwords.unseal(stored)):
            raise SetupError(
                f"The password of {account.name} was stored with another {KEY}. Put that file back in the home, "
                "or set a new password with 'graphrec user password'."
            )
        return account if check_password_hash(password_hash, password) else None

    def _sealed(self, password: str) -> str:
        if not self._engine.keeps_keys and self._engine.passwords.need_another_key():
            raise SetupError(
                f"This graph's passwords are stored with another {KEY}. Copy session.key and {KEY} to "
                f"{self._engine.home} from the home that serves it. If they are lost, run 'graphrec serve' here first."
            )
        return self._engine.passwords.seal(_hashed(password))


def _usable(password: str) -> bool:
    return MIN_PASSWORD <= len(password) <= MAX_PASSWORD and password.encode(errors="replace").decode() == password


def _hashed(password: str) -> str:
    if not isinstance(password, str) or not _usable(password):
        raise InputError(f"A password must be a text of {MIN_PASSWORD} to {MAX_PASSWORD:,} characters.")
    return generate_password_hash(password)
