"""What becomes of the secrets that a home's key encrypts. The key itself stays out of a backup.

Feeds' logins and the addresses of alerts' targets stay encrypted, so a stolen backup gives none away. The hashes of
passwords do not, so that people can log in to any home that it is restored into.
"""

from contextlib import suppress
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken

from graphrec.engine import Engine
from graphrec.errors import InputError
from graphrec.feeds.logins import Logins
from graphrec.store.backup import Entity

MAX_KEY = 100  # bytes


class Rekeying:
    """Makes secrets fit for a backup, and those of a backup usable in a home, given the key of the one that made it."""

    def __init__(self, engine: Engine, key: Path | None = None) -> None:
        self._logins, self._passwords = Logins(engine.home), engine.passwords
        self._old = _cipher(key) if key else None
        self._usable: dict[str, str | None] = {}
        self._old_fits = False
        self.locked: list[str] = []  # the feeds whose logins no key opens
        self.locked_targets: list[str] = []  # those whose addresses no key opens
        self.locked_out: list[str] = []  # the users whose passwords no key opens

    def for_backup(self, entity: Entity) -> Entity:
        if password_hash := self._password_hash(entity):
            entity.properties["_password"] = password_hash
        return entity

    def examine(self, entity: Entity) -> None:
        if not self._opens(_secret(entity, "Feed", "_login")):
            self.locked.append(str(entity.properties.get("url")).partition("#")[0])
        if not self._opens(_secret(entity, "Target", "_secret")):
            self.locked_targets.append(str(entity.properties.get("name")))
        if password_hash := self._password_hash(entity):
            self._usable[_secret(entity, "User", "_password")] = self._passwords.seal(password_hash)

    def check(self) -> None:
        if self._old and (self.locked or self.locked_targets or self.locked_out) and not self._old_fits:
            raise InputError("That key opens none of the backup's logins. Give the feeds.key of the home that made it.")

    def for_home(self, entity: Entity) -> Entity:
        """The entity, which has been examined, with its secrets under this home's key."""
        for label, name in (("Feed", "_login"), ("Target", "_secret"), ("User", "_password")):
            if resealed := self._usable.get(_secret(entity, label, name)):
                entity.properties[name] = resealed
        return entity

    def _opens(self, sealed: str) -> bool:
        """Whether this home will be able to use a secret, if there is one."""
        if sealed and (secret := self._by_old_key(sealed) or self._own_login(sealed)):
            self._usable[sealed] = self._logins.encrypt(secret)
        return not sealed or sealed in self._usable

    def _password_hash(self, entity: Entity) -> str | None:
        if not (stored := _secret(entity, "User", "_password")):
            return None
        if not (password_hash := self._by_old_key(stored) or self._passwords.unseal(stored)):
            self.locked_out.append(str(entity.properties.get("name")))
        return password_hash

    def _by_old_key(self, sealed: str) -> str | None:
        if self._old:
            with suppress(InvalidToken):
                opened, self._old_fits = self._old.decrypt(sealed).decode(), True
                return opened
        return None

    def _own_login(self, sealed: str) -> str | None:
        with suppress(InputError):
            return self._logins.unseal(sealed)
        return None


def _secret(entity: Entity, label: str, name: str) -> str:
    return str(entity.properties.get(name, "")) if entity.is_node and label in entity.place[1] else ""


def _cipher(path: Path) -> Fernet:
    try:
        with path.open("rb") as file:
            return Fernet(file.read(MAX_KEY))
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read as a key. Give the file feeds.key of the old home.") from error
