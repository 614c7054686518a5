"""The hashes of passwords, which the graph holds encrypted with a key of the home.

Neo4j Community cannot hide a property, and Cypher can compute on any that it reads. So it must hold no usable hash.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from graphrec.errors import SetupError
from graphrec.runtime.keys import key_in
from graphrec.store.database import Database

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

KEY = "feeds.key"  # the one that a home's owner keeps a copy of, and gives to every worker


def is_sealed(stored: str) -> bool:
    """A hash is `method$salt$digest`, and an encrypted one is Base64."""
    return "$" not in stored


class Passwords:
    def __init__(self, database: Database, home: Path) -> None:
        self._database, self._key = database, home / KEY

    def seal(self, password_hash: str) -> str:
        return self._cipher().encrypt(password_hash.encode()).decode()

    def unseal(self, stored: str) -> str | None:
        """The hash, or None if another key encrypted it."""
        from cryptography.fernet import InvalidToken

        try:
            return self._cipher().decrypt(stored).decode() if is_sealed(stored) else stored
        except InvalidToken:
            return None

    def seal_all(self) -> None:
        """Encrypt the hashes that an older graphrec stored as they were."""
        if plain := [(name, stored) for name, stored in self._stored() if not is_sealed(stored)]:
            self._database.write("accounts/seal", passwords=[(name, old, self.seal(old)) for name, old in plain])

    def need_another_key(self) -> bool:
        """Whether there are passwords, and this home can read none of them."""
        found = self._stored()
        return bool(found) and not any(self.unseal(stored) for _, stored in found)

    def _stored(self) -> list[tuple[str, str]]:
        return [(name, stored) for name, stored in self._database.read("accounts/passwords")]

    def _cipher(self) -> Fernet:
        """The key is read each time, so that one that is put back works at once."""
        from cryptography.fernet import Fernet

        try:
            return Fernet(key_in(self._key))
        except ValueError as error:
            raise SetupError(f"The key {KEY} in the home is damaged. Put a copy of it back, or delete it.") from error
